# Each hen lays some eggs, then walks off.
wits: 1
name: hen
blackboard: {eggs: 0}
senses:
  sight: {vision: {of: hen, range: global.limit, cone: 90}}
influence:
  flock: {of: hen, radius: 6}
behaviors:
  main:
    priority:
      - {if: eggs >= global.limit, go_to: "vec3(35, 0, 5)"}
      - sequence: [peck, {set: eggs += 1}]
