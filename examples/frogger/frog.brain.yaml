# A reactive rule brain chooses each hop, inside a tree that carries it out.
# `wits template examples/frogger` lists its facts and actuators.
wits: 1
name: frog
include: street.brain.yaml

blackboard:
  goal: 0                 # the row of the bank that it makes for
  down: 0                 # the next hop, in cells
  right: 0
global: {crossings: 0, deaths: 0}

senses:
  bumper: {vision: {of: car, range: 0.6}}

behaviors:
  main:
    priority:
      - {if: bumper.sensed, do: [{set: global.deaths += 1}, despawn]}
      - - once: {wait: 100ms}     # in the very first step, no car is in the grid yet
        - join_street
        - choose_hop
        - take_hop
        - turn_at_bank

  choose_hop:
    rules:
      files: frog*.asp
      # Every sensor is bounded, so the program is grounded only once, for all frogs.
      sensors:
        row: {value: row, range: [0, 8]}
        column: {value: column, range: [0, 14]}
        goal: {value: goal, range: [0, 8]}
        road: {each: street.cars, value: it > 0 && global.careful, size: [9, 15], object: street}
      actuators:
        hop: {fields: [down, right]}

  take_hop:               # it takes a third of a second, even on the spot
    parallel:
      - wait: 300ms
      - force_success:
          if: down != 0 || right != 0
          hop: "corner + vec3(column + right + 0.5, 0, row + down + 0.5)"

  turn_at_bank:
    force_success:
      - check: row + down == goal
      - set: [global.crossings += 1, goal = 8 - goal]
