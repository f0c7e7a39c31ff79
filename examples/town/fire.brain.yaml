# It burns until enough water has been thrown on it, or until there is nothing left to burn.
wits: 1
name: fire

published: {until: 0.0}
global: {fires: 0, fires_put_out: 0}
events: {water: {capacity: 64}}

behaviors:
  main:
    - set: [until = time + global.fire_lasts, global.fires += 1]
    - priority:
        - {if: water.pending >= global.buckets, set: global.fires_put_out += 1}
        - wait: global.fire_lasts
    - despawn
