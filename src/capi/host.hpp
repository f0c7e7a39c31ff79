#pragma once

#include "capi/objects.hpp"

namespace wits::capi {

/// Makes the object's runtime, on the host's tasks, allocator, log and line of sight.
void make_runtime(Instance& wits, const wits_runtime_desc& desc, RuntimeObject& object);

}  // namespace wits::capi
