# A guard goes where the captain says, and does what that post asks.
wits: 1
name: guard
include: orders.brain.yaml

events: [water]           # thrown at the fire

blackboard:
  barracks: vec3
  duty: {type: symbol, value: barracks}
  postings: 0             # how often its duty has changed

senses:
  flames: {vision: {of: fire, range: 25, every: 30}}

experts:
  obey:
    importance: post.pending
    do:
      - sequence: [{receive: post}, {set: postings += duty != post.value; duty = post.value}]

behaviors:
  main:
    - set: barracks = position
    - {send: report, within: 15}
    - repeat: {force_success: serve}

  serve:                  # posts lie as far from the barracks in every ward
    priority:
      - {if: duty == 'fire', do: fight_fire}
      - {if: duty == 'square', keep: "barracks + vec3(-12, 0, 14)"}
      - {if: duty == 'street', keep: "barracks + vec3(-12, 0, -6)"}
      - {if: duty == 'west_gate', keep: "barracks + vec3(-55, 0, 0)"}
      - {if: duty == 'east_gate', keep: "barracks + vec3(31, 0, 0)"}
      - keep: barracks

  keep:
    parameters: {place: vec3}
    do: [{march: place}, {repeat: {patrol: {around: place}}}]

  fight_fire:
    priority:
      - if: flames.sensed
        do: [{march: flames.position}, douse, {send: water, to: flames.target}]
      - keep: "barracks + vec3(-12, 0, -6)"       # from the street, it can see any shop
