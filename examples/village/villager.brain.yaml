# A tree decides what is urgent, utility what is wanted, and the planner how to get it.
wits: 1
name: villager
include: [work.brain.yaml, building.brain.yaml]

events: {muster: , arrow: }

blackboard:
  role: symbol
  lot: -1.0               # its place in the line when roles are handed out
  brave: false
  hunger: 0.0
  delivered: false
  has_bow: false
  safe: false
  why: string             # why it last had no plan

experts:
  take_role:
    importance: muster.pending
    do:
      - sequence:
          - receive: muster
          - force_success: {if: lot < 0, set: [lot = random(), brave = chance(0.4)]}
          - set: >-
              role = lot < global.woodcutters ? 'woodcutter'
              : lot < global.woodcutters + global.farmers ? 'farmer'
              : lot < global.woodcutters + global.farmers + global.bakers ? 'baker' : 'builder'

behaviors:
  main:
    priority:
      - if: global.alarm
        force_success: [{set: safe = false}, {plan: {goal: safe, actions: defence, reach: 5}}]
      - use: daily_life

  daily_life:
    utility:
      - use: work
        weight: 0.8
        commit: true
        if: role == 'woodcutter'
        considerations: [{input: global.wood / population.villager, range: [4, 0]}]
      - use: work
        weight: 0.8
        commit: true
        if: role == 'farmer'
        considerations: [{input: global.grain / population.villager, range: [4, 0]}]
      - use: work
        weight: 0.8
        commit: true
        if: role == 'baker'
        considerations: [{input: global.bread / population.villager, range: [4, 0]}]
      - use: build_hall
        weight: 0.6
        commit: true
        if: role == 'builder' && global.thatch < 4
      - plan: {goal: hunger <= 0, actions: [walking, meals], reach: 5}
        commit: true
        if: global.bread > 0
        considerations: [{input: hunger, range: [0, 1], curve: {power: 2}}]
      - {do: stroll, weight: 0.05, commit: true, if: role != ''}

  work:                   # one goal for every trade: the role decides which actions can reach it
    - set: delivered = false
    - if: role != 'builder'
      plan: {goal: delivered, actions: [walking, woodcutter, farmer, baker], reach: 6, why: why}
    - set: hunger += 0.35

action_sets:
  meals:
    actions:
      eat:
        needs: at(store) && global.bread > 0
        effects: [global.bread -= 1, hunger = 0]
        after: global.meals += 1
        do: eat

  defence:
    select: {wolf: wolf, house: house, store: store}
    move: {do: {run: destination}}
    actions:
      take_bow: {if: brave, needs: at(store), effects: has_bow = true, do: fetch}
      shoot:
        needs: "has_bow && at(wolf, 10)"
        effects: safe = true
        do: [shoot, {send: arrow, to: wolf}]
      hide: {if: "!brave", needs: at(house), effects: safe = true, do: hide}
