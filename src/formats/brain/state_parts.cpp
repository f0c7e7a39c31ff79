#include "formats/brain/state_parts.hpp"

#include "tree/kinds.hpp"

namespace wits::formats {

std::vector<const Node*> states_of(const Node& machine) {
  std::vector<const Node*> states;
  for (const Node& part : machine.children) {
    if (part.kind == tree::find_kind("state")) states.push_back(&part);
  }
  return states;
}

std::vector<Transition> transitions_of(const Node& parent) {
  std::vector<Transition> transitions;
  for (const Node& part : parent.children) {
    if (part.kind != tree::find_kind("transition")) continue;
    Transition transition;
    std::size_t position = 0;
    for (const auto& [name, value] : part.arguments) {
      if (name.text.empty() ? position++ == 0 : name.text == "to") {
        transition.to = value.text;
      } else if (name.text == "on" || (name.text.empty() && position == 3)) {
        transition.on = value.text;
      } else if (value.text != "true") {
        transition.condition = value.text;
      }
    }
    transitions.push_back(std::move(transition));
  }
  return transitions;
}

}  // namespace wits::formats
