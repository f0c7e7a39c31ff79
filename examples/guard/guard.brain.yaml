# A guard for a stealth game. It declares its actions and its setting, so it runs on any host.
wits: 1
blackboard:
  route: list<vec3>       # the host gives each guard its own
  stop: 0                 # where on the route it goes next
  lead: vec3              # where the intruder was last seen
  noises: 0
  sightings: 0
  calls_answered: 0
  searches_given_up: 0
global:
  shout: 30.0

senses:
  sight: {vision: {of: intruder, range: 12, cone: 110}}
  ears: {hearing: {of: intruder, range: 14}}

events:
  alarm: {type: vec3, capacity: 1}    # only the newest call matters
  arrest:

actions:
  patrol: {to: vec3}
  investigate: {to: vec3}
  chase: {to: entity}
  rush: {to: vec3}
  search: {around: vec3}
  look: {to: vec3}

behaviors:
  main:
    states:
      patrolling:
        update:
          - force_success: {patrol: "route[stop]"}
          - set: stop = (stop + 1) % count(route)
          - look_around
        transitions:
          - {to: answering, if: alarm.pending}
          - {to: investigating, if: ears.sensed}

      investigating:
        update: [{set: noises += 1}, {investigate: ears.position}, look_around]
        transitions:
          - {to: answering, if: alarm.pending}
          - {to: investigating, if: ears.sensed}    # starts again, toward the newer noise
          - {to: patrolling, on: done}

      chasing:
        enter:
          - set: sightings += 1
          - {cooldown: 5s, do: {send: alarm, value: sight.position, within: global.shout}}
        update: [{chase: sight.target}, {send: arrest, to: sight.target}]
        exit:
          - set: lead = sight.position
          - receive: alarm                          # a call from during the chase is old news
        transitions:
          - {to: patrolling, if: "!alive(sight.target)"}
          - {to: searching, if: "!sight.sensed"}

      answering:
        update: [{receive: alarm}, {set: [lead = alarm.value, calls_answered += 1]}]
        transitions: [{to: searching, on: done}]

      searching:
        update:
          - force_success: {timeout: 20s, do: search_the_lead}
          - set: searches_given_up += 1
        transitions:
          - {to: answering, if: alarm.pending}
          - {to: investigating, if: ears.sensed}
          - {to: patrolling, on: done}

    transitions:          # out of every state
      - {to: chasing, if: sight.sensed}

  search_the_lead:
    - rush: lead
    - repeat:             # until the timeout
      do: [look_around, {force_success: {search: {around: lead}}}]

  look_around:            # four quarter turns
    repeat: 4
    do: {look: "position + [facing.z, 0, -facing.x]"}
