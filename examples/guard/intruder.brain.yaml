# Sneaks to the vault and back. It runs from a guard who comes close, and then lies low.
wits: 1
blackboard:
  vault: vec3
  gate: vec3
  has_loot: false
  shaken: false
global: {thefts: 0, arrests: 0}
senses:
  sight: {vision: {of: guard, range: 6}}
events:
  arrest:
behaviors:
  main:
    priority:
      - [{receive: arrest}, {set: global.arrests += 1}, despawn]
      - [{check: sight.sensed}, {set: shaken = true}, {force_success: {flee: sight.position}}]
      - {if: shaken, do: [{wait: "random(10, 25)"}, {set: shaken = false}]}
      - [{once: {set: gate = position}}, {use: burgle}]
  burgle:
    selector:
      - [{check: has_loot}, {sneak: gate}, {set: global.thefts += 1}, despawn]
      - [{sneak: vault}, steal, {set: has_loot = true}]
