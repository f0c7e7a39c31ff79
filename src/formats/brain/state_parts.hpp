#pragma once

#include "wits/node.hpp"

// The parts of a state machine's description, for those who write or draw it.
namespace wits::formats {

struct Transition {
  std::string to;
  std::string condition;  ///< Empty if it always holds.
  std::string on;         ///< Empty if it does not wait for the update to finish.
};

std::vector<const Node*> states_of(const Node& machine);
/// Those that stand directly in a state or a machine.
std::vector<Transition> transitions_of(const Node& parent);

}  // namespace wits::formats
