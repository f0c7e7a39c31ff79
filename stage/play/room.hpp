#pragma once

// Finding room on the map for something new.

#include "stage/play/world.hpp"

namespace wits::stage {

/// Whether no obstacle is in the way.
bool has_room(const World& world, const Footprint& shape);
std::optional<Vec3> find_room(World& world, const Footprint& shape, const Area& area);
/// The point itself if there is room, else one near it.
std::optional<Vec3> room_near(World& world, const Footprint& shape, Vec3 point);

/// Where `enter` puts one of this kind.
std::optional<Vec3> find_place(World& world, const Archetype& kind, std::optional<Vec3> at);
/// The same, but an object must lie wholly on the map and overlap no obstacle and no other object.
std::optional<Vec3> find_free_ground(World& world, std::uint32_t archetype, std::optional<Vec3> at);

/// Walkers near a new solid stop until they next choose their way, and those under it step out.
void make_way(World& world, const Footprint& solid);

}  // namespace wits::stage
