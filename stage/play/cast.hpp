#pragma once

// Putting things on the stage and taking them off.

#include "stage/play/world.hpp"

namespace wits::stage {

/// Places the scenery, builds the navigation mesh and spawns everyone who is there at the start.
Diagnostics set_up(World& world);
/// Spawns those of one archetype who are there at the start.
void bring_on(World& world, std::uint32_t number, Diagnostics& problems);
/// Builds the navigation mesh, if the scene has one. See NavMesh::build.
void lay_mesh(World& world, std::span<const std::uint32_t> tile_order, Diagnostics& problems);

/// Spawns one member of an archetype: at `at` (for a walker, the nearest room), or else at one of
/// its sources or anywhere in its area. Null if it is at its limit or there is no room. The mesh
/// follows a solid object.
Agent enter(World& world, std::uint32_t archetype, std::optional<Vec3> at = {});

/// Whether no more of the archetype can enter.
bool is_full(const World& world, std::uint32_t archetype);
/// Spawns one at a place that has been checked. Walkers step out of a solid object's way.
Agent enter_at(World& world, std::uint32_t archetype, Vec3 at);

/// Moves the map's far edges outwards. The mesh follows.
void grow_map(World& world, Vec3 by);

/// Despawns the agent if it still lives, and clears its body away.
void leave(World& world, Agent agent);

/// The ground that a body covers.
Footprint footprint_of(const World& world, const Body& body);

}  // namespace wits::stage
