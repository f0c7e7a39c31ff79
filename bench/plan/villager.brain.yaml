wits: 1
name: villager
global: {alarm: false}
blackboard: {brave: false, has_bow: false, safe: false, has_axe: false, has_glove: false, wood: 0}
actions: {go_to: {to: vec3}, work: }

action_sets:
  defence:
    select: {armoury: armoury, house: house, wolf: wolf}
    move: {do: {go_to: destination}}
    actions:
      take_bow: {if: brave, needs: at(armoury), effects: has_bow = true, do: work}
      shoot: {needs: "has_bow && at(wolf, 10)", effects: safe = true, do: work}
      hide: {if: "!brave", needs: at(house), effects: safe = true, do: work}
  woodcutter:
    select: {axe: axe, glove: glove, tree: tree}
    move: {do: {go_to: destination}}
    actions:
      get_axe: {needs: at(axe), effects: has_axe = true, do: work}
      get_glove: {needs: at(glove), effects: has_glove = true, do: work}
      chop: {needs: has_axe && has_glove then at(tree), effects: wood += 1, do: work}

behaviors:
  main:
    priority:
      - {if: global.alarm, plan: {goal: safe, actions: defence}}
      - plan: {goal: wood == 3, actions: woodcutter}
