# A guard goes where the captain says, and does what that post asks.
wits: 1
name: guard
include: orders.brain.yaml

events: [water]           # thrown at the fire

blackboard:
  barracks: vec3
  duty: {type: symbol, value: barracks}
  postings: 0

senses:
  flames: {vision: {of: fire, range: 50, every: 30}}

experts:
  obey:
    importance: post.pending
    do: [[{receive: post}, {set: [postings += duty != post.value, duty = post.value]}]]

behaviors:
  main:
    - set: barracks = position
    - {send: report, within: 15}
    - repeat: {force_success: serve}

  serve:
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
    - wait_until: flames.sensed
    - march: flames.position
    - douse
    - {send: water, to: flames.target}
