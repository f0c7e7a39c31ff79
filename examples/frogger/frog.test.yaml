# What the frog must do. `wits test` runs this without the stage, so cars stand where it puts them.
wits: 1
brain: frog.brain.yaml

agents:
  car: {brain: car.brain.yaml}
  oncoming: {brain: car.brain.yaml}

tests:
  - name: hops onto a clear road
    steps:
      - place: {self: [7.5, 8.5]}
        run: 200ms
        expect: {running: {hop: [7.5, 0, 7.5]}}

  - name: stays on the bank while a car is about to pass
    steps:
      - place: {self: [7.5, 8.5]}
        spawn: {car: [6.5, 7.5]}
        run: 1s
        expect: {never: {hop: [7.5, 0, 7.5]}, keys: {down: 0}}

  - name: gets out of a car's way, but not under another
    steps:
      - place: {self: [7.5, 7.5]}
        spawn: {car: [6.5, 7.5], oncoming: [7.5, 6.5]}
        run: 200ms
        expect: {starts: hop, never: {hop: [7.5, 0, 6.5]}}

  - name: counts a crossing, and turns back
    steps:
      - {place: {self: [7.5, 1.5]}, run: 200ms}
      - place: {self: [7.5, 0.5]}
        finish: {hop: success}
        run: 400ms
        expect: {keys: {global.crossings: 1, goal: 8}, running: {hop: [7.5, 0, 1.5]}}

  - name: dies under a car
    steps:
      - place: {self: [7.5, 7.5]}
        spawn: {car: [7.3, 7.5]}
        run: 2 ticks
        expect: {alive: false}
