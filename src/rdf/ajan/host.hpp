#pragma once

// How the host commands an agent whose root is an `ajan_agent`, between steps. All of it is writes
// of keys, so a recording has it.

#include "rdf/ajan/roster.hpp"

namespace wits::ajan {

/// `commands` is a mask of Command.
Error command(Runtime& runtime, Agent agent, int commands);
/// Error::out_of_range if too much waits already.
Error fire(Runtime& runtime, Agent agent, std::string_view event, const rdf::Store& graph);
/// Error::stale_ticket unless an asynchronous action waits under this id.
Error complete_action(Runtime& runtime, Agent agent, std::string_view id, const rdf::Store& result);

// These two are for an agent that lives.
State state_of(const Runtime& runtime, Agent agent);
State state_of(const Runtime& runtime, Agent agent, const Duty& duty);

}  // namespace wits::ajan
