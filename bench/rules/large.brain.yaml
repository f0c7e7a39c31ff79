# It has no ranges: every place of every threat is too much to ground at once.
wits: 1
name: captain
blackboard: {threatRow: list<int>, threatColumn: list<int>, wall: grid<bool>, posts: 0}
behaviors:
  main:
    rules:
      files: large.asp
      sensors:
        threatRow: {value: threatRow, fact: "threatRow(world,objectIndex(2),Index1,Value)"}
        threatColumn: {value: threatColumn, fact: "threatColumn(world,objectIndex(2),Index1,Value)"}
        wall: {value: wall, fact: "wall(world,objectIndex(2),Index1,Index2,Value)"}
      actions: [post]
  post: {set: posts += 1}
