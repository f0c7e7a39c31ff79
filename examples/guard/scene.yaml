# Three guards on their rounds, and an intruder who sneaks to the vault. Try:
#   wits run examples/guard --picture guard.svg
#   wits run examples/guard --set footsteps=1 --set shout=0
wits: 1
name: guard
seconds: 600

settings:                 # brains read these as global.NAME, and --set changes them
  footsteps: 0.5          # how loud sneaking is; running is 1
  shout: 30.0             # how far a guard's call carries

map:
  size: [56, 36]
  obstacles:
    - {name: building, at: [[14, 10], [14, 26], [42, 10], [42, 26]], size: [10, 6]}
    - {name: wall, at: [[28, 12], [28, 24]], size: [8, 1], color: "#6f6f6a"}
    - {name: crate, at: [[5, 14], [22, 32], [34, 4], [51, 22], [35, 19]], size: [2, 2], color: "#c2a477"}

populations:
  west:
    brain: guard.brain.yaml
    at: [7, 4]
    keys: {route: [[21, 4], [21, 16], [7, 17], [7, 4]]}
    color: "#1d3557"
  east:
    brain: guard.brain.yaml
    at: [49, 32]
    keys: {route: [[35, 32], [35, 21], [48, 20], [49, 32]]}
    color: "#1d3557"
  north:
    brain: guard.brain.yaml
    at: [50, 4]
    keys: {route: [[50, 15], [50, 4], [37, 4]]}
    color: "#1d3557"
  intruder:
    brain: intruder.brain.yaml
    from: gate
    limit: 1
    rate: 0.1             # another comes ten seconds after the last has gone
    keys: {vault: [28, 18]}
    color: "#111111"

objects:
  gate: {at: [[2, 34], [28, 2], [54, 34]], size: [2, 2], color: "#b9d8b0"}
  vault: {at: [28, 18], size: [2, 2], color: "#e9c53a"}

actions:                  # what brains can do, made of the stage's general actions
  patrol: {do: go_to, color: "#4c8fd0"}
  investigate: {do: go_to, speed: 2, within: 1, color: "#e69f00"}
  chase: {do: go_to, speed: 4.2, color: "#e8442a"}
  rush: {do: go_to, speed: 4.2, within: 1.5, color: "#c2189b"}
  search: {do: wander, range: 5, speed: 2, color: "#8d7bc4"}
  look: {do: face, duration: 0.5, color: "#a9cbe8"}
  sneak: {do: go_to, speed: 1.6, noise: global.footsteps, color: "#2e9e5b"}
  flee: {distance: 18, speed: 4.1, noise: 1, color: "#555555"}
  steal: {do: play, duration: 2s, color: "#e9c53a"}

metrics:
  noises: {sum: noises, of: guard}
  sightings: {sum: sightings, of: guard}
  calls_answered: {sum: calls_answered, of: guard}
  searches_given_up: {sum: searches_given_up, of: guard}
  arrests: global.arrests
  thefts: global.thefts
