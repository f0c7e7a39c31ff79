wits: 1
blackboard:
  threat_spotted: false
  threat: vec3
actions:                       # lets `wits check` work without the program
  flee: {from: vec3}
  graze:
behaviors:
  main:
    priority:
      - {if: threat_spotted, sequence: [{flee: threat}, {set: threat_spotted = false}]}
      - sequence: [graze, {wait: 1s}]
