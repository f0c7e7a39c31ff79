# A cleaner puts parts where workers do not expect them.
wits: 1
name: cleaner
blackboard: {part: entity}
published: {carrier: entity}
senses:
  sight: {vision: {of: part, range: 14, every: 30}}
behaviors:
  main:
    - force_success:
        - check: sight.sensed && !sight.target.carrier
        - set: part = sight.target
        - go_to: part.position
        - pick_up: part
        - force_success: tidy
        - put_down
    - wander
