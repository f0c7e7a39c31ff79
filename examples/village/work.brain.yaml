# The trades.
wits: 1

events: {lead: vec3}      # sent to oxen

published:
  willing: false          # read from oxen

blackboard:
  has_axe: false
  has_glove: false
  logs: 0
  has_yoke: false
  yoked: false
  tilled: false
  sheaves: 0
  dough: 0
  loaves: 0

action_sets:
  walking:
    select: {store: store, shed: shed}
    move:
      rate: "(global.rain ? 3 : 1) / 3"     # seconds for a metre
      do: {walk: destination}

  woodcutter:
    if: role == 'woodcutter'
    select: {tree: tree, thicket: thicket}
    actions:
      get_axe: {needs: at(shed), effects: has_axe = true, do: fetch}
      get_glove: {needs: at(store), effects: has_glove = true, do: fetch}
      chop:
        needs: has_axe && has_glove then at(tree)
        effects: logs += 1
        do: chop
      gather_sticks:      # poor work but near, so it pays in the rain
        needs: at(thicket)
        effects: logs += 1
        cost: 10
        do: gather
      store_wood:
        needs: logs >= 3 && at(store)
        effects: [logs -= 3, delivered = true]
        after: global.wood += 3

  farmer:
    if: role == 'farmer'
    select:
      field: field
      ox: {nearest: ox, to: field, where: ox.willing}
    actions:
      get_yoke: {needs: at(shed), effects: has_yoke = true, do: fetch}
      lead_ox:
        needs: at(ox)
        expects: [ox.position = field, position = field]
        cost: 1 + distance(ox, field) / 2.5
        do:
          - {send: lead, to: ox, value: field.position}
          - lead: field
          - {timeout: 8s, do: {wait_until: "distance(ox, field) <= 8"}}
      yoke_ox:
        needs: has_yoke && at(ox)
        effects: yoked = true
        do: [{send: lead, to: ox, value: ox.position}, fetch]
      plough:
        needs: "distance(ox, field) <= 8 then yoked && at(ox)"
        effects: [tilled = true, yoked = false]
        cost: 3
        do: plough
      reap: {needs: tilled && at(field), effects: [tilled = false, sheaves += 4], cost: 2, do: reap}
      store_grain:
        needs: sheaves >= 4 && at(store)
        effects: [sheaves -= 4, delivered = true]
        after: global.grain += 4

  baker:
    if: role == 'baker'
    select: {oven: oven, stubble: field}
    actions:
      glean:              # only when the store has run out
        needs: at(stubble)
        effects: dough += 1
        cost: 40
        do: gather
      take_grain_and_wood:
        needs: at(store) && global.grain > 0 && global.wood > 0
        effects: [global.grain -= 1, global.wood -= 1, dough += 1]
      bake: {needs: dough > 0 && at(oven), effects: [dough -= 1, loaves += 3], cost: 3, do: bake}
      store_bread:
        needs: loaves >= 3 && at(store)
        effects: [loaves -= 3, delivered = true]
        after: global.bread += 3
