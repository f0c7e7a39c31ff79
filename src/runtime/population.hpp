#pragma once

#include "runtime/world.hpp"

namespace wits::detail {

/// Adds an empty column for a shared key, and gives its number.
std::uint32_t add_column(World& world, const KeyInfo& key);

/// Gives a brain the next run of indices now, though its agents are spawned later.
void reserve_indices(Engine& engine, const Program& program);

}  // namespace wits::detail
