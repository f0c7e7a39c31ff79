# The ward's calendar and its bad luck. Each ward has its own, so a large town is never all astir.
wits: 1
name: town_hall

behaviors:
  main:
    parallel:
      - - wait: global.first_market * random(0.5, 1.5)
        - repeat: [hold_market, {wait: "global.market_every * random(0.8, 1.2)"}]
      - - wait: global.first_fire * random(0.5, 1.5)
        - repeat: [start_fire, {wait: "global.fire_every * random(0.8, 1.2)"}]

  hold_market:
    spawn: {kind: market, at: "position + vec3(0, 0, 14)"}

  start_fire:             # in any one of its shops
    top: 3
    inertia: 1
    commit: true
    utility:
      - {targets: shop, within: 30, spawn: {kind: fire, at: target}}
