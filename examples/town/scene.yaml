# A town whose citizens each use five techniques at once. Try:
#   wits run examples/town --picture town.svg
#   wits run examples/town --set gossip=false         see what the news is worth
#   wits run examples/town --agents 10000 --threads 2
wits: 1
name: town
seconds: 180

settings:                 # brains read these as global.NAME; times are in seconds
  gossip: true
  first_market: 15.0      # each ward strays a little from these four times
  market_every: 110.0
  first_fire: 55.0
  fire_every: 90.0
  market_lasts: 60.0
  fire_lasts: 30.0        # unless the guards put it out
  buckets: 14             # how many that takes

map:
  size: [96, 64]
  color: "#f3efe2"
  scaling: repeat         # this is one ward, and --agents lays out more
  obstacles:
    - {name: pond, at: [[14, 46]], radius: 4, blocks_sight: false, color: "#b5d6ea"}

populations:
  citizen: {main: true, brain: citizen.brain.yaml, count: 100, radius: 0.25, speed: 3, color: "#33415c"}
  guard: {brain: guard.brain.yaml, count: 0, radius: 0.3, speed: 4, color: "#111111"}

objects:
  town_hall: {brain: town_hall.brain.yaml, at: [48, 32], size: [6, 4], color: "#d9c7a3"}
  watch_house: {brain: watch_house.brain.yaml, at: [60, 32], size: [5, 4], color: "#aab2bd"}
  bakery:
    <<: &shop {brain: shop.brain.yaml, tags: shop, size: [9, 7]}
    at: [30, 19]
    color: "#f6d9a8"
  tavern: {<<: *shop, at: [48, 19], color: "#e7c3d8"}
  woodyard: {<<: *shop, at: [66, 19], color: "#cdd9b0"}
  mill: {at: [[10, 19], [84, 46]], size: [7, 6], color: "#cfcac0"}
  copse: {at: [86, 18], radius: 4, color: "#a9c49a"}
  well:
    at: [[22, 33], [74, 33]]
    radius: 1.5
    color: "#8fc1e3"
    advertises: {gains: {company: 70}, capacity: 30}
  house:
    at: [[8, 4], [24, 4], [40, 4], [56, 4], [72, 4], [88, 4],
         [8, 60], [24, 60], [40, 60], [56, 60], [72, 60], [88, 60]]
    size: [5, 4]
    color: "#d8b9a5"
  # The town hall spawns these two.
  market: {brain: market.brain.yaml, count: 0, size: [16, 9], color: "#f7e98e"}
  fire: {brain: fire.brain.yaml, count: 0, radius: 2.5, color: "#f4511e"}

actions:
  walk: {do: go_to, within: 2, color: "#a9b3c1"}
  stroll: {do: wander, range: 6, speed: 1, color: "#dfe3e8"}
  work: {do: play, duration: 5s, color: "#7a4b22"}
  gather: {do: play, duration: 9s, color: "#2e7d32"}
  eat: {do: play, duration: 4s, color: "#ef8a3c"}
  stoke: {do: play, duration: 3s, color: "#b7862a"}
  sleep: {do: play, duration: "random(8, 12)", color: "#3b6fb6"}
  chat: {do: play, duration: "random(2, 3)", color: "#f0c020"}
  browse: {do: wander, range: 3, speed: 1.2, color: "#c2189b"}
  queue: {do: play, duration: "random(1, 3)", color: "#7c5fc4"}
  haggle: {do: play, duration: 2s, color: "#e75a9c"}
  pay: {do: play, duration: 500ms, color: "#009e73"}
  run: {do: flee, distance: 14, speed: 5, color: "#e8281a"}
  gape: {do: play, duration: "random(2, 4)", color: "#f59b90"}
  march: {do: go_to, within: 3, color: "#30343b"}
  patrol: {do: wander, range: 5, speed: 1.2, color: "#78808c"}
  douse: {do: play, duration: 2s, color: "#00b3e6"}

metrics:
  meals: {sum: meals, of: citizen}
  shop_sales: global.shop_sales
  market_sales: global.market_sales
  markets: global.markets
  fires: global.fires
  fires_put_out: global.fires_put_out
  wasted_trips: {sum: wasted_trips, of: citizen}
  rumours: {sum: rumours, of: citizen}
  know_of_market: {mean: knows_of_market, of: citizen}
  postings: {sum: postings, of: guard}
  hunger: {mean: hunger, of: citizen}
  plans: jobs.plans
  solves: jobs.solves
