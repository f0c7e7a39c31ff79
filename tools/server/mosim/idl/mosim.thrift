// The parts of MOSIM's interfaces that an agent uses. Only field ids, types and the names of
// methods go over the wire; a field that is not listed here is skipped.
//
// What a peer may want back travels as Opaque, so that it loses no field on the way.

include "opaque.thrift"

namespace cpp wits.mosim.wire

typedef map<string, string> Properties

struct Address { 1: string host, 2: i32 port }
struct Verdict { 1: bool successful, 2: list<string> log }
struct Graph { 1: string content_type, 2: string text }

struct Vector3 { 1: double x, 2: double y, 3: double z }
struct Quaternion { 1: double x, 2: double y, 3: double z, 4: double w }
struct Vector { 1: list<double> values }

// In the version of 2021, field 4 is a text, so each side skips the other's.
struct Transform {
  1: string id
  2: Vector3 position
  3: Quaternion rotation
  4: Vector3 scale
  5: optional string parent
}

struct SceneObject {
  1: string id
  2: string name
  3: opaque.Opaque transform
  4: optional opaque.Opaque collider
  8: Properties properties
  10: list<opaque.Opaque> constraints
}

struct Collider { 1: string id }
struct Interval { 2: double max }
struct Box { 1: Interval x, 3: Interval z }
struct Translation { 2: Box limits }
struct Geometry { 1: string parent, 2: optional Transform place, 3: optional Translation translation }
struct Constraint { 1: string id, 2: optional Geometry geometry, 9: optional Properties properties }
struct WalkPoint { 1: Geometry geometry }
struct Path { 1: list<opaque.Opaque> points }

struct Parameter { 1: string name, 4: bool needed }
struct Mmu { 1: string name, 2: string id, 4: string motion_type, 16: list<opaque.Opaque> parameters }

struct Instruction {
  1: string id
  2: string name
  3: string motion_type
  4: string avatar
  5: Properties properties
  6: optional list<opaque.Opaque> constraints
  7: optional string start_condition
  8: optional string end_condition
}

struct Instruction2021 {
  1: string id
  2: string name
  3: string motion_type
  4: Properties properties
  5: optional list<opaque.Opaque> constraints
  6: optional string start_condition
  7: optional string end_condition
}

struct Event { 2: string type, 3: string instruction }
struct Events { 1: list<opaque.Opaque> events }

// All that Wits calls, whichever of MOSIM's services offers it.
service Peer {
  // MCoSimulationAccess. The version of 2021 skips each `avatar`.
  Verdict AssignInstruction(1: opaque.Opaque instruction, 2: Properties properties)
  Verdict RegisterAtEvent(1: Address listener, 2: string type, 3: string avatar)
  Verdict UnregisterAtEvent(1: Address listener, 2: string type, 3: string avatar)
  Verdict Abort(1: string avatar)
  Verdict AbortInstruction(1: string id)
  Verdict AbortInstructions(1: list<string> ids)
  // MSceneAccess
  list<opaque.Opaque> GetSceneObjects()
  // MMIRegisterService
  map<opaque.Opaque, list<opaque.Opaque>> GetAvailableMMUs(1: string session)
  // MSkeletonAccess
  Vector3 GetGlobalJointPosition(1: string avatar, 2: i32 joint)
  Quaternion GetGlobalJointRotation(1: string avatar, 2: i32 joint)
  // MWalkPointEstimationService
  list<opaque.Opaque> EstimateWalkPoints(1: list<opaque.Opaque> obstacles, 2: opaque.Opaque target,
                                         3: i32 amount, 4: Properties properties)
  // MPathPlanningService
  Path ComputePath(1: Vector start, 2: Vector goal, 3: list<opaque.Opaque> obstacles,
                   4: Properties properties)
}

// MCoSimulationEventCallback
service EventCallback {
  void OnEvent(1: Events events)
  void OnFrameEnd()
}

// MAJANService
service Ajan {
  string CreateAgent(1: string name, 2: string template_name, 3: Graph knowledge)
  bool DeleteAgent(1: string name)
  string ExecuteAgent(1: string name, 2: string capability, 3: Graph content)
  void ReceiveAsync(1: string id, 2: i32 answer)
}
