#include "stage/play/room.hpp"

#include "stage/play/cast.hpp"

namespace wits::stage {
namespace {

constexpr int placing_tries = 200;

/// Somewhere on a random member of a random one of the archetype's sources.
std::optional<Vec3> place_of_a_source(World& world, const Archetype& archetype) {
  std::size_t total = 0;
  for (const std::uint32_t kind : archetype.sources) total += world.sources[kind].size();
  auto drawn =
      static_cast<std::size_t>(double{world.state.dice.roll()} * static_cast<double>(total));
  for (const std::uint32_t kind : archetype.sources) {
    const std::vector<Agent>& members = world.sources[kind];
    if (drawn < members.size()) {
      const Area ground = footprint_of(world, *world.find(members[drawn])).bounds();
      return room_near(world, archetype.shape, world.state.dice.point_in(ground));
    }
    drawn -= members.size();
  }
  return std::nullopt;
}

bool is_free_ground(const World& world, const Footprint& ground) {
  const Area bounds = ground.bounds();
  const auto blocks = [&](std::uint32_t obstacle) {
    return world.map.obstacles()[obstacle].footprint.overlaps(ground);
  };
  const auto stands_there = [&](const Body& body) {
    return body.agent && world.archetype_of(body).part == Archetype::Part::object &&
           footprint_of(world, body).overlaps(ground);
  };
  return world.map.area().contains(bounds.low) && world.map.area().contains(bounds.high) &&
         std::ranges::none_of(world.map.within(bounds), blocks) &&
         std::ranges::none_of(world.state.bodies, stands_there);
}

}  // namespace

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

std::optional<Vec3> room_near(World& world, const Footprint& shape, Vec3 point) {
  if (has_room(world, shape.placed(point))) return point;
  for (const float radii : {2.0F, 8.0F, 32.0F}) {
    const auto found = find_room(world, shape, Area::around(point, radii * shape.radius));
    if (found) return found;
  }
  return std::nullopt;
}

std::optional<Vec3> find_place(World& world, const Archetype& kind, std::optional<Vec3> at) {
  if (!at && !kind.sources.empty()) return place_of_a_source(world, kind);
  if (!at) return find_room(world, kind.shape, kind.layout.area);
  if (!world.map.area().contains(*at)) return std::nullopt;
  if (kind.part == Archetype::Part::walker) return room_near(world, kind.shape, *at);
  return !kind.solid || has_room(world, kind.shape.placed(*at)) ? at : std::nullopt;
}

std::optional<Vec3> find_free_ground(World& world, std::uint32_t archetype,
                                     std::optional<Vec3> at) {
  const Archetype& kind = world.scene.archetypes[archetype];
  if (kind.part == Archetype::Part::walker) return find_place(world, kind, at);
  for (int tries = at ? 1 : placing_tries; tries > 0; --tries) {
    const Vec3 point = at ? *at : world.state.dice.point_in(kind.layout.area);
    if (is_free_ground(world, kind.shape.placed(point))) return point;
  }
  return std::nullopt;
}

void make_way(World& world, const Footprint& solid) {
  State& state = world.state;
  for (std::uint32_t i = 0; i < state.motions.size(); ++i) {
    Motion& motion = state.motions[i];
    const float reach = world.clearance + length(motion.velocity) * stride_seconds;
    if (solid.distance_to(motion.position) >= reach || !state.bodies[i].agent) continue;
    const Archetype& archetype = world.archetype_of(state.bodies[i]);
    if (archetype.part != Archetype::Part::walker) continue;
    motion.velocity = {};
    const Vec3 here = motion.position;
    if (solid.distance_to(here) >= archetype.shape.radius) continue;
    const Vec3 way = here == solid.center ? motion.facing : here - solid.center;
    const Vec3 outside = solid.center + normalize(way) * length(solid.bounds().size());
    motion.position =
        room_near(world, archetype.shape, solid.beside(outside, 1.5F * world.clearance))
            .value_or(here);
    world.runtime.place(state.bodies[i].agent, motion.position, motion.facing);
  }
}

}  // namespace wits::stage
