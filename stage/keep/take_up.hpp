#pragma once

#include "stage/keep/saved_stage.hpp"

namespace wits::stage {

/// Gives a world, whose runtime has its agents already, a saved stage's state. If the scene was
/// edited, kinds that are gone leave, new ones enter, and settings that were changed take effect.
Diagnostics take_up(World& world, SavedStage saved);

}  // namespace wits::stage
