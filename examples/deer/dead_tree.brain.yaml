# Now and then a branch breaks, which startles the deer near by.
wits: 1
name: dead_tree

behaviors:
  main:
    sequence:
      - wait: random(5, 40)
      - noise: 1
