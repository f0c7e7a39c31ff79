# What a deer must do. `wits test` runs this without the stage.
wits: 1
brain: deer.brain.yaml

actions:                  # flee is left out, so it runs until a step finishes it
  wander: {after: 2s}
  eat: {after: 2s}
  idle: {after: 2s}
  startle: {after: 1s}
  die: {after: 2s}

tests:
  - name: grazes when left alone
    steps:
      - run: 2min
        expect: {starts: [wander, eat, idle], only: [wander, eat, idle]}

  - name: one noise startles it, and then it calms down
    steps:
      - noise: {at: [6, 0, 0]}
        run: 3s
        expect: {starts: {startle: {}, times: 1}, never: flee}
      - run: 5s
        expect: {only: [wander, eat, idle]}

  - name: a second noise makes it run from the place
    steps:
      - {noise: {at: [6, 0, 0]}, run: 500ms}
      - noise: {at: [7, 0, 1]}
        expect:
          halts: startle
          running: {flee: {from: [7, 0, 1]}}

  - name: runs from a wolf in sight until it is safe
    steps:
      - spawn: {wolf: [40, 0, 0]}
        run: 1s
        expect: {never: flee}
      - place: {wolf: [8, 0, 0]}
        run: 250ms
        expect: {running: {flee: {from: wolf}}}
      - place: {wolf: [40, 0, 0]}
        run: 5s
        expect: {only: flee}
      - finish: {flee: success}
        run: 1s
        expect: {only: [flee, wander, eat, idle], keys: {hunter: none}}

  - name: a bite is the end of it
    steps:
      - {spawn: {wolf: [2, 0, 0]}, run: 250ms}
      - send: {event: bite, from: wolf}
        run: 3s
        expect: {halts: flee, only: die, alive: false}
