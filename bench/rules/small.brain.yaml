wits: 1
name: guard
blackboard: {guardHealth: 0, enemyDistance: list<int>, guardStance: string}
behaviors:
  main:
    rules:
      files: small.asp
      sensors:
        guardHealth: {value: guardHealth, range: [0, 100]}
        enemyDistance: {value: enemyDistance, range: [0, 59], size: 8}
      actuators: [guardStance]
