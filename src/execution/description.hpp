#pragma once

// What AJAN's routes tell of an agent, in AJAN's words, as N-Quads.

#include "wits/execution.hpp"

namespace wits::execution {

/// The agent, its beliefs and its behaviours.
Answer<std::string> describe(const Execution& all, std::string_view agent);
/// A behaviour's nodes and their states. `detail` adds their requests.
Answer<std::string> describe(const Execution& all, std::string_view agent,
                             std::string_view behavior, bool detail);

}  // namespace wits::execution
