#pragma once

// A body may carry one object, which then goes where it goes.

#include "stage/play/world.hpp"

namespace wits::stage {

/// False if the carrier's hands are full, or the object is gone, solid, held or out of reach.
bool pick_up(World& world, Body& carrier, Agent object, float reach);
/// False if it carries nothing, or the place is out of reach or off the map.
bool put_down(World& world, Body& carrier, Vec3 at, float reach);
/// Ends whatever hold the body has a part in. The object stays where it is.
void let_go(World& world, Body& body);
/// Moves a carried object to its carrier.
void follow_carrier(World& world, const Body& load);

}  // namespace wits::stage
