# Walks to the place that it wants, and then waves.
wits: 1
name: porter
beliefs:
  prefixes: {ex: "http://example.org/"}
behaviors:
  setup: {update: "INSERT DATA { ex:me ex:is ex:Ready }"}
  main:
    - await: ASK { ex:me ex:wants ?place }
    - motion: Locomotion/Walk
      instruct: SELECT ?TargetID { ex:me ex:wants ?TargetID }
    - motion: Pose/Wave
      instruct: SELECT ?TargetID { ex:me ex:wants ?TargetID }
    - update: INSERT DATA { ex:me ex:is ex:Done }
    - await: ASK { ex:me ex:is ex:Dismissed }
