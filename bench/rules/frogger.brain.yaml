wits: 1
name: frog
blackboard: {frogRow: 0, frogColumn: 0, road: grid<bool>, frogMove: string}
behaviors:
  main:
    rules:
      files: frogger.asp
      sensors:
        frogRow: {value: frogRow, range: [0, 8]}
        frogColumn: {value: frogColumn, range: [0, 14]}
        road: {value: road, size: [13, 15], fact: "road(world,objectIndex(2),Index1,Index2,Value)"}
      actuators: [frogMove]
