# A rack keeps two parts of its kind beside it.
wits: 1
name: rack
blackboard:
  stocks: {type: symbol, value: frame}
senses:
  near: {vision: {of: part, range: 4, every: 30}}
behaviors:
  main:
    - wait_until: near.count < 2
    - spawn: {kind: stocks, at: "position + vec3(random(-2, 2), 0, random(1.5, 2.5))"}
    - wait: 1s
