#pragma once

// What can be told of a scene from any runtime that plays it, such as a replay's.

#include "stage/play/stage.hpp"

namespace wits::stage {

/// The archetype that has this brain, or a copy or an earlier version of it; else `none`.
std::uint32_t archetype_with(const Scene& scene, const Brain& brain);

/// `seed` is for expressions that draw random numbers.
std::vector<MetricValue> measure(const Scene& scene, const Runtime& runtime, std::uint64_t seed,
                                 const Log& log);

}  // namespace wits::stage
