# The hall, planned in three layers. Each layer plans only when the one above reaches it.
wits: 1

blackboard:
  timber: 0
  trunks: 0

behaviors:
  build_hall:
    - plan: {goal: global.thatch >= 4, actions: project, why: why}
    - set: hunger += 0.5

action_sets:
  project:
    actions:
      frame:
        expects: global.beams = 6
        do: {plan: {goal: global.beams >= 6, actions: [walking, carpentry], reach: 5}}
      roof:
        needs: global.beams >= 6
        expects: global.thatch = 4
        do: {plan: {goal: global.thatch >= 4, actions: [walking, carpentry], reach: 5}}

  carpentry:
    select: {site: site}
    actions:
      supply:
        needs: timber == 0
        expects: [timber = 2, position = store]
        cost: 10
        do: {plan: {goal: timber >= 2, actions: [walking, hauling], reach: 5}}
      raise_beam: {needs: timber > 0 && at(site), effects: [timber -= 1, global.beams += 1], do: build}
      thatch: {needs: timber > 0 && at(site), effects: [timber -= 1, global.thatch += 1], do: build}

  hauling:
    select: {tall_tree: tree}
    actions:
      fell:               # only when the store has run out
        needs: at(tall_tree)
        effects: trunks += 1
        cost: 20
        do: {repeat: 3, do: chop}
      saw: {needs: trunks > 0 && at(store), effects: [trunks -= 1, timber += 2], do: fetch}
      take_timber: {needs: at(store) && global.wood > 0, effects: [global.wood -= 1, timber += 1]}
