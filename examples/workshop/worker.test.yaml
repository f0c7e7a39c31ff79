# What a worker must do. `wits test` runs this without the stage.
wits: 1
brain: staged_worker.brain.yaml

agents:
  bench: {brain: bench.brain.yaml}
  frame: {brain: part.brain.yaml}

actions:                  # walk is left out, so it runs until a step finishes it
  reach: {after: 500ms}
  grasp: success
  carry: {after: 2s}
  fit: {after: 1s}
  take: success
  put_down: success

tests:
  - name: waits while there is no part
    steps:
      - {spawn: {bench: [20, 22]}, run: 5s, expect: {only: []}}

  - name: walks to a part, picks it up, carries it to the bench and fits it
    steps:
      - spawn: {bench: [20, 22], frame: [9, 8]}
        run: 2s
        expect:
          running: {walk: [9, 0, 8]}
          believes: ASK { ?self w:fetches/mosim:kind "frame" ; w:to/rdf:type mosim:Bench }
      - finish: {walk: success}
        run: 5s
        expect:
          in_order: [reach, {grasp: frame}, {carry: bench}, fit]
          keys: {global.fitted: 1, global.assembled: 0}

  - name: tries again after a grasp that fails
    steps:
      - spawn: {bench: [20, 22], frame: [9, 8]}
        actions: {walk: {after: 1s}, grasp: [failure, success]}
        run: 10s
        expect:
          starts: {grasp: frame, times: 2}
          keys: {global.failed_grasps: 1, global.fitted: 1}

  - name: turns to where a part was moved
    steps:
      - {spawn: {bench: [20, 22], frame: [9, 8]}, run: 2s}
      - place: {frame: [30, 10]}
        run: 1s
        expect:
          halts: walk
          running: {walk: [30, 0, 10]}
          keys: {global.moved_parts: 1}

  - name: gives up a part that is gone
    steps:
      - {spawn: {bench: [20, 22], frame: [9, 8]}, run: 2s}
      - {despawn: frame, run: 1s, expect: {halts: walk}}
      - {run: 3s, expect: {only: []}}

  - name: puts the part down if there is no way to the bench
    steps:
      - spawn: {bench: [20, 22], frame: [9, 8]}
        actions: {walk: {after: 1s}, carry: failure}
        run: 3s
        expect: {in_order: [grasp, carry, put_down], keys: {global.fitted: 0}}
