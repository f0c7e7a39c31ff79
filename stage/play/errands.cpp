#include "stage/play/cast.hpp"
#include "stage/play/tasks.hpp"

namespace wits::stage {
namespace {

/// A walker that has come no closer for this long gives up.
constexpr std::uint32_t patience_ticks = 15 * ticks_a_second;
/// Nobody can stand on a point exactly.
constexpr float least_reach = 0.05F;

/// Whether a walker of any size fits, with a little to spare for the mesh's coarseness.
bool is_open(const World& world, Vec3 point) {
  return world.map.room(point) >= 1.8F * world.clearance;
}

/// One stride of one errand. Each step gives `running`, or how the errand ends.
class Stride {
 public:
  Stride(World& world, Body& body)
      : world_(world),
        body_(body),
        errand_(body.errand),
        here_(world.state.motions[body.agent.index].position),
        radius_(world.archetype_of(body).shape.radius),
        target_(world.find(errand_.target)) {}

  Status run() {
    const Verb verb = world_.scene.actions[errand_.action].verb;
    const Vec3 before = errand_.point;
    if (target_ != nullptr) errand_.point = world_.state.motions[errand_.target.index].position;
    target_moved_ = errand_.point != before;
    if (verb == Verb::flee) return flee();
    if (errand_.target && target_ == nullptr) return Status::failure;
    if (errand_.ends != none) return tick() >= errand_.ends ? Status::success : Status::running;
    if (!has_arrived()) return approach();
    if (verb == Verb::use_object) return begin_using();
    return Status::success;
  }

 private:
  [[nodiscard]] std::uint32_t tick() const { return world_.state.tick; }

  /// How near the target's outline this walker's centre can come.
  [[nodiscard]] float contact() const {
    return world_.archetype_of(*target_).solid ? 1.5F * world_.clearance : radius_;
  }

  [[nodiscard]] bool has_arrived() const {
    const float left = target_ == nullptr
                           ? distance(here_, errand_.point)
                           : footprint_of(world_, *target_).distance_to(here_) - contact();
    return left <= std::max(errand_.reach, least_reach);
  }

  Status approach() {
    const bool solid = target_ != nullptr && world_.archetype_of(*target_).solid;
    errand_.goal = solid ? footprint_of(world_, *target_).beside(here_, contact()) : errand_.point;
    // A chase lasts as long as the brain likes.
    if (target_moved_) errand_.closest_tick = none;
    const float around = target_ == nullptr || solid
                             ? 0
                             : length(world_.archetype_of(*target_).shape.bounds().high) + radius_;
    return walk(std::max(errand_.reach, least_reach) + around);
  }

  Status begin_using() {
    if (target_->users >= world_.archetype_of(*target_).capacity) return Status::failure;
    ++target_->users;
    errand_.ends = tick() + errand_.duration;
    errand_.wanted = {};
    return Status::running;
  }

  /// The safe place that is most directly away from the threat; without one, the far corner.
  [[nodiscard]] Vec3 choose_refuge() const {
    Vec3 away = normalize(here_ - errand_.point);
    if (away == Vec3{}) away = world_.state.motions[body_.agent.index].facing;
    const float safe = errand_.reach + 2 * world_.clearance;
    for (const int turn : {0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6}) {
      for (const float farther : {1.0F, 1.2F}) {
        const Vec3 refuge = errand_.point + turned(away, turn) * (safe * farther);
        if (is_open(world_, refuge)) return refuge;
      }
    }
    const Area open = world_.map.area().grown(-2 * world_.clearance);
    return {errand_.point.x < open.center().x ? open.high.x : open.low.x, 0,
            errand_.point.z < open.center().z ? open.high.z : open.low.z};
  }

  Status flee() {
    if (distance(here_, errand_.point) >= errand_.reach) return Status::success;
    if (errand_.closest_tick == none || target_moved_) {
      errand_.goal = choose_refuge();
      errand_.closest_tick = none;
    }
    if (distance(here_, errand_.goal) < world_.clearance) return Status::failure;
    return walk(world_.clearance);
  }

  Status walk(float slack) {
    const Trip trip{here_, errand_.goal, radius_, errand_.speed * stride_seconds, slack};
    const std::optional<Course> course =
        world_.mesh ? world_.mesh->steer(trip, world_.state.routes[body_.agent.index])
                    : steer_straight(world_.map, trip, errand_.bearings);
    if (!course) return Status::failure;
    if (errand_.closest_tick == none || course->remaining < errand_.closest - least_reach) {
      errand_.closest = course->remaining;
      errand_.closest_tick = tick();
    }
    errand_.wanted = course->step / stride_seconds;
    if (errand_.noise > 0 && tick() >= errand_.noise_tick) {
      const Symbol kind(world_.archetype_of(body_).name.text);
      world_.outbox.noises.push_back({here_, errand_.noise, kind, body_.agent});
      errand_.noise_tick = tick() + ticks_a_second;
    }
    return tick() - errand_.closest_tick > patience_ticks ? Status::failure : Status::running;
  }

  World& world_;
  Body& body_;
  Errand& errand_;
  Vec3 here_;
  float radius_;
  Body* target_;
  bool target_moved_ = false;
};

}  // namespace

std::optional<Vec3> choose_stroll(World& world, const Body& body, Vec3 around, float range) {
  constexpr int tries = 12;
  const Vec3 here = world.state.motions[body.agent.index].position;
  std::optional<Vec3> behind_something;
  for (int i = 0; i < tries; ++i) {
    const Vec3 point =
        around + world.state.dice.point_in_disc() * std::min(range, length(world.map.area().high));
    if (!is_open(world, point)) continue;
    if (world.map.clear(here, point)) return point;
    behind_something = point;
  }
  return behind_something;
}

void run_errand(World& world, Body& body) {
  const Status status = Stride(world, body).run();
  if (status == Status::running) return;
  const bool takes = world.scene.actions[body.errand.action].verb == Verb::take;
  const Agent taken = takes && status == Status::success ? body.errand.target : Agent{};
  end_errand(world, body, status);
  leave(world, taken);
}

}  // namespace wits::stage
