# What a citizen must do. `wits test` runs this without the stage, so nobody moves unless it says so.
wits: 1
brain: citizen.brain.yaml

agents:
  neighbour: {brain: citizen.brain.yaml}
  bakery: {brain: shop.brain.yaml, tags: [bakery]}
  market: {brain: market.brain.yaml}
  fire: {brain: fire.brain.yaml}

actions:
  browse: {after: 1s}
  queue: {after: 1s}
  haggle: {after: 1s}
  pay: {after: 500ms}
  run: {after: 2s}

tests:
  - name: buys bread, and carries it home to eat
    steps:
      - &hungry_by_the_bakery
        spawn: {town_hall: [48, 32], house: [24, 4], bakery: [30, 19]}
        place: {self: [30, 19]}
        set: {hunger: 10, warmth: 100, energy: 100}
      - run: 10s
        expect:
          in_order: [browse, queue, pay, {walk: [24, 0, 4]}]
          keys: {coins: 0, loaves: 1}
      - {agent: bakery, expect: {keys: {takings: 3}}}
      - place: {self: [24, 4]}
        finish: {walk: success}
        expect: {running: eat}

  - name: works first if it has no money
    steps:
      - *hungry_by_the_bakery
      - spawn: {mill: [10, 19]}
        set: {coins: 0}
        run: 7s
        expect: {only: {walk: [10, 0, 19]}, running: walk}

  - name: leaves the queue at a cry of fire, and knows why
    steps:
      - *hungry_by_the_bakery
      - {actions: {queue: running}, run: 8s, expect: {running: queue}}
      - spawn: {fire: [66, 19], copse: [86, 18]}
        run: 1s
        expect:
          halts: queue
          running: {run: fire}
          believes: ASK { ?fire a t:Fire }
          keys: {coins: 3, loaves: 0}

  - name: finds a shop shut, and forages
    steps:
      - spawn: {town_hall: [48, 32], house: [24, 4], bakery: [30, 19], copse: [86, 18], fire: [66, 19]}
        place: {self: [20, 30]}
        set: {hunger: 10, warmth: 100, energy: 100}
        run: 7s
        expect: {running: {walk: [30, 0, 19]}, keys: {knows_of_fire: false}}
      - place: {self: [30, 19]}
        finish: {walk: success}
        run: 1s
        expect:
          never: browse
          running: {walk: [86, 0, 18]}
          keys: {knows_of_fire: true, wasted_trips: 1}

  - name: tells a neighbour of the market once, and both forget it afterwards
    steps:
      - spawn: {market: [48, 46], neighbour: [48, 32]}
        place: {self: [48, 35]}
        set: {hunger: 100, warmth: 100, energy: 100}
      - agent: neighbour
        set: {hunger: 100, warmth: 100, energy: 100, coins: 0}
      - actions: {stroll: {after: 1s}}
        run: 20s
        expect: {running: {walk: [48, 0, 46]}, keys: {rumours: 1}}
      - agent: neighbour
        expect:
          believes: ASK { ?market a t:Market ; t:heardFrom ?teller }
          keys: {market: market}
      - {run: 45s, set: {hunger: 100, warmth: 100, energy: 100}}
      - finish: {walk: success}
        set: {hunger: 100, warmth: 100, energy: 100}
        run: 3s
        expect:
          believes: ASK { FILTER NOT EXISTS { ?news ?p ?o } }
          keys: {knows_of_market: false}
