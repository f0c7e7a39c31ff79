# Drives to the end of its lane, and keeps the street's grid up to date.
wits: 1
name: car
include: street.brain.yaml
behaviors:
  main:
    - join_street
    - force_success: {if: row % 4 != 0, use: follow_lane}      # rows 0, 4 and 8 are grass
    - despawn

  follow_lane:
    - set: street.cars[row, column] += 1
    - parallel:
        - drive: "corner + vec3(row % 2 == 1 ? 14.6 : 0.4, 0, row + 0.5)"
        - repeat: -1
          do:
            - wait_until: floor(position.x - corner.x) != column
            - set:
                - street.cars[row, column] -= 1
                - column = floor(position.x - corner.x)
                - street.cars[row, column] += 1
      successes: 1
    - set: street.cars[row, column] -= 1
