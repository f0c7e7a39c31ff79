# Workers build bicycles from what they believe about the scene. Try:
#   wits run examples/workshop --picture workshop.svg
#   wits run examples/workshop --set fumbles=0.5 --set cleaners=4
wits: 1
name: workshop
seconds: 120

settings:
  fumbles: 0.2            # the share of grasps that fall short
  cleaners: 1

map:
  size: [40, 30]
  scaling: repeat         # more workers get more halls
  color: "#f2f0ea"
  obstacles:
    - {name: pillar, at: [[14.5, 15], [25.5, 15]], size: [1.2, 1.2], color: "#a8a49b"}

populations:
  worker: {brain: staged_worker.brain.yaml, count: 6, radius: 0.35, speed: 2.5, color: "#1f4e8c"}
  cleaner: {brain: cleaner.brain.yaml, count: cleaners, radius: 0.35, speed: 2, color: "#8a3ea8"}

objects:
  bench:
    brain: bench.brain.yaml
    at: [[12, 20], [20, 20], [28, 20]]
    size: [3, 1.2]
    solid: true
    blocks_sight: false
    color: "#8a6f52"
  frame_rack: {brain: rack.brain.yaml, at: [12, 9], size: [4, 0.6], keys: {stocks: frame}, color: "#e0b0a8"}
  wheel_rack: {brain: rack.brain.yaml, at: [20, 9], size: [4, 0.6], keys: {stocks: wheel}, color: "#b0b0b0"}
  seat_rack: {brain: rack.brain.yaml, at: [28, 9], size: [4, 0.6], keys: {stocks: seat}, color: "#a8d0b0"}
  frame: {brain: part.brain.yaml, radius: 0.25, keys: {kind: "frame"}, color: "#c8402f"}
  wheel: {brain: part.brain.yaml, radius: 0.25, keys: {kind: "wheel"}, color: "#333333"}
  seat: {brain: part.brain.yaml, radius: 0.25, keys: {kind: "seat"}, color: "#2e9e5b"}

actions:
  walk: {do: go_to, within: 1, color: "#8fb3cc"}
  reach: {do: play, duration: 0.5s, color: "#ffd91f"}
  grasp: {do: pick_up, within: "chance(global.fumbles) ? 0 : 1"}
  carry: {do: go_to, within: 0.8, speed: 2, color: "#e8832a"}
  fit: {do: play, duration: 1s, color: "#2e9e5b"}
  assemble: {do: play, duration: 2s, color: "#c2189b"}
  wander: {color: "#c9c9c9"}
  tidy: {do: wander, range: 4, color: "#8d7bc4"}

metrics:
  assembled: global.assembled
  fitted: global.fitted
  failed_grasps: global.failed_grasps
  moved_parts: global.moved_parts
