#include "stage/play/cast.hpp"

#include <fmt/core.h>

#include "runtime/population.hpp"
#include "stage/play/carrying.hpp"
#include "stage/play/room.hpp"
#include "stage/play/tasks.hpp"

namespace wits::stage {
namespace {

void report_intricacy(World& world) {
  world.note_fault({world.scene.where, Severity::error,
                    "objects have made a part of the map too intricate to navigate"});
}

void rebuild_mesh_around(World& world, const Footprint& changed) {
  if (world.mesh && !world.mesh->rebuild(changed.bounds())) report_intricacy(world);
}

void draw_keys(World& world, const Archetype& archetype, Agent agent) {
  for (const Draw& draw : archetype.draws) {
    const double roll = world.state.dice.roll();
    const double drawn = draw.low + roll * (draw.high - draw.low + (draw.whole ? 1 : 0));
    world.runtime.set(
        agent, draw.key,
        draw.is_chance ? Value(roll < draw.low) : Value(draw.whole ? std::floor(drawn) : drawn));
  }
}

Agent add_body(World& world, std::uint32_t number, Vec3 position) {
  const Archetype& archetype = world.scene.archetypes[number];
  State& state = world.state;
  const Agent agent = archetype.brain ? world.runtime.spawn(*archetype.brain) : Agent{};
  if (!agent) return agent;
  if (agent.index >= state.bodies.size()) {
    state.bodies.resize(agent.index + 1);
    state.motions.resize(agent.index + 1);
    if (world.scene.steering == Steering::crowd) state.routes.resize(agent.index + 1);
  }
  const bool walks = archetype.part == Archetype::Part::walker;
  const Vec3 facing = walks ? normalize(state.dice.point_in_disc()) : Vec3{};
  Body& body = state.bodies[agent.index] = {.agent = agent, .archetype = number};
  state.motions[agent.index] = {
      .position = position, .facing = facing, .generation = agent.generation};
  ++state.census[number].members;
  if (world.sources.contains(number)) {
    std::vector<Agent>& members = world.sources[number];
    members.insert(std::ranges::lower_bound(members, agent.index, {}, &Agent::index), agent);
  }
  draw_keys(world, archetype, agent);
  if (archetype.part != Archetype::Part::offstage) world.runtime.place(agent, position, facing);
  if (archetype.solid) {
    body.obstacle = world.map.add({footprint_of(world, body), none, archetype.blocks_sight});
    rebuild_mesh_around(world, footprint_of(world, body));
  }
  return agent;
}

/// Whether it could be built.
bool build_mesh(World& world, std::span<const std::uint32_t> tile_order = {}) {
  world.crowd.reset();
  world.mesh = std::make_unique<NavMesh>(world.map, world.clearance);
  world.crowd = std::make_unique<Crowd>(*world.mesh, world.clearance);
  return world.mesh->build(tile_order);
}

void place_scenery(World& world, std::uint32_t number, Diagnostics& problems) {
  const Scenery& scenery = world.scene.scenery[number];
  const Layout& layout = scenery.layout;
  Dice& dice = world.state.dice;
  for (std::uint32_t i = 0; i < layout.total(); ++i) {
    const float scale = 1 + scenery.vary * (2 * dice.roll() - 1);
    std::optional<Vec3> at;
    if (i < layout.spots.size()) at = layout.spots[i];
    // Scattered obstacles keep apart where they can, and overlap where they must.
    for (int tries = 0; tries < 8 && i >= layout.spots.size(); ++tries) {
      at = dice.point_in(layout.area);
      if (has_room(world, scenery.shape.placed(*at, scale))) break;
    }
    const Obstacle obstacle{scenery.shape.placed(at.value_or(Vec3{}), scale), number,
                            scenery.blocks_sight};
    if (world.map.add(obstacle) == none) {
      return problems.error(scenery.where, "the obstacles overlap past the map's limit",
                            "use fewer or smaller ones");
    }
  }
}

/// In bands across the map, so that neighbours lie together in memory.
void sort_into_bands(std::vector<Vec3>& points) {
  constexpr float band = 32;
  std::sort(points.begin(), points.end(), [](Vec3 a, Vec3 b) {
    return std::tuple(static_cast<int>(a.z / band), a.x, a.z) <
           std::tuple(static_cast<int>(b.z / band), b.x, b.z);
  });
}

bool place_members(World& world, std::uint32_t number) {
  const Archetype& archetype = world.scene.archetypes[number];
  const Layout& layout = archetype.layout;
  for (const Vec3 spot : layout.spots) {
    const bool walks = archetype.part == Archetype::Part::walker;
    const std::optional<Vec3> at = walks ? room_near(world, archetype.shape, spot) : spot;
    if (!at || !add_body(world, number, *at)) return false;
  }
  std::vector<Vec3> points(layout.count);
  for (Vec3& point : points) point = world.state.dice.point_in(layout.area);
  sort_into_bands(points);
  return std::all_of(points.begin(), points.end(), [&](Vec3 point) {
    const bool free = has_room(world, archetype.shape.placed(point));
    const std::optional<Vec3> at = free ? point : find_room(world, archetype.shape, layout.area);
    return at && add_body(world, number, *at);
  });
}

}  // namespace

void bring_on(World& world, std::uint32_t number, Diagnostics& problems) {
  const Archetype& archetype = world.scene.archetypes[number];
  const bool offstage = archetype.part == Archetype::Part::offstage;
  if (offstage ? static_cast<bool>(add_body(world, number, {})) : place_members(world, number))
    return;
  problems.add(world.runtime.faults());
  if (!world.runtime.faults().ok()) return;
  problems.error(archetype.name.where,
                 fmt::format("there is no room on the map for '{}'", archetype.name.text),
                 "clear its place of obstacles, or enlarge its 'area'");
}

void lay_mesh(World& world, std::span<const std::uint32_t> tile_order, Diagnostics& problems) {
  if (world.scene.steering != Steering::crowd) return;
  if (NavMesh::fits(world.map.area().size(), world.clearance) && build_mesh(world, tile_order))
    return;
  problems.error(world.scene.where, "the map is too intricate for a navigation mesh",
                 "set 'steering' to straight, or use fewer obstacles");
}

Footprint footprint_of(const World& world, const Body& body) {
  return world.archetype_of(body).shape.placed(world.state.motions[body.agent.index].position);
}

Diagnostics set_up(World& world) {
  Diagnostics problems;
  std::size_t slots = 0;
  // Each brain takes indices in runs of 1,024.
  for (const Archetype& archetype : world.scene.archetypes) slots += archetype.planned() + 1024;
  world.state.bodies.reserve(slots);
  world.state.motions.reserve(slots);
  // People ask about "agent 0", and mean one of the main population.
  if (const std::uint32_t main = world.scene.main;
      main != none && world.scene.archetypes[main].brain) {
    detail::reserve_indices(detail::insides(world.runtime),
                            detail::insides(*world.scene.archetypes[main].brain));
  }

  for (std::uint32_t i = 0; i < world.scene.scenery.size() && problems.ok(); ++i) {
    place_scenery(world, i, problems);
  }
  for (const auto part :
       {Archetype::Part::object, Archetype::Part::walker, Archetype::Part::offstage}) {
    if (!problems.ok()) return problems;
    for (std::uint32_t number = 0; number < world.scene.archetypes.size(); ++number) {
      if (world.scene.archetypes[number].part == part) bring_on(world, number, problems);
    }
  }
  if (problems.ok()) lay_mesh(world, {}, problems);
  return problems;
}

bool is_full(const World& world, std::uint32_t archetype) {
  const Archetype& kind = world.scene.archetypes[archetype];
  const auto limit =
      kind.limit == none ? std::nullopt : world.runtime.get(world.global(limit_key(kind)));
  const bool joins_crowd = world.crowd && kind.part == Archetype::Part::walker;
  return (limit && world.state.census[archetype].members >= limit->number()) ||
         world.runtime.agent_count() >= max_things ||
         (joins_crowd && world.walkers() >= Crowd::most_members);
}

Agent enter_at(World& world, std::uint32_t archetype, Vec3 at) {
  const Archetype& kind = world.scene.archetypes[archetype];
  const Agent agent = add_body(world, archetype, at);
  if (agent && kind.solid) make_way(world, kind.shape.placed(at));
  return agent;
}

Agent enter(World& world, std::uint32_t archetype, std::optional<Vec3> at) {
  if (is_full(world, archetype)) return {};
  at = find_place(world, world.scene.archetypes[archetype], at);
  return at ? enter_at(world, archetype, *at) : Agent{};
}

void grow_map(World& world, Vec3 by) {
  const Vec3 size = world.map.area().high + by;
  world.map.resize(size);
  world.runtime.set(world.global("map.size"), size);
  if (world.mesh && !build_mesh(world)) report_intricacy(world);
}

void leave(World& world, Agent agent) {
  Body* const body = world.find(agent);
  if (body == nullptr) return;
  world.runtime.despawn(agent);
  halt_tasks(world, *body);
  let_go(world, *body);
  if (body->obstacle != none) {
    world.map.remove(body->obstacle);
    rebuild_mesh_around(world, footprint_of(world, *body));
  }
  --world.state.census[body->archetype].members;
  if (world.sources.contains(body->archetype)) std::erase(world.sources[body->archetype], agent);
  *body = {};
  world.state.motions[agent.index] = {};
  if (!world.state.routes.empty()) world.state.routes[agent.index] = {};
}

}  // namespace wits::stage
