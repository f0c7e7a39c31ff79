# The worker, with the stage as its co-simulator: each motion is made of the scene's actions.
wits: 1
name: worker
include: worker.brain.yaml

beliefs:
  appear:
    type: "'Avatar'"
    zone: floor(position.x / 40) + 10000 * floor(position.z / 30)

motions:
  Locomotion/Walk:          # to where the target is now, even if it then moves
    properties: {TargetID: entity}
    do: [{check: alive(TargetID)}, {walk: TargetID.position}]
  Pose/Grasp:
    properties: {TargetID: entity}
    do: [reach, {grasp: TargetID}]
  Object/Carry:
    properties: {TargetID: entity}
    carry: TargetID
  Object/Move:
    properties: {SubjectID: entity}
    do: [fit, {take: SubjectID}]
  Object/Release: put_down
  Object/Assemble: assemble
