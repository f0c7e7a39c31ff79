# The doorbell.
wits: 1
name: director
global: {rings: 0}
behaviors:
  main: [{wait: global.ring_every}, {set: global.rings += 1}]
