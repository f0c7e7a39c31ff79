# A mall, its shoppers, and a manager who follows the timeline at the end. Try:
#   wits run examples/mall --picture mall.svg
#   wits run examples/mall --set open=false --set balance=10000    start from bare ground
#   wits run examples/mall --set upkeep=900                        go bankrupt
wits: 1
name: mall
seconds: 180

settings:                 # brains read these as global.NAME, and --set changes them
  open: true              # whether it starts with features and shoppers
  balance: 1500
  upkeep: 150             # each feature's share of a bill
  billing_cycle: 30.0
  refund: 0.5             # the share of its cost that selling a feature brings back
  outlet_price: 59        # what a visit to the clothing outlet costs
  boutique_price: 180     # and one to Fancy Pant-sy
  arrivals: 2.5           # shoppers a second, at a popularity of 100
  least_money: 10
  most_money: 500
  broke_below: 40         # dollars
  trait_share: 0.2        # of shoppers who have each trait
  crowd_limit: 14.0       # so many people close by are as bad as it gets
  crowd_annoyance: 1.5    # the frustration that this adds in a second
  letdown: 6.0            # the frustration that a wish adds if it cannot be met
  inertia: 1.2
  memory: 20.0            # seconds before a shopper returns to a feature

map:
  size: [48, 32]
  color: "#f7f3ea"
  scaling: repeat         # --agents lays out more floors like this one
  obstacles:
    - {name: planter, at: [[12, 12], [12, 20], [36, 12], [36, 20]], radius: 0.9, color: "#b9cfa8"}

populations:
  shopper:
    brain: shopper.brain.yaml
    count: 100
    present: open
    limit: 100            # the population cap, which `expand` raises
    rate: global.arrivals * global.popularity / 100
    from: door
    radius: 0.25
    speed: 2.2
    color: "#333333"
    keys:
      energy: {between: [40, 100]}
      hunger: {between: [30, 100]}
      shop_desire: {between: [20, 80]}
      social: {between: [40, 100]}
      frustration: {between: [0, 20]}
      money: {between: [least_money, most_money]}
      insomniac: {chance: trait_share}
      glutton: {chance: trait_share}
      shopaholic: {chance: trait_share}
      introvert: {chance: trait_share}
      irritable: {chance: trait_share}
      penny_pincher: {chance: trait_share}

objects:                  # a new feature needs an entry here, and no change to any brain
  door: {at: [1, 16], size: [2, 6], color: "#cfcac0"}
  bench:
    <<: &feature {brain: feature.brain.yaml, tags: feature, present: open}
    advertises: {gains: {energy: 10}, price: 0, duration: 4, capacity: 10}
    keys: {cost: 50, luxury: 0, spread: 1.5}
    at: [17, 16]
    size: [2, 5]
    color: "#c6dbef"
  massage_chair:
    <<: *feature
    advertises: {gains: {energy: 25}, price: 3, duration: 5, capacity: 8}
    keys: {cost: 150, luxury: 1, spread: 1.5}
    at: [31, 16]
    size: [3, 5]
    color: "#a8cbe6"
  massage_table:
    <<: *feature
    advertises: {gains: {energy: 40}, price: 8, duration: 7, capacity: 6}
    keys: {cost: 250, luxury: 2, spread: 1.5}
    at: [43, 16]
    size: [5, 4]
    color: "#8bbbe0"
  hot_dog_stand:
    <<: *feature
    advertises: {gains: {hunger: 10}, price: 3, duration: 3, capacity: 12}
    keys: {cost: 100, luxury: 0, spread: 2}
    at: [9, 27.5]
    size: [6, 5]
    color: "#fde0b2"
  taco_bar:
    <<: *feature
    advertises: {gains: {hunger: 25}, price: 9, duration: 5, capacity: 16}
    keys: {cost: 300, luxury: 1, spread: 2.5}
    at: [24, 27.5]
    size: [9, 6]
    color: "#fbc98a"
  clothing_outlet:
    <<: *feature
    advertises: {gains: {shop_desire: 15}, price: outlet_price, duration: 6, capacity: 16}
    keys: {cost: 1750, luxury: 3, spread: 3, browsed: true}
    at: [13, 4.5]
    size: [12, 7]
    color: "#f3cfe2"
  fancy_pantsy:
    <<: *feature
    advertises: {gains: {shop_desire: 30}, price: boutique_price, duration: 8, capacity: 10}
    keys: {cost: 2825, luxury: 6, spread: 3, browsed: true}
    at: [35, 4.5]
    size: [10, 7]
    color: "#e6b0d0"
  fountain:
    <<: *feature
    advertises: {gains: {social: 15}, price: 1, duration: 4, capacity: 16}
    keys: {cost: 500, luxury: 3, spread: 3.5}
    at: [24, 16]
    radius: 2
    solid: true
    blocks_sight: false
    color: "#a5e0dc"
  massage_parlour:        # it serves two motives
    <<: *feature
    advertises: {gains: {energy: 30, shop_desire: 15}, price: 45, duration: 8, capacity: 8}
    keys: {cost: 1500, luxury: 4, spread: 2.5}
    at: [39, 27.5]
    size: [8, 6]
    color: "#cdc1ea"

