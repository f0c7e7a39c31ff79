#include "stage/play/tasks.hpp"

#include <fmt/core.h>

#include "stage/play/carrying.hpp"
#include "stage/play/cast.hpp"
#include "stage/scene/fields.hpp"

namespace wits::stage {
namespace {

constexpr float fastest_speed = 1000;

/// A number from a brain, held between 0 and `most`. NaN counts as 0.
float bounded(const Value& value, float most) {
  return value.number() > 0 ? static_cast<float>(std::min<double>(value.number(), most)) : 0;
}

std::uint32_t ticks_in(const Value& seconds) {
  const double ticks = bounded(seconds, max_seconds) * double{ticks_a_second};
  return static_cast<std::uint32_t>(std::round(ticks));
}

void conclude(World& world, Task& task, Status status) {
  ActionCounts& counts = world.state.counts[task.action];
  ++(status == Status::running   ? counts.halted
     : status == Status::success ? counts.succeeded
                                 : counts.failed);
  if (status != Status::running) world.outbox.outcomes.push_back({task.ticket, status});
}

/// One instruction that is being started.
class Start {
 public:
  Start(World& world, Body& body, const Instruction& instruction)
      : world_(world),
        body_(body),
        task_{instruction.ticket, instruction.action},
        arguments_{world.scene.actions[instruction.action].verb, instruction.arguments} {}

  void run() {
    switch (arguments_.verb) {
      case Verb::play: return begin_pose();
      case Verb::face: return begin_facing();
      case Verb::sound: return conclude(world_, task_, sound());
      case Verb::spawn: return conclude(world_, task_, spawn());
      case Verb::pick_up: return conclude(world_, task_, lift());
      case Verb::put_down: return conclude(world_, task_, lower());
      default: return begin_errand();
    }
  }

 private:
  [[nodiscard]] Vec3 here() const {
    return world_.state.motions[task_.ticket.agent.index].position;
  }

  void fault(std::string_view cause, std::string hint = {}) const {
    const Archetype& archetype = world_.archetype_of(body_);
    Location where = archetype.name.where;
    const std::string& name = world_.scene.actions[task_.action].name;
    // An instruction does not say which node gave it, so the action's first use stands for all.
    for (const NodeInfo& node :
         archetype.brain ? archetype.brain->nodes() : std::span<const NodeInfo>()) {
      if (node.kind != "action" || node.target != name) continue;
      where = node.where;
      break;
    }
    world_.note_fault(
        {where, Severity::error, fmt::format("'{}' {}", name, cause), std::move(hint)});
  }

  /// A vec3, a list `[x, z]` or `[x, y, z]`, or an entity. Left out, it is where the agent stands.
  [[nodiscard]] std::optional<Vec3> place(const Value& value) const {
    if (!value.is_set()) return here();
    if (value.type() == Kind::entity) {
      if (world_.find(value.entity()) == nullptr) return std::nullopt;
      return world_.state.motions[value.entity().index].position;
    }
    Vec3 point{value.vec3().x, 0, value.vec3().z};
    const bool listed = (value.size() == 2 || value.size() == 3) && value[0].type().is_number();
    if (listed) {
      point = {static_cast<float>(value[0].number()), 0,
               static_cast<float>(value[value.size() - 1].number())};
    }
    if ((listed || value.type() == Kind::vec3) && length(point) < 1e9F) return point;
    fault("needs a point or an entity, not " + in_quotes(to_string(value)));
    return std::nullopt;
  }

  void begin_pose() {
    if (body_.pose) end_pose(world_, body_, Status::failure);
    task_.ends = world_.state.tick + std::max(ticks_in(arguments_["duration"]), 1U) - 1;
    body_.pose = task_;
    std::uint32_t& due = world_.state.motions[body_.agent.index].due;
    due = std::min(due, task_.ends);
    if (const float noise = bounded(arguments_["noise"], max_map_side); noise > 0) {
      world_.outbox.noises.push_back({here(), noise, own_kind(), body_.agent});
    }
  }

  void begin_facing() {
    const std::optional<Vec3> to = walks() ? place(arguments_["to"]) : std::nullopt;
    if (!to) return conclude(world_, task_, Status::failure);
    Motion& motion = world_.state.motions[body_.agent.index];
    if (const Vec3 facing = normalize(*to - here()); facing != Vec3{}) motion.facing = facing;
    world_.outbox.places.push_back({body_.agent, motion.position, motion.facing});
    begin_pose();
  }

  /// It is a fault if not.
  [[nodiscard]] bool walks() const {
    const bool walker = world_.archetype_of(body_).part == Archetype::Part::walker;
    if (!walker) fault("needs a body that walks", "only populations do");
    return walker;
  }

  [[nodiscard]] Symbol own_kind() const { return Symbol(world_.archetype_of(body_).name.text); }

  [[nodiscard]] std::optional<Errand> plan_errand() const {
    const Archetype& archetype = world_.archetype_of(body_);
    if (!walks()) return std::nullopt;
    const bool strolls = arguments_.verb == Verb::wander;
    const Value aim = strolls ? arguments_["around"] : arguments_.values[0];
    std::optional<Vec3> point = place(aim);
    if (point && strolls) {
      point = choose_stroll(world_, body_, *point, bounded(arguments_["range"], max_map_side));
    }
    if (!point) return std::nullopt;
    const Value speed = arguments_["speed"];
    const Value reach = arguments_[arguments_.verb == Verb::flee ? "distance" : "within"];
    Errand errand{task_};
    errand.target = strolls ? Agent{} : aim.entity();
    errand.point = *point;
    errand.speed = speed.is_set() ? bounded(speed, fastest_speed) : archetype.speed;
    errand.reach = strolls ? world_.clearance : bounded(reach, 2 * max_map_side);
    errand.noise = bounded(arguments_["noise"], max_map_side);
    errand.closest_tick = none;
    errand.duration = ticks_in(arguments_["duration"]);
    return errand;
  }

