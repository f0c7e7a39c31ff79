#pragma once

#include <map>
#include <memory>

#include "stage/ground/crowd.hpp"
#include "stage/scene/scene.hpp"
#include "wits/runtime.hpp"

namespace wits::stage {

inline constexpr double tick_seconds = 1.0 / ticks_a_second;
/// Walkers choose a velocity once a stride, and keep it until the next.
inline constexpr std::uint32_t stride_ticks = 5;
inline constexpr float stride_seconds = static_cast<float>(stride_ticks) / ticks_a_second;

/// What every tick reads of every body; the rest is in Body.
struct Motion {
  Vec3 position;
  Vec3 velocity;
  Vec3 facing;
  std::uint32_t due = none;      ///< The tick at which its tasks next need attention.
  std::uint32_t generation = 0;  ///< Its agent's.
};

/// A running instruction.
struct Task {
  Ticket ticket;
  std::uint32_t action = none;  ///< `none` while there is no task.
  std::uint32_t ends = none;    ///< The tick at which it succeeds, once that is known.

  explicit operator bool() const { return action != none; }
};

/// A task that moves the body.
struct Errand : Task {
  Agent target;  ///< Whom it seeks or flees; null if that is a point.
  Vec3 point;    ///< That point, or where the target was last.
  Vec3 goal;     ///< Where it walks to.
  Vec3 wanted;   ///< The velocity that it asks for.
  float speed = 0;
  float reach = 0;  ///< `within`, or the safe `distance`.
  float noise = 0;
  float closest = 0;               ///< The least way that it has had left.
  std::uint32_t closest_tick = 0;  ///< When; `none` before it has a goal.
  std::uint32_t noise_tick = 0;    ///< When it is next heard.
  std::uint32_t duration = 0;      ///< Of using, in ticks.
  Bearings bearings;
};

struct Body {
  Agent agent;  ///< Null in an unused slot.
  std::uint32_t archetype = 0;
  std::uint32_t obstacle = none;  ///< A solid object's number on the map.
  std::uint32_t users = 0;
  Agent load;     ///< The object that it carries.
  Agent carrier;  ///< Who carries it.
  Errand errand;
  Task pose;  ///< A `play`, which may run beside an errand.
};

struct ActionCounts {
  std::uint64_t started = 0;
  std::uint64_t succeeded = 0;
  std::uint64_t failed = 0;
  std::uint64_t halted = 0;
};

struct Census {
  std::uint32_t members = 0;
  std::uint32_t refilled = 0;  ///< The tick at which its spawner last ran.
  double owed = 0;             ///< The fraction of a member that its spawner has left over.
};

/// All that changes on the stage, apart from the map's size and solid objects: plain data, in
/// arrays.
struct State {
  std::uint32_t tick = 0;
  std::uint32_t next_cue = 0;    ///< Of the timeline.
  std::uint32_t retry_tick = 0;  ///< When a cue that waits is tried again.
  std::uint32_t ending = none;   ///< Its place in Scene::endings, once there is one.
  Dice dice{0};
  // By Agent::index.
  std::vector<Motion> motions;
  std::vector<Body> bodies;
  std::vector<Route> routes;  ///< Empty unless the steering is `crowd`.

  std::vector<Census> census;        ///< By archetype.
  std::vector<ActionCounts> counts;  ///< By action.
};

/// What the stage has to tell the runtime. It is empty between ticks.
struct Outbox {
  struct Outcome {
    Ticket ticket;
    Status status;
  };

  std::vector<Outcome> outcomes;
  std::vector<Placement> places;
  std::vector<Noise> noises;
};

/// A fault of a brain at run time, and how often one happened at that place.
struct Fault {
  Diagnostic first;
  std::uint64_t count = 0;
};

/// A running scene's parts, which the functions of cast.hpp and tasks.hpp work on.
struct World {
  World(Scene loaded, const RuntimeOptions& options);
  /// Leaves it with an empty stage for this scene. The runtime stays as it is.
  void take_scene(Scene loaded);

  [[nodiscard]] const Archetype& archetype_of(const Body& body) const {
    return scene.archetypes[body.archetype];
  }
  /// Null if the agent is not on the stage.
  [[nodiscard]] Body* find(Agent agent) {
    const bool known = agent && agent.index < state.bodies.size();
    return known && state.bodies[agent.index].agent == agent ? &state.bodies[agent.index] : nullptr;
  }
  /// A global key of any brain; one that tests false if there is no such.
  [[nodiscard]] Key<> global(std::string_view name) const {
    return scene.globals ? scene.globals->key(name) : Key<>();
  }
  /// How many members the populations have together.
  [[nodiscard]] std::uint32_t walkers() const;
  /// Brings the `population` keys up to date.
  void publish_census();
  void note_fault(const Diagnostic& fault);

  Scene scene;
  float clearance = 0;
  Map map;
  std::unique_ptr<NavMesh> mesh;  ///< Null unless the steering is `crowd`.
  std::unique_ptr<Crowd> crowd;
  Runtime runtime;
  State state;
  /// The members of each archetype that is another's source. It follows from the bodies.
  std::map<std::uint32_t, std::vector<Agent>> sources;
  Outbox outbox;
  std::vector<Fault> faults;

 private:
  /// By archetype: its `population` key, and what that holds.
  std::vector<std::pair<Key<>, std::uint32_t>> published_;
};

}  // namespace wits::stage
