#include "runtime/engine.hpp"
#include "stage/play/carrying.hpp"
#include "stage/play/tasks.hpp"

namespace wits::stage {
namespace {

constexpr std::size_t batch_size = 256;

void attend(World& world, Body& body, Motion& motion) {
  const std::uint32_t tick = world.state.tick;
  if (body.pose && tick >= body.pose.ends) end_pose(world, body, Status::success);
  // A crowd strides in step, because DetourCrowd moves all of it at once.
  const std::uint32_t into_stride = world.crowd ? tick % stride_ticks : 0;
  if (body.errand && into_stride == 0) {
    run_errand(world, body);
    const Vec3 wanted = body.errand.wanted;
    if (wanted != Vec3{}) motion.facing = normalize(wanted);
    if (!world.crowd) motion.velocity = wanted;
  }
  motion.due = std::min(body.pose.ends, body.errand ? tick + stride_ticks - into_stride : none);
  if (body.carrier) follow_carrier(world, body);
}

/// Few bodies are due at once, and they lie far apart in memory, so all are asked for first.
void attend_batch(World& world, std::size_t first, std::size_t end) {
  State& state = world.state;
  for (std::size_t i = first; i < end; ++i) {
    if (state.motions[i].due > state.tick) continue;
    __builtin_prefetch(&state.bodies[i]);
    __builtin_prefetch(&state.bodies[i].errand.speed);
    __builtin_prefetch(&state.bodies[i].pose);
  }
  for (std::size_t i = first; i < end; ++i) {
    if (state.motions[i].due <= state.tick) attend(world, state.bodies[i], state.motions[i]);
  }
}

void resolve_crowd(World& world) {
  State& state = world.state;
  std::vector<Crowd::Member> members;
  std::vector<Motion*> moved;
  for (const Body& body : state.bodies) {
    if (!body.agent || world.archetype_of(body).part != Archetype::Part::walker) continue;
    Motion& motion = state.motions[body.agent.index];
    // One that swerved to the last would never reach a wall, or whom it is chasing.
    const float last_steps = std::max(4 * world.clearance, body.errand.speed);
    members.push_back({motion.position, motion.velocity, body.errand.wanted,
                       world.archetype_of(body).shape.radius,
                       distance(motion.position, body.errand.goal) > last_steps});
    moved.push_back(&motion);
  }
  world.crowd->resolve(members, stride_seconds);
  for (std::size_t i = 0; i < members.size(); ++i) moved[i]->velocity = members[i].velocity;
}

/// Calls `visit(first, end)` for the indices that can have an agent. Each brain's agents begin at a
/// block of their own, so in a small scene most indices have none.
template <class Visit>
void each_stretch(const World& world, const Visit& visit) {
  for (const detail::Block& block : detail::insides(world.runtime).world.blocks) {
    const std::size_t end =
        std::min<std::size_t>(block.first_index + block.capacity, world.state.motions.size());
    for (std::size_t first = block.first_index; first < end; first += batch_size)
      visit(first, std::min(first + batch_size, end));
  }
}

void advance_batch(World& world, std::size_t first, std::size_t end) {
  for (auto i = static_cast<std::uint32_t>(first); i < end; ++i) {
    Motion& motion = world.state.motions[i];
    if (motion.velocity == Vec3{}) continue;
    motion.position = motion.position + motion.velocity * static_cast<float>(tick_seconds);
    world.outbox.places.push_back({{i, motion.generation}, motion.position, motion.facing});
  }
}

}  // namespace

void move_bodies(World& world) {
  each_stretch(world, [&](std::size_t first, std::size_t end) { attend_batch(world, first, end); });
  if (world.crowd && world.state.tick % stride_ticks == 0) resolve_crowd(world);
  each_stretch(world,
               [&](std::size_t first, std::size_t end) { advance_batch(world, first, end); });
}

}  // namespace wits::stage