  void begin_errand() {
    const std::optional<Errand> errand = plan_errand();
    if (!errand) return conclude(world_, task_, Status::failure);
    if (body_.errand) end_errand(world_, body_, Status::failure);
    body_.errand = *errand;
    if (world_.mesh) world_.state.routes[body_.agent.index] = {};
    world_.state.motions[body_.agent.index].due = world_.state.tick;
  }

  Status sound() {
    const std::optional<Vec3> at = place(arguments_["at"]);
    if (!at) return Status::failure;
    const Value kind = arguments_["kind"];
    world_.outbox.noises.push_back({*at, bounded(arguments_["loudness"], max_map_side),
                                    kind.is_set() ? kind.symbol() : own_kind(), body_.agent});
    return Status::success;
  }

  Status lift() {
    const float reach = bounded(arguments_["within"], max_map_side);
    const bool lifted = pick_up(world_, body_, arguments_["target"].entity(), reach);
    return lifted ? Status::success : Status::failure;
  }

  Status lower() {
    const std::optional<Vec3> at = place(arguments_["at"]);
    const float reach = bounded(arguments_["within"], max_map_side);
    return at && put_down(world_, body_, *at, reach) ? Status::success : Status::failure;
  }

  /// It may move the bodies in memory, so nothing reads `body_` afterwards.
  Status spawn() {
    const std::uint32_t archetype = world_.scene.find_archetype(arguments_["kind"].symbol());
    if (archetype == none) {
      fault("names no population or object of the scene");
      return Status::failure;
    }
    std::optional<Vec3> at;
    if (arguments_["at"].is_set() && !(at = place(arguments_["at"]))) return Status::failure;
    for (auto left = static_cast<int>(arguments_["count"].number()); left > 0; --left) {
      if (!enter(world_, archetype, at)) return Status::failure;
    }
    return Status::success;
  }

  World& world_;
  Body& body_;
  Task task_;
  VerbArguments arguments_;
};

void refill(World& world, const Instruction& instruction) {
  const VerbArguments arguments{Verb::refill, instruction.arguments};
  const std::uint32_t archetype = world.scene.find_archetype(arguments["kind"].symbol());
  Census& census = world.state.census[archetype];
  const double seconds = (world.state.tick - census.refilled) * tick_seconds;
  census.refilled = world.state.tick;
  census.owed += bounded(arguments["rate"], max_things) * world.scene.scale * seconds;
  while (census.owed >= 1) census.owed = enter(world, archetype) ? census.owed - 1 : 0;
  world.outbox.outcomes.push_back({instruction.ticket, Status::success});
}

/// The stage carries out only the motions that a brain makes of the scene's actions.
void refuse_motion(World& world, const Instruction& instruction) {
  const Body* const body = world.find(instruction.ticket.agent);
  if (body == nullptr) return;
  const std::string_view type =
      instruction.arguments.size() > 1 ? instruction.arguments[1].text() : "";
  world.note_fault({world.archetype_of(*body).name.where, Severity::error,
                    "the stage has no motion " + in_quotes(type),
                    "make it of the scene's actions, under 'motions' in the brain"});
  world.outbox.outcomes.push_back({instruction.ticket, Status::failure});
}

void start(World& world, const Instruction& instruction) {
  if (instruction.action >= world.scene.actions.size()) {
    if (instruction.name == "motion") return refuse_motion(world, instruction);
    if (instruction.name != end_instruction) return refill(world, instruction);
    world.state.ending = static_cast<std::uint32_t>(instruction.arguments[0].number());
    return;
  }
  ActionCounts& counts = world.state.counts[instruction.action];
  ++counts.started;
  if (Body* const body = world.find(instruction.ticket.agent)) {
    Start(world, *body, instruction).run();
  } else {
    ++counts.halted;
  }
}

void stop(World& world, const Ticket& ticket) {
  Body* const body = world.find(ticket.agent);
  if (body == nullptr) return;
  if (body->errand && body->errand.ticket == ticket) end_errand(world, *body, Status::running);
  if (body->pose && body->pose.ticket == ticket) end_pose(world, *body, Status::running);
}

}  // namespace

void follow_instructions(World& world) {
  // First, since a spawn may take the index of one who is gone.
  for (const Agent agent : world.runtime.despawned()) leave(world, agent);
  for (const Instruction& instruction : world.runtime.instructions()) {
    if (instruction.order == Instruction::Order::start) {
      start(world, instruction);
    } else {
      stop(world, instruction.ticket);
    }
  }
}

void end_errand(World& world, Body& body, Status status) {
  Body* const used = body.errand.ends == none ? nullptr : world.find(body.errand.target);
  if (used != nullptr) --used->users;
  conclude(world, body.errand, status);
  body.errand = {};
  world.state.motions[body.agent.index].velocity = {};
}

void end_pose(World& world, Body& body, Status status) {
  conclude(world, body.pose, status);
  body.pose = {};
}

void halt_tasks(World& world, Body& body) {
  if (body.errand) end_errand(world, body, Status::running);
  if (body.pose) end_pose(world, body, Status::running);
}

}  // namespace wits::stage
