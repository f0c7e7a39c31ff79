# Run these with: wits test .
#
# The guard stands at [0, 0] and looks along x. A wall runs across its view on one side.
wits: 1
brain: guard.brain.yaml
walls:
  - [[4, 1], [4, 8]]
agents:
  mate: {brain: guard.brain.yaml}
actions:
  look: {after: 500ms}
  search: {after: 2s}
tests:
  - name: walks its route in a loop, and looks around at each stop
    steps:
      - &on_duty
        place: {self: {at: [0, 0], facing: [1, 0]}}
        set: {route: [[10, 0], [10, 10]]}
        expect: {running: {patrol: [10, 0]}}
      - finish: {patrol: success}
        run: 3s
        expect: {starts: {look: {}, times: 4}, running: {patrol: [10, 10]}}
      - finish: {patrol: success}
        run: 3s
        expect: {running: {patrol: [10, 0]}}

  - name: follows a noise, and goes back to where it was headed
    steps:
      - *on_duty
      - noise: {at: [-10, 0], loudness: 0.5, kind: intruder}
        run: 1s
        expect: {only: patrol}
      - noise: {at: [-5, 0], loudness: 0.5, kind: intruder}
        run: 1s
        expect: {halts: patrol, running: {investigate: [-5, 0]}}
      - noise: {at: [-5, 3], loudness: 0.5, kind: intruder}
        run: 1s
        expect: {running: {investigate: [-5, 3]}, keys: {noises: 2}}
      - finish: {investigate: success}
        run: 3s
        expect: {in_order: [look, {patrol: [10, 0]}]}

  - name: sees nobody behind its back, too far off or behind a wall
    steps:
      - *on_duty
      - {spawn: {intruder: [-3, 0]}, run: 1s, expect: {only: patrol}}
      - {place: {intruder: [13, 0]}, run: 1s, expect: {only: patrol}}
      - {place: {intruder: [8, 4]}, run: 1s, expect: {only: patrol}}
      - {place: {intruder: [8, -4]}, expect: {halts: patrol, running: {chase: intruder}}}

  - name: searches where it lost the intruder, then around there, and gives up
    steps:
      - *on_duty
      - {spawn: {intruder: [8, 1]}, expect: {running: chase}}
      - {place: {intruder: [8, 4]}, run: 2s, expect: {halts: chase, running: {rush: [8, 1]}}}
      - finish: {rush: success}
        run: 17s
        expect: {in_order: [look, {search: {around: [8, 1]}}, look, search], never: patrol}
      - run: 2s
        expect: {running: {patrol: [10, 0]}, keys: {searches_given_up: 1}}

  - name: takes up the chase again during a search
    steps:
      - *on_duty
      - {spawn: {intruder: [8, 1]}, expect: {running: chase}}
      - {place: {intruder: [8, 4]}, run: 2s, expect: {running: rush}}
      - {place: {intruder: [6, 0]}, expect: {halts: rush, running: chase}}

  - name: calls a guard who is in earshot
    steps:
      - *on_duty
      - {spawn: {mate: [-25, 0]}, agent: mate, set: {route: [[-25, 10]]}}
      - spawn: {intruder: [8, 0]}
        agent: mate
        run: 1s
        expect: {running: {rush: [8, 0]}, keys: {calls_answered: 1}}

  - name: cannot call one who is far away
    steps:
      - *on_duty
      - {spawn: {mate: [-35, 0]}, agent: mate, set: {route: [[-35, 10]]}}
      - {spawn: {intruder: [8, 0]}, agent: mate, run: 1s, expect: {only: patrol}}

  - name: keeps to a chase when called, and needs no search after an arrest
    steps:
      - *on_duty
      - {spawn: {intruder: [8, 0]}, expect: {running: chase}}
      - {send: {event: alarm, value: [20, 20]}, run: 1s, expect: {only: chase}}
      - {despawn: intruder, run: 1s, expect: {running: patrol, never: rush}}
