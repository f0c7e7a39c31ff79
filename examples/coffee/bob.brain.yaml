# Two planner brains share Bob's scheduler: the doorbell's plans pre-empt those for coffee.
# `wits template examples/coffee` lists their facts and actions.
wits: 1
name: bob

blackboard:
  cup: {type: symbol, value: empty}
  coffees: 0
  steps: 0
  rings_heard: 0
  greetings: 0
  heading_for: entity
published: {lifted: false}      # bottles tell this

behaviors:
  main:
    parallel: [make_coffee, answer_door]

  make_coffee:
    rules:
      files: coffee*.asp
      forever: true
      scale: 1                  # places are whole metres
      sensors:
        cup: cup
        bob: position
        machine:
          of: machine
          where: &in_kitchen >-
            floor(it.position.x / 13) == floor(position.x / 13) &&
            floor(it.position.z / 10) == floor(position.z / 10)
          value: it.position
        water: {of: water, where: *in_kitchen, value: it.position}
        lifted: {of: water, where: *in_kitchen, value: it.lifted}
        sofa: {of: sofa, where: *in_kitchen, value: it.position}
      actions: [walk_to, fill_cup, brew_coffee, drink_coffee]

  answer_door:
    rules:
      files: doorbell.asp
      forever: true
      priority: 1
      when: rings_heard < global.rings
      scale: 1
      sensors:
        bob: position
        door: {of: door, where: *in_kitchen, value: it.position}
      actions: [walk_to, open_door]

  # Tile by tile. If the thing is no longer where the plan saw it, this fails and aborts the plan.
  walk_to:
    parameters: {thing: entity, x: int, z: int}
    if: distance(thing, vec3(x, 0, z)) < 0.75
    do:
      - set: heading_for = thing
      - force_success:
          until_failure:
            - check: round(position.x) != x || round(position.z) != z
            - step: >-
                vec3(round(position.x), 0, round(position.z)) + (round(position.x) != x
                ? vec3(sign(x - position.x), 0, 0) : vec3(0, 0, sign(z - position.z)))
            - set: steps += 1
      - check: round(position.x) == x && round(position.z) == z

  fill_cup: [fill, {set: cup = 'water'}]
  brew_coffee: [brew, {set: [cup = 'coffee', coffees += 1]}]
  drink_coffee: [drink, {set: cup = 'empty'}]
  open_door: [greet, {set: [rings_heard = global.rings, greetings += 1]}]
