#include "stage/play/cast.hpp"

#include <fmt/core.h>

#include "stage/play/tasks.hpp"

namespace wits::stage {
namespace {

constexpr int placing_tries = 200;

bool has_room(const World& world, const Footprint& shape) {
  // A box is judged by its corners and the lines between them.
  const Area core{shape.center - shape.half, shape.center + shape.half};
  const Vec3 across{core.high.x, 0, core.low.z};
  const Vec3 down{core.low.x, 0, core.high.z};
  const float needed = std::min(shape.radius, 2 * world.clearance);
  if (shape.radius > 0) return world.map.room(shape.center) >= needed;
  return world.map.room(core.low) >= 0 && world.map.room(core.high) >= 0 &&
         world.map.clear(core.low, core.high) && world.map.clear(across, down);
}

std::optional<Vec3> find_room(World& world, const Footprint& shape, const Area& area) {
  for (int i = 0; i < placing_tries; ++i) {
    const Vec3 point = world.state.dice.point_in(area);
    if (has_room(world, shape.placed(point))) return point;
  }
  return std::nullopt;
}

/// The point itself if there is room, else one near it.
std::optional<Vec3> room_near(World& world, const Footprint& shape, Vec3 point) {
  if (has_room(world, shape.placed(point))) return point;
  for (const float radii : {2.0F, 8.0F, 32.0F}) {
    const auto found = find_room(world, shape, Area::around(point, radii * shape.radius));
    if (found) return found;
  }
  return std::nullopt;
}

void rebuild_mesh_around(World& world, const Footprint& changed) {
  if (!world.mesh || world.mesh->rebuild(changed.bounds())) return;
  world.note_fault({world.scene.where, Severity::error,
                    "objects have made a part of the map too intricate to navigate"});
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
  if (archetype.part != Archetype::Part::offstage) world.runtime.place(agent, position, facing);
  if (archetype.solid) {
    body.obstacle = world.map.add({footprint_of(world, body), none, archetype.blocks_sight});
    rebuild_mesh_around(world, footprint_of(world, body));
  }
  return agent;
}

bool is_full(const World& world, std::uint32_t number) {
  const Archetype& archetype = world.scene.archetypes[number];
  const bool joins_crowd = world.crowd && archetype.part == Archetype::Part::walker;
  return world.state.census[number].members >= archetype.limit ||
         world.runtime.agent_count() >= max_things ||
         (joins_crowd && world.walkers() >= Crowd::most_members);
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

void place_archetypes(World& world, Archetype::Part part, Diagnostics& problems) {
  for (std::uint32_t number = 0; number < world.scene.archetypes.size(); ++number) {
    const Archetype& archetype = world.scene.archetypes[number];
    if (archetype.part != part) continue;
    const bool offstage = part == Archetype::Part::offstage;
    if (offstage ? static_cast<bool>(add_body(world, number, {})) : place_members(world, number))
      continue;
    problems.add(world.runtime.faults());
    if (!world.runtime.faults().ok()) continue;
    problems.error(archetype.name.where,
                   fmt::format("there is no room on the map for '{}'", archetype.name.text),
                   "clear its place of obstacles, or enlarge its 'area'");
  }
}

}  // namespace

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

  for (std::uint32_t i = 0; i < world.scene.scenery.size() && problems.ok(); ++i) {
    place_scenery(world, i, problems);
  }
  for (const auto part :
       {Archetype::Part::object, Archetype::Part::walker, Archetype::Part::offstage}) {
    if (problems.ok()) place_archetypes(world, part, problems);
  }
  if (!problems.ok() || world.scene.steering != Steering::crowd) return problems;
  world.mesh = std::make_unique<NavMesh>(world.map, world.clearance);
  world.crowd = std::make_unique<Crowd>(*world.mesh, world.clearance);
  if (!world.mesh->rebuild(world.map.area())) {
    problems.error(world.scene.where, "the map is too intricate for a navigation mesh",
                   "set 'steering' to straight, or use fewer obstacles");
  }
  return problems;
}

Agent enter(World& world, std::uint32_t archetype, std::optional<Vec3> at) {
  const Archetype& kind = world.scene.archetypes[archetype];
  if (is_full(world, archetype) || (at && !world.map.area().contains(*at))) return {};
  if (!at) {
    at = find_room(world, kind.shape, kind.layout.area);
  } else if (kind.part == Archetype::Part::walker) {
    at = room_near(world, kind.shape, *at);
  } else if (kind.solid && !has_room(world, kind.shape.placed(*at))) {
    at.reset();
  }
  return at ? add_body(world, archetype, *at) : Agent{};
}

void leave(World& world, Agent agent) {
  Body* const body = world.find(agent);
  if (body == nullptr) return;
  world.runtime.despawn(agent);
  halt_tasks(world, *body);
  if (body->obstacle != none) {
    world.map.remove(body->obstacle);
    rebuild_mesh_around(world, footprint_of(world, *body));
  }
  --world.state.census[body->archetype].members;
  *body = {};
  world.state.motions[agent.index] = {};
}

}  // namespace wits::stage
