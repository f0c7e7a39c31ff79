# It grazes, goes where it is led and, after a while, plods home. Some refuse the yoke.
wits: 1
name: ox

published: {willing: true}
blackboard: {pasture: vec3}
events: {lead: vec3}

behaviors:
  main:
    - set: [pasture = position, willing = chance(0.75)]
    - {repeat: -1, do: live}

  live:
    priority:
      - {if: lead.pending, receive: lead}
      - if: lead.from
        do: [{force_success: {plod: lead.value}}, {wait: 20s}, {set: lead.from = none}]
      - force_success: [{plod: pasture}, graze]
