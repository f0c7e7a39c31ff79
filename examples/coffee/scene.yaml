# Bob makes coffee, walking as little as he can. Try:
#   wits run examples/coffee --picture coffee.svg
#   wits run examples/coffee --set move_after=1000 --set ring_every=1000
wits: 1
name: coffee
seconds: 60
steering: straight

settings:
  move_after: 1.0         # seconds until the bottle on the table is carried off
  away_for: 30.0          # and until it is put back
  ring_every: 12.0        # seconds between two rings of the doorbell

map:
  size: [13, 10]
  color: "#f7f1e5"
  scaling: repeat         # with --agents, each Bob has a kitchen of his own

director: director.brain.yaml

populations:
  bob: {main: true, brain: bob.brain.yaml, at: [2, 8], radius: 0.3, speed: 3, color: "#33415c"}
  table_bottle: {brain: bottle.brain.yaml, tags: water, at: [4, 3], radius: 0.2, speed: 8,
                 color: "#2b8fd6"}

objects:
  table: {at: [4, 3], size: [2, 1.2], color: "#c9a36b"}
  chair: {at: [10, 7], size: [0.9, 0.9], color: "#a67c45"}
  sink: {at: [7, 1], size: [2.4, 1.2], color: "#b8c2cc"}
  shelf: {at: [12, 1], size: [1, 1.4], color: "#ddc9a3"}
  sofa: {at: [2, 8], size: [2.4, 1], color: "#9bbf8f"}
  door: {at: [7, 9], size: [1.4, 0.3], color: "#b5523b"}
  machine: {at: [7, 1], size: [0.6, 0.6], color: "#3a2a22"}
  chair_bottle: {tags: water, at: [10, 7], radius: 0.2, color: "#63c5ea"}

actions:
  step: {do: go_to, within: 0.1}
  fill: {do: play, duration: 1, color: "#2b8fd6"}
  brew: {do: play, duration: 2, color: "#6f4e37"}
  drink: {do: play, duration: 2, color: "#5a9a48"}
  greet: {do: play, duration: 1.5, color: "#b5523b"}

metrics:
  coffees: {sum: coffees, of: bob}
  steps: {sum: steps, of: bob}
  rings_answered: {sum: greetings, of: bob}
  plans: jobs.plans
  replans: jobs.replans
  solves: jobs.solves
