# A deer sleeps, as far as the processor goes, until its action ends or a key below changes.
wits: 1
name: deer

blackboard:
  hunter: entity          # the wolf that it is running from
  danger: vec3            # where the noises came from
  alarmed: false
  startled: false

events: [bite]

global:
  kills: 0

senses:
  sight: {vision: {of: wolf, range: 14, cone: 270, every: 10}}
  ears: {hearing: {range: 18, fade: 8s, threshold: 0.1}}

experts:                  # only the most important one acts: seeing beats hearing
  vision:
    importance: "sight.sensed && sight.target != hunter ? 2 : 0"
    do: {set: hunter = sight.target}
  hearing:
    importance: "ears.sensed && !alarmed ? 1 : 0"
    do:
      selector:
        - {if: ears.count > 1, set: alarmed = true; danger = ears.position}
        - set: startled = true

behaviors:
  main:
    priority:
      - {if: bite.pending, use: fall}
      - {if: hunter != none, use: escape, from: hunter}
      - {if: alarmed, use: escape, from: danger}
      - {if: startled, sequence: [startle, {set: startled = false}]}
      - random:
          - {weight: 2, do: wander}
          - {weight: 3, do: eat}
          - {weight: 1, do: idle}

  fall:
    sequence: [die, {set: global.kills += 1}, despawn]

  escape:
    parameters: [from]
    sequence:
      - force_success: {flee: from}
      - set: hunter = none; alarmed = false; startled = false
