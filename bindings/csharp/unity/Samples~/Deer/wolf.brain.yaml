wits: 1
senses:
  sight: {vision: {of: deer, range: 40}}
actions:
  follow: {target: entity, speed: 4, within: 1.5}
behaviors:
  main:
    - wait: 6s
    - {timeout: 6s, do: {follow: sight.target}}
