#pragma once

#include "capi/objects.hpp"

namespace wits::capi {

/// Adds what the descriptor says in code. Unknown kinds of node are diagnostics; null pointers and
/// the like are refusals.
Diagnostics describe(const wits_brain_desc& desc, BrainBuilder& builder);

}  // namespace wits::capi
