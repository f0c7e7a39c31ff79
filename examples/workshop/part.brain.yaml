# A part decides nothing. It only appears in the scene that workers perceive.
wits: 1
name: part
tags: [part]
blackboard: {kind: "frame"}
published: {carrier: entity}      # the stage writes it
beliefs:
  appear:
    type: "'Part'"
    kind: kind
    carrier: carrier
    zone: floor(position.x / 40) + 10000 * floor(position.z / 30)
