# A citizen. A tree says what is urgent, and utility what is wanted. The other files add how to get
# it (errands: the planner), what to do in a shop (shopping: a state machine) and what is known
# (news: RDF beliefs).
wits: 1
name: citizen
include: [errands.brain.yaml, shopping.brain.yaml, news.brain.yaml]

blackboard:
  home: vec3

events:
  alarm: {type: entity, capacity: 1}      # a shopkeeper's cry, which names the fire

senses:
  flames: {vision: {of: fire, range: 8, every: 20, fade: 0}}

traits:
  sociable: random(0.6, 1.4)

motives:                  # content at 100; they fall by `decay` a second
  hunger: {initial: "random(20, 100)", decay: 0.9, curve: {logistic: {midpoint: 0.5}}}
  warmth: {initial: "random(20, 100)", decay: 0.5, curve: {power: 2}}
  energy: {initial: "random(20, 100)", decay: 0.4, curve: {power: 2}}
  company: {initial: "random(20, 100)", decay: 1.2 * sociable}

behaviors:
  main:
    - set: home = position
    - wait: random(0, 6)  # not everybody gets up at once
    - repeat: {force_success: live}

  live:                   # a higher branch interrupts a lower one, however deep that is
    priority:
      - [{receive: alarm}, {escape: alarm.value}]
      - [{check: flames.sensed}, {escape: flames.target}]
      - [forget_old_news, choose]

  escape:
    parameters: {blaze: entity}
    do:
      - note_fire: blaze
      - force_success: [{run: blaze}, gossip, gape]

  choose:
    commit: true          # no second thoughts, so a citizen sleeps until an action ends
    inertia: 1
    top: 2
    cutoff: 0.8
    utility:
      - name: eat
        considerations: [{input: hunger, range: [80, 10]}]
        errand: fed
      - name: get_warm
        considerations: [{input: warmth, range: [70, 0]}]
        errand: warm
      - name: rest
        considerations: [{input: energy, range: [60, 0]}]
        errand: rested
      - name: meet        # wells advertise company
        serves: company
        within: 45
        weight: 1.5
        considerations: [{input: "distance(position, target)", range: [60, 0], output: [0.3, 1]}]
        sequence: [{travel: target.position}, {repeat: 2, do: [gossip, chat]}]
      - name: go_to_market
        if: knows_of_market && coins > 0
        weight: 0.8
        cooldown: 40s
        sequence: [{travel: market.position}, {visit: {shop: market, price: 1}}, {set: coins -= 1}]
      - {name: idle, weight: 0.1, stroll: {around: home}}
