#pragma once

#include "recording/reel/format.hpp"
#include "wits/recording.hpp"

namespace wits::detail {

// Neither of these fills in the tick.

/// Compares the step that just ended with its recorded checks. `acts` is room for the work.
std::optional<Difference> compare_step(const Engine& engine, ArchiveReader& checks,
                                       std::vector<Act>& acts);
/// Names the first difference of two worlds with the same brains, whose hashes differ.
Difference compare_worlds(const World& replayed, const World& recorded);

}  // namespace wits::detail
