#pragma once

#include <cstdio>
#include <cstdlib>

#include "wits/load.hpp"
#include "wits/runtime.hpp"

namespace wits::bench::utility {

/// Loads a brain file that has this text.
inline Brain brain_of(const std::string& text, Actions actions = {}) {
  Result<Brain> brain = load_brain("bench.brain.yaml", std::move(actions),
                                   [&](const std::string&) { return Result(text); });
  if (brain) return *brain;
  std::fputs(to_string(brain.diagnostics()).c_str(), stderr);
  std::abort();
}

}  // namespace wits::bench::utility
