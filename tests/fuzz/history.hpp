#pragma once

// The small game whose saves and recordings are fuzzed.

#include "fuzz/target.hpp"
#include "wits/runtime.hpp"

namespace wits::fuzz {

const Brain& history_brain(bool patched);
Runtime history_runtime();
void play_history(Runtime& runtime, int steps);

}  // namespace wits::fuzz
