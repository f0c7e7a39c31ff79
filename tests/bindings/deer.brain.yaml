wits: 1
blackboard:                    # the host writes these on every step
  dead: false
  spotted: false
  heard: 0.0
actions:
  play: {steps: int, clip: symbol}
  move: {metres: int, speed: int}
behaviors:
  main:
    priority:
      - {if: dead, play: {steps: 60, clip: fall}}
      - if: spotted || heard > 0.99
        do:
          - play: {steps: 4, clip: rear}
          - move: {metres: "random_int(90, 180)", speed: 3}
      - {if: heard > 0.95, play: {steps: "random_int(20, 40)", clip: startle}}
      - random:
          - play: {steps: "random_int(30, 50)", clip: eat}
          - - move: {metres: "random_int(30, 50)", speed: 1}
            - wait: 125ms
          - play: {steps: "random_int(30, 50)", clip: idle}
