# The captain of the watch. Whenever the ward's affairs change, a rule brain posts the guards anew.
# `wits template examples/town/watch_house.brain.yaml` lists its facts.
wits: 1
name: watch_house
include: orders.brain.yaml

blackboard:
  guards: list<entity>
  posts: list<symbol>     # one for each guard
  fire: false             # as things stood at the last posting
  market: false
  turn: 0

senses:
  flames: {vision: {of: fire, range: 40, every: 30}}
  stalls: {vision: {of: market, range: 40, every: 30}}

behaviors:
  main:
    - spawn: {kind: guard, count: 5, at: self}
    - {repeat: 5, do: enlist}
    - wait: random(0, 3)
    - repeat:
        - set: [fire = flames.sensed, market = stalls.sensed]
        - force_success: [post_guards, give_orders]
        - wait_until: flames.sensed != fire || stalls.sensed != market

  enlist:
    - wait_until: report.pending
    - receive: report
    - set: ["push(guards, report.from)", "push(posts, 'barracks')"]

  post_guards:
    rules:
      files: posts.asp
      latency: 60         # a second to think, in which the town goes on
      # Every sensor is bounded, so the program is grounded only once, for all wards.
      sensors:
        fire: fire
        market: market
        stands: {value: posts, size: 5, range: [barracks, west_gate, east_gate, street, square, fire]}
      actuators: [posts]

  give_orders:
    - set: turn = 0
    - repeat: count(guards)
      do:
        - {send: post, to: "guards[turn]", value: "posts[turn]"}
        - set: turn += 1
