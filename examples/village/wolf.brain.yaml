# It prowls through the village until two arrows have hit it, or it loses interest.
wits: 1
name: wolf

events: [arrow]

behaviors:
  main:
    - priority:
        - {if: arrow.pending >= 2, set: global.slain += 1}
        - force_success: {timeout: 25s, do: {repeat: -1, do: {force_success: prowl}}}
    - despawn
