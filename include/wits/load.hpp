#pragma once

#include <string>

#include "wits/builder.hpp"
#include "wits/host.hpp"

namespace wits {

/// Adds a brain file to `builder`: Wits's YAML, or BehaviorTree.CPP's XML, by its extension.
/// What could be read is added even if there are errors, so that `build` can report the rest.
Diagnostics read_brain(const std::string& path, BrainBuilder& builder,
                       const ReadFile& read = read_file);

/// Reads and builds a brain: gives the brain, or every diagnostic at once.
Result<Brain> load_brain(const std::string& path, Actions actions = {},
                         const ReadFile& read = read_file);

}  // namespace wits
