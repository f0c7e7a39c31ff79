# What the frog and the cars of one street share: how many cars are in each cell.
wits: 1
blackboard: {corner: vec3, row: 0, column: 0}
groups:
  street:
    cars:
      type: grid<int>
      value: [&clear [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
              *clear, *clear, *clear, *clear, *clear, *clear, *clear, *clear]
behaviors:
  join_street:
    set:
      - corner = vec3(floor(position.x / 15) * 15, 0, floor(position.z / 9) * 9)
      - street = round((corner.z / 9 * map.size.x + corner.x) / 15)
      - row = floor(position.z - corner.z)
      - column = floor(position.x - corner.x)
