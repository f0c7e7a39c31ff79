# What Bob must do. `wits test` runs this without the stage, so he moves only where it places him.
wits: 1
brain: bob.brain.yaml

agents:
  on_table: {tags: water}
  on_chair: {tags: water}

actions:
  fill: {after: 1s}
  brew: {after: 2s}
  drink: {after: 2s}
  greet: {after: 1s}

tests:
  - name: takes the water that makes the whole walk shortest
    steps:
      - &kitchen
        spawn: {on_table: [4, 3], on_chair: [10, 7], machine: [7, 1], sofa: [2, 8], door: [7, 9]}
        place: {self: [2, 8]}
        run: 3 ticks
        expect: {running: {step: [3, 0, 8]}, keys: {heading_for: on_table}}

  - name: prefers a farther bottle that lies on his way
    steps:
      - spawn: {on_table: [1, 9], on_chair: [6, 2], machine: [7, 1], sofa: [2, 8]}
        place: {self: [2, 8]}
        run: 3 ticks
        expect: {keys: {heading_for: on_chair}}

  - name: plans again when the bottle is moved
    steps:
      - *kitchen
      - place: {on_table: [12, 1]}
        run: 3 ticks
        expect: {halts: step, keys: {heading_for: on_chair}}

  - name: leaves the coffee for the doorbell, and then comes back to it
    steps:
      - *kitchen
      - set: {global.rings: 1}
        run: 3 ticks
        expect: {halts: step, keys: {heading_for: door}}
      - place: {self: [7, 9]}
        finish: {step: success}
        run: 2s
        expect: {in_order: [greet, step], keys: {greetings: 1}}

  - name: walks nowhere if all is at hand
    steps:
      - spawn: {on_table: [5, 5], machine: [5, 5], sofa: [5, 5]}
        place: {self: [5, 5]}
        run: 4s
        expect: {in_order: [fill, brew, drink], never: step, keys: {coffees: 1, steps: 0}}

  - name: does nothing without water
    steps:
      - spawn: {machine: [7, 1], sofa: [2, 8]}
        run: 1s
        expect: {only: []}
