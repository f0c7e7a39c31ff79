#pragma once

#include "wits/node.hpp"

/// State machines. A machine is a behaviour, and any behaviour can stand inside its states.
namespace wits::states {

/// Starts in the first state. Transitions among `parts` lead out of every state.
Node machine(std::vector<Node> parts);
/// `parts` are at most one each of `enter`, `update` and `exit`, and any number of transitions.
Node state(Text name, std::vector<Node> parts);

/// Runs to its end when the state is entered.
Node enter(Node behavior);
/// Runs after `enter`, and again on the next tick whenever it finishes.
Node update(Node behavior);
/// Runs to its end when the state is left. If the machine is halted, it gets one tick.
Node exit(Node behavior);

/// Leads to `state` as soon as the condition holds; the first that applies is taken. The states
/// `success` and `failure` end the machine. With the argument `on` (`success`, `failure` or
/// `done`), it is looked at only when the state's update finishes that way.
Node transition(Text state, Text condition = true);

}  // namespace wits::states
