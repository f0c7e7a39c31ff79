# A herd of deer in a wood, with wolves. Try:
#   wits run examples/deer --picture deer.svg
#   wits run examples/deer --set wolves=12 --set safe_distance=40
wits: 1
name: deer
seconds: 40

settings:                 # brains read these as global.NAME, and --set changes them
  wolves: 4
  safe_distance: 25.0

map:
  size: [200, 150]
  color: "#eef3e2"
  obstacles:
    - {name: pond, at: [52, 46], radius: 13, blocks_sight: false, color: "#b5d6ea"}
    - {name: crag, at: [148, 104], size: [26, 7], color: "#b3aea4"}
    - {name: tree, count: 90, radius: 1.4, vary: 0.4, color: "#a9c49a"}

populations:
  deer:
    main: true
    brain: deer.brain.yaml
    count: 200
    rate: 0.5             # newcomers a second, while there are fewer than 200
    radius: 0.4
    speed: 1.2
    color: "#4a3826"
  wolf:
    brain: wolf.brain.yaml
    count: wolves
    speed: 2
    color: "#111111"

objects:
  dead_tree: {brain: dead_tree.brain.yaml, count: 12, radius: 1, solid: true, color: "#8a6f52"}

actions:                  # what brains can do, made of the stage's general actions
  wander: {range: 10, color: "#c79a4b"}
  eat: {do: play, duration: "random(3, 6)", color: "#2e9e5b"}
  idle: {do: play, duration: "random(1, 3)", color: "#8fb3cc"}
  startle: {do: play, duration: 1.2s, color: "#ffd91f"}
  flee: {distance: global.safe_distance, speed: 7, color: "#e8442a"}
  die: {do: play, duration: 2s, color: "#222222"}
  prowl: {do: wander, range: 30, noise: 0.7, color: "#8d7bc4"}
  chase: {do: go_to, speed: 9, noise: 1, color: "#c2189b"}
  rest: {do: play, duration: "random(4, 8)", color: "#c9c9c9"}

commands:                 # Studio offers these under Play
  noise:
    about: Snap a twig. One noise startles the deer near by; a second makes them flee
    parameters:
      at: point
    sound: {at: at}

metrics:
  deer: population.deer
  wolves: population.wolf
  kills: global.kills
