#pragma once

// Putting things on the stage and taking them off.

#include "stage/play/world.hpp"

namespace wits::stage {

/// Places the scenery, builds the navigation mesh and spawns everyone who is there at the start.
Diagnostics set_up(World& world);

/// Spawns one member of an archetype: at `at` (for a walker, the nearest room), or anywhere in its
/// area. Null if it is at its limit or there is no room. The mesh follows a solid object.
Agent enter(World& world, std::uint32_t archetype, std::optional<Vec3> at = {});

/// Despawns the agent if it still lives, and clears its body away.
void leave(World& world, Agent agent);

/// The ground that a body covers.
Footprint footprint_of(const World& world, const Body& body);

}  // namespace wits::stage
