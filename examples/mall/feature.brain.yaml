# What all features share. The scene gives each its numbers and what it advertises.
wits: 1
name: feature

published:
  cost: 0                 # to build
  luxury: 0
  spread: 1.0             # how far from its middle customers go
  browsed: false          # whether they wander about in it, or sit

behaviors:
  main:
    states:
      open:               # `exit` runs when it is sold
        enter: {set: global.features += 1; global.luxury += luxury}
        update: {wait_until: false}
        exit: {set: global.features -= 1; global.luxury -= luxury}
