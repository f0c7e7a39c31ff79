# A village whose people plan their work. Try:
#   wits run examples/village --picture village.svg
#   wits run examples/village --set wolves=0 --set rain_for=60
wits: 1
name: village
seconds: 150

settings:
  wolves: 3
  raid_after: 70.0        # seconds between attacks
  rain_after: 35.0        # seconds between showers
  rain_for: 15.0

map:
  size: [100, 70]
  color: "#eef3e2"
  obstacles:
    - {name: pond, at: [36, 58], radius: 5, blocks_sight: false, color: "#b5d6ea"}

director: director.brain.yaml

populations:
  villager: {main: true, brain: villager.brain.yaml, count: 24, area: [[38, 24], [62, 46]],
             radius: 0.3, speed: 3, color: "#33415c"}
  ox: {brain: ox.brain.yaml, count: 8, area: [[80, 8], [96, 22]], radius: 0.5, speed: 2.5,
       color: "#7a4b22"}
  wolf: {brain: wolf.brain.yaml, count: 0, area: [[2, 58], [14, 68]], speed: 2, color: "#111111"}

objects:
  store: {count: 1, area: [[49, 34], [51, 36]], size: [3, 3], color: "#b7862a"}
  shed: {count: 1, area: [[37, 19], [39, 21]], size: [2, 2], color: "#8a8f98"}
  oven: {count: 1, area: [[61, 47], [63, 49]], radius: 1, color: "#c2452d"}
  site: {count: 1, area: [[55, 13], [57, 15]], size: [5, 4], color: "#d9c7a3"}
  house: {count: 5, area: [[40, 40], [56, 52]], size: [2, 2], color: "#a9745b"}
  field: {count: 2, area: [[78, 40], [90, 56]], size: [6, 5], color: "#e3d27f"}
  tree: {count: 25, area: [[4, 4], [24, 34]], radius: 0.9, color: "#6a9a5b"}
  thicket: {count: 2, area: [[36, 30], [42, 38]], radius: 1, color: "#a9c49a"}

actions:
  walk: {do: go_to, within: 1, speed: "global.rain ? 1 : 3", color: "#9aa7b8"}
  run: {do: go_to, within: 1, speed: 5, color: "#e8442a"}
  fetch: {do: play, duration: 500ms, color: "#8a8f98"}
  chop: {do: play, duration: 1s, color: "#2e7d32"}
  gather: {do: play, duration: 4s, color: "#7fb069"}
  lead: {do: go_to, within: 1, speed: 2.5, color: "#7a4b22"}
  plough: {do: play, duration: 3s, color: "#a0781c"}
  reap: {do: play, duration: 2s, color: "#d4b106"}
  bake: {do: play, duration: 3s, color: "#ef8a3c"}
  build: {do: play, duration: 2s, color: "#7c5fc4"}
  eat: {do: play, duration: 2s, color: "#e75a9c"}
  stroll: {do: wander, range: 5, speed: 1, color: "#d5dae1"}
  shoot: {do: play, duration: 1s, color: "#c2189b"}
  hide: {do: play, duration: 60s, color: "#3b6fb6"}
  graze: {do: play, duration: "random(3, 6)", color: "#bfcf9a"}
  plod: {do: go_to, within: 3, color: "#c9ad8f"}
  prowl: {do: wander, range: 15, around: map.size / 2, color: "#444444"}

metrics:
  wood: global.wood
  grain: global.grain
  bread: global.bread
  meals: global.meals
  halls: global.halls
  wolves_slain: global.slain
  plans: jobs.plans
  replans: jobs.replans