director: director.brain.yaml

actions:
  walk: {do: go_to, color: "#8c96a3"}
  enter: {do: wander, color: "#56b4e9"}
  sit: {do: play, color: "#0072b2"}
  browse: {do: wander, speed: 0.8, color: "#c2189b"}
  pay: {do: play, duration: 0.5, color: "#009e73"}
  step_out: {do: flee, color: "#9bd3ae"}
  window_shop: {do: wander, range: 8, speed: 1.2, color: "#9a7fd1"}
  chat: {do: play, duration: "random(2, 4)", color: "#f0d530"}
  stroll: {do: wander, range: 8, speed: 1.2, color: "#d8d2c4"}
  sulk: {do: wander, range: 8, speed: 1.2, color: "#e69f00"}
  storm_out: {do: go_to, speed: 3.2, color: "#e8281a"}
  go_home: {do: go_to, color: "#3b3b3b"}

purse: global.balance

commands:
  build:
    about: Place a feature on free ground
    group: manager
    parameters:
      feature: {type: kind, of: feature}
      at: point
    price: feature.cost
    spawn: feature
    at: at
    set: global.invested += price
  sell:
    about: Remove a feature, for a part of its cost
    group: manager
    parameters:
      feature: {type: agent, of: feature}
    price: -global.refund * feature.cost
    remove: feature
    set: global.invested += price
  expand:
    about: Add a wing, and let more shoppers in
    group: manager
    if: global.wings < 3
    else: there is no more land
    price: 3000 * (1 + global.wings)
    grow: [16, 0]
    set: [global.wings += 1, limit.shopper += 40, global.invested += price]

  invite:
    about: Spawn a shopper; what is left out is drawn as usual
    group: developer
    parameters:
      at: point
      money: {type: int, min: 0, max: 1000, optional: true}
      <<: &nature
        energy: &motive {type: float, min: 0, max: 100, optional: true}
        hunger: *motive
        shop_desire: *motive
        social: *motive
        frustration: *motive
        insomniac: &trait {type: float, min: 0, max: 1, optional: true}
        glutton: *trait
        shopaholic: *trait
        introvert: *trait
        irritable: *trait
        penny_pincher: *trait
    spawn: shopper
    at: at
    keys: [money, energy, hunger, shop_desire, social, frustration,
           insomniac, glutton, shopaholic, introvert, irritable, penny_pincher]
  tune:
    about: Change a shopper's motives and traits
    group: developer
    parameters:
      who: {type: agent, of: shopper}
      <<: *nature
    change: who
    keys: [energy, hunger, shop_desire, social, frustration,
           insomniac, glutton, shopaholic, introvert, irritable, penny_pincher]
  fund:
    about: Change what a shopper has in their wallet
    group: developer
    parameters:
      who: {type: agent, of: shopper}
      money: {type: int, min: 0, max: 1000}
    change: who
    keys: [money]
    set: "global.brought += who.arrived ? money - round(who.money) : 0"
  dismiss:
    about: Despawn a shopper
    group: developer
    parameters:
      who: {type: agent, of: shopper}
    remove: who

endings:
  bankrupt: global.balance < 0

timeline:                 # an entry with `wait` is tried until there is money for it
  - {time: 5, do: build, with: {feature: hot_dog_stand, at: [24, 5]}}
  - {time: 10, do: build, with: {feature: bench, at: [6.5, 11]}}
  - {time: 35, do: expand, wait: true}
  - {do: build, with: {feature: taco_bar, at: [56, 27.5]}, wait: true}
  - {do: build, with: {feature: fountain, at: [56, 16]}, wait: true}
  - {time: 65, do: build, with: {feature: clothing_outlet, at: [55, 4.5]}, wait: true}
  - {time: 95, do: sell, with: {feature: [9, 27.5]}}
  - {do: build, with: {feature: massage_parlour, at: [9, 27.5]}, wait: true}

metrics:
  visitors: global.visitors
  shoppers: population.shopper
  left_frustrated: global.left_frustrated
  left_broke: global.left_broke
  frustration: {mean: frustration, of: shopper}
  features: global.features
  popularity: global.popularity
  revenue: global.revenue
  invested: global.invested
  bills: global.bills
  balance: global.balance
  profit: global.revenue - global.bills - global.invested
