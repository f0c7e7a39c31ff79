# The bottle on the table. Somebody carries it to the shelf, and later back.
wits: 1
name: bottle
blackboard: {table: vec3}
published: {lifted: false}
behaviors:
  main:
    - set: table = position
    - wait: global.move_after
    - carry: "table + vec3(8, 0, -2)"
    - wait: global.away_for
    - carry: table
    - wait: global.away_for
  carry:
    parameters: {to: vec3}
    do: [{set: lifted = true}, {step: to}, {set: lifted = false}]
