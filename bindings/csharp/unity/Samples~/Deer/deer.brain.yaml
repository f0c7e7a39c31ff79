wits: 1
blackboard:
  hungry: false                # a trigger: Deer.Hungry()
  home: vec3                   # a sensor
  mood: {type: symbol, value: calm}   # an actuator
senses:
  sight: {vision: {of: wolf, range: 12, cone: 300, fade: 2s}}
actions:
  go_to: {to: vec3, speed: 1.5}
  flee: {from: vec3, speed: 7}
  graze: {seconds: 3}
behaviors:
  main:
    priority:
      - if: sight.strength > 0
        do: [{set: mood = 'afraid'}, {flee: sight.position}]
      - random:
          - {if: hungry, weight: 3, do: [{set: mood = 'grazing'}, graze]}
          - - set: mood = 'calm'
            - go_to: "home + vec3(random(-6, 6), 0, random(-6, 6))"
            - wait: 1s
