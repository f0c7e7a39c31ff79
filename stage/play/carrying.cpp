#include "stage/play/carrying.hpp"

#include "stage/play/cast.hpp"

namespace wits::stage {
namespace {

void move_load(World& world, const Body& load, Vec3 to) {
  Motion& motion = world.state.motions[load.agent.index];
  if (motion.position == to) return;
  motion.position = to;
  world.outbox.places.push_back({load.agent, to, motion.facing});
}

/// Tells the object's brain too, if it has a key for that.
void set_carrier(World& world, Body& load, Agent carrier) {
  load.carrier = carrier;
  if (const auto key = world.archetype_of(load).brain->key<Agent>("carrier")) {
    world.runtime.set(load.agent, key, carrier);
  }
}

bool is_in_reach(const World& world, const Body& body, float away, float reach) {
  return away - world.archetype_of(body).shape.radius <= reach;
}

}  // namespace

bool pick_up(World& world, Body& carrier, Agent object, float reach) {
  Body* const load = world.find(object);
  if (load == nullptr || load == &carrier || carrier.load || load->carrier) return false;
  const Archetype& kind = world.archetype_of(*load);
  if (kind.part != Archetype::Part::object || kind.solid) return false;
  const Vec3 here = world.state.motions[carrier.agent.index].position;
  if (!is_in_reach(world, carrier, footprint_of(world, *load).distance_to(here), reach)) {
    return false;
  }
  carrier.load = object;
  set_carrier(world, *load, carrier.agent);
  world.state.motions[object.index].due = world.state.tick;
  return true;
}

bool put_down(World& world, Body& carrier, Vec3 at, float reach) {
  Body* const load = world.find(carrier.load);
  const Vec3 here = world.state.motions[carrier.agent.index].position;
  const Vec3 size = world.map.area().high;
  const bool on_map = at.x >= 0 && at.z >= 0 && at.x <= size.x && at.z <= size.z;
  if (load == nullptr || !on_map || !is_in_reach(world, carrier, distance(here, at), reach)) {
    return false;
  }
  move_load(world, *load, at);
  carrier.load = {};
  set_carrier(world, *load, {});
  return true;
}

void let_go(World& world, Body& body) {
  if (Body* const load = world.find(body.load)) set_carrier(world, *load, {});
  if (Body* const carrier = world.find(body.carrier)) carrier->load = {};
  body.load = body.carrier = {};
}

void follow_carrier(World& world, const Body& load) {
  if (world.find(load.carrier) == nullptr) return;
  move_load(world, load, world.state.motions[load.carrier.index].position);
  world.state.motions[load.agent.index].due = world.state.tick + 1;
}

}  // namespace wits::stage
