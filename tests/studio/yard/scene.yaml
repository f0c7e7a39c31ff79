wits: 1
name: yard
settings: {limit: 3, purse: 100}
map:
  size: [40, 30]
  obstacles: [{name: "<img onerror=x>", at: [20, 25], size: [4, 2]}]
populations:
  hen: {brain: hen.brain.yaml, at: [[5, 5], [10, 5]], speed: 3}
actions:
  peck: {do: play, duration: 0.25s, color: "#2e9e5b"}
metrics:
  eggs: {sum: eggs, of: hen}
  hens: population.hen
purse: global.purse
commands:
  buy: {parameters: {at: point}, price: 60, spawn: hen, at: at}
  sell: {parameters: {who: {type: agent, of: hen}}, price: -10, remove: who}
  close: {set: global.limit = 0, group: keeper}
endings:
  closed: global.limit == 0
