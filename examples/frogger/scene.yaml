# A frog hops to and fro across six lanes of traffic. Try:
#   wits run examples/frogger --picture frogger.svg
#   wits run examples/frogger --set careful=false
wits: 1
name: frogger
seconds: 60
steering: straight

settings:
  careful: true           # false hides the cars from the frog's rules
  shortest_gap: 1.5       # seconds between two cars of a lane
  longest_gap: 6.0

map:
  size: [15, 9]           # one street; a cell is a metre
  color: "#dfe3e8"
  scaling: repeat         # with --agents, each frog has a street of its own

populations:
  frog: {main: true, brain: frog.brain.yaml, at: [6.5, 8.5], limit: 1, rate: 1, from: pond,
         radius: 0.25, speed: 6, color: "#1d8a3a"}
  car:
    brain: car.brain.yaml
    at: [[3.5, 1.5], [10.5, 1.5], [6.5, 2.5], [12.5, 2.5], [1.5, 3.5], [7.5, 3.5],
         [4.5, 5.5], [11.5, 5.5], [8.5, 6.5], [13.5, 6.5], [2.5, 7.5], [6.5, 7.5]]
    radius: 0.35
    speed: 1.5
    color: "#c0392b"

objects:
  grass: {at: [[7.5, 0.5], [7.5, 4.5], [7.5, 8.5]], size: [15, 1], color: "#cfe8bd"}
  pond: {at: [6.5, 8.5], radius: 0.45, color: "#8ec5e8"}
  gate:
    brain: gate.brain.yaml
    at: [[0.5, 1.5], [14.5, 2.5], [0.5, 3.5], [0.5, 5.5], [14.5, 6.5], [0.5, 7.5]]
    size: [0.2, 0.9]
    color: "#55606e"

actions:
  hop: {do: go_to, within: 0.05, color: "#1d8a3a"}
  drive: {do: go_to, within: 0.1, color: "#c0392b"}

metrics:
  crossings: global.crossings
  deaths: global.deaths
  cars: population.car
  solves: jobs.solves
