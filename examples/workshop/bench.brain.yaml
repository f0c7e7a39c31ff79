wits: 1
name: bench
beliefs:
  appear:
    type: "'Bench'"
    zone: floor(position.x / 40) + 10000 * floor(position.z / 30)
