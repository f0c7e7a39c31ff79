# What the captain and the guards say to each other.
wits: 1

events:
  report:                 # a guard reports for duty
  post: {type: symbol, capacity: 1}
