# A shopper decides only when an action ends, and sleeps in between.
wits: 1
name: shopper

blackboard:
  target: entity          # the feature that it is visiting
  way_out: entity
  wish: symbol            # the option that it chose last
  keenness: 0.0           # and its score
  arrived: false
  bill: 0

published:                # what it reads of features, beside their advertisements
  spread: 1.0
  browsed: false

traits:                   # from 0 to 1
  insomniac: 0            # cares less for rest
  glutton: 0              # cares more for food
  shopaholic: 0           # tires sooner of what it has bought, and of the same shop
  introvert: 0            # wants less company, and minds crowds more
  irritable: 0            # gets frustrated faster
  penny_pincher: 0        # minds prices more

motives:                  # the first four are content at 100, and fall by `decay` a second
  energy:
    decay: 0.35
    weight: 1 - 0.6 * insomniac
    curve: {points: [[0, 0], [0.5, 0.35], [0.8, 0.85], [1, 1]]}
  hunger:
    decay: 0.3
    weight: 1 + glutton
    curve: {logistic: {steepness: 9, midpoint: 0.55}}
  shop_desire:
    decay: 0.5 + 0.5 * shopaholic
    weight: 0.75 + 0.4 * shopaholic
  social:
    decay: 0.25
    weight: 0.8 - 0.5 * introvert
    curve: {power: 1.5}
  money:                  # dollars; the last few weigh on the mind
    max: 1000
    range: [60, 0]
    weight: 0.3 + 0.2 * penny_pincher
    curve: {power: 2}
  frustration:            # it rises in a crowd and ebbs elsewhere: calm, then a sudden change
    initial: 0
    decay: >-
      0.35 - (1 + irritable) * global.crowd_annoyance
      * pow(min(crowd(position) / global.crowd_limit, 1), 1 - 0.5 * introvert)
    range: [0, 100]
    weight: 3
    curve: {logistic: {steepness: 20, midpoint: 0.75}}

influence:
  crowd: {of: shopper, radius: 4, cell: 2, every: 1s}

behaviors:
  main:
    states:
      in_the_mall:        # `exit` runs however it leaves
        enter:
          set: money = round(money); arrived = true; global.brought += money; global.visitors += 1
        update: {use: live}
        exit: {set: global.taken_home += money}

  live:
    selector:
      - sequence:         # broke, and wanting neither rest nor company, which are free
          - check: money < global.broke_below && energy > 40 && social > 40
          - use: find_door
          - go_home: way_out
          - set: global.left_broke += 1
          - despawn
      - use: choose
      - sequence:
          - check: min(min(energy, hunger), min(shop_desire, social)) > 70
          - stroll
      - sequence:         # the most urgent wish cannot be met
          - use: be_let_down
          - force_success: sulk

  choose:
    buckets: wait         # only the most urgent motive's options are scored
    select: top
    top: 3
    cutoff: 0.8
    commit: true
    inertia: global.inertia
    remember: global.memory
    choice: wish
    score: keenness
    utility:
      - &visit
        name: rest
        serves: energy
        use: visit
        within: 45
        funds: money
        thrift: 1.2 + 2 * penny_pincher
        considerations:
          - {input: "distance(position, target)", range: [45, 0], output: [0.5, 1]}
          - 1 - 0.8 * introvert * target.users / target.capacity
      - {<<: *visit, name: eat, serves: hunger}
      - {<<: *visit, name: shop, serves: shop_desire, target_cooldown: 90 * shopaholic}
      - {<<: *visit, name: meet, serves: social}
      - name: window_shop   # a poor second to buying
        bucket: shop_desire
        weight: 0.01
        sequence: [window_shop, {set: shop_desire += 12}, {use: be_let_down}]
      - {name: save, bucket: money, do: {force_success: stroll}}
      - name: mingle
        bucket: social
        weight: 0.01
        if: crowd(position) > 2
        sequence: [chat, {set: social += 8}]
      - name: give_up
        bucket: frustration
        sequence: [{use: find_door}, {storm_out: way_out}, {set: global.left_frustrated += 1}, despawn]

  find_door:
    as: way_out
    places: 0
    utility:
      - targets: door
        within: 120
        considerations: [{input: "distance(position, way_out)", range: [121, 0]}]
        do: succeed

  be_let_down:
    set: frustration += global.letdown * (1 + irritable)

  visit:                  # the utility behaviour holds a claim throughout, and gives the gains
    states:
      approach:
        update: {walk: target}
        transitions: [{to: enter, on: success}, {to: failure, on: failure}]
      enter:
        update: {timeout: 3s, do: {enter: {around: target, range: target.spread}}}
        transitions: [{to: wander, on: done, if: target.browsed}, {to: sit, on: done}]
      wander:
        update:
          timeout: target.duration
          do: {repeat: -1, do: {browse: {around: target, range: target.spread}}}
        transitions: [{to: pay, on: done}]
      sit:
        update: {sit: target.duration}
        transitions: [{to: pay, on: done}]
      pay:
        update:
          - pay
          - set:
              - bill = floor(min(target.price, money))
              - money -= bill
              - global.revenue += bill
              - global.balance += bill
        transitions: [{to: leave, on: done}]
      leave:
        update: {timeout: 2s, do: {step_out: {from: target, distance: target.spread + 1}}}
        transitions: [{to: success, on: done}]
