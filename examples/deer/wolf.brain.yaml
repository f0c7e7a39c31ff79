wits: 1
name: wolf

blackboard:
  prey: entity

events: [bite]

senses:
  sight: {vision: {of: deer, range: 12, cone: 140, every: 15}}

behaviors:
  main:
    sequence:
      - use: search
      - force_success: {use: hunt}
      - rest

  search:                 # prowls until a deer comes into sight
    priority:
      - {if: sight.sensed, set: prey = sight.target}
      - force_failure: prowl

  hunt:                   # it is faster than a deer, but soon out of breath
    sequence:
      - {timeout: 3s, do: {chase: prey}}
      - {send: bite, to: prey}
