# The village itself: its stocks, who does what, the weather and the wolves.
wits: 1
name: director

global:
  wood: 4
  grain: 4
  bread: 12
  meals: 0
  beams: 0                # of the hall that is being built
  thatch: 0
  halls: 0
  slain: 0
  rain: false
  alarm: false
  # The share of the people in each role. The rest build.
  woodcutters: 0.0
  farmers: 0.0
  bakers: 0.0

events: [muster]

blackboard:
  people: 1.0
  needs: 0.0

behaviors:
  main:
    parallel:
      - {repeat: -1, do: assign_roles}
      - {repeat: -1, do: weather}
      - {repeat: -1, do: wolves}
      - {repeat: -1, do: open_hall}

  assign_roles:           # the lower a stock is for each head, the more people work for it
    - set:
        - people = max(population.villager, 1)
        - needs = 0.3 + clamp(1 - global.wood / people, 0.1, 1) + clamp(1 - global.grain / people, 0.1, 1)
        - needs += clamp(1 - global.bread / people, 0.1, 1)
        - global.woodcutters = clamp(1 - global.wood / people, 0.1, 1) / needs
        - global.farmers = clamp(1 - global.grain / people, 0.1, 1) / needs
        - global.bakers = clamp(1 - global.bread / people, 0.1, 1) / needs
    - send: muster
    - wait: 30s

  weather:
    - wait: global.rain_after
    - set: global.rain = true
    - wait: global.rain_for
    - set: global.rain = false

  wolves:
    - wait: global.raid_after
    - force_success:
        if: global.wolves > 0
        spawn: {kind: wolf, count: round(global.wolves * map.scale + 0.49)}
    - wait: 3s            # until someone sees them
    - set: global.alarm = population.wolf > 0
    - wait_until: population.wolf == 0
    - set: global.alarm = false

  open_hall:
    - wait_until: global.thatch >= 4
    - wait: 5s
    - set: [global.halls += 1, global.beams = 0, global.thatch = 0]
    - wait: 1s
