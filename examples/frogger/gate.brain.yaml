# Lets cars into a lane.
wits: 1
name: gate
behaviors:
  main:
    - wait: random(global.shortest_gap, global.longest_gap)
    - spawn: {kind: car, at: position}
