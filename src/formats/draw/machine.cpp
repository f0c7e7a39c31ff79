#include <map>

#include "core/text.hpp"
#include "formats/brain/state_parts.hpp"
#include "formats/draw/drawing.hpp"
#include "runtime/node_kind.hpp"

namespace wits::formats {
namespace {

constexpr Colors state_colors{"#ccfbf1", "#0f857a"};
constexpr Colors machine_colors{"#f4fffd", "#99d5cd"};
constexpr Colors ending_colors{"#ffffff", "#0f857a"};
constexpr std::string_view arrow = R"(arrowhead=normal color="#0f857a" fontcolor="#0b5f57")";

using StateIds = std::map<std::string, Drawing::Id>;

/// A simple behaviour stands in its state's box; any other hangs from its row.
Drawing::Id paint_state(Drawing& drawing, const Node& state) {
  std::vector<Row> rows;
  for (const Node& part : state.children) {
    if (part.children.empty()) continue;
    const Node& behavior = part.children.front();
    rows.push_back(behavior.children.empty() ? Row{.text = Drawing::summary(behavior)}
                                             : Drawing::branch_to(behavior));
    rows.back().label = part.kind->name;
  }
  return drawing.box(state.target.text, rows, state_colors);
}

void paint_transitions(Drawing& drawing, const Drawing::Id& from,
                       const std::vector<Transition>& transitions, StateIds& ids) {
  for (const auto& [to, condition, on] : transitions) {
    // `success` and `failure` are declared nowhere.
    if (!ids.contains(to)) ids[to] = drawing.box(to, {}, ending_colors);
    const std::string label =
        join(on.empty() ? "" : "on ", on, condition.empty() ? "" : " if ", condition);
    drawing.edge(from, ids[to], label, arrow);
  }
}

}  // namespace

Drawing::Id paint_machine(Drawing& drawing, const Node& machine) {
  drawing.open_panel(machine.name, machine_colors);
  Drawing::Id start = drawing.box("states", {}, ending_colors);
  StateIds ids;
  const std::vector<const Node*> states = states_of(machine);
  for (const Node* state : states) ids[state->target.text] = paint_state(drawing, *state);
  if (!states.empty()) drawing.edge(start, ids[states.front()->target.text], "start", arrow);
  for (const Node* state : states) {
    paint_transitions(drawing, ids[state->target.text], transitions_of(*state), ids);
  }
  if (const std::vector<Transition> shared = transitions_of(machine); !shared.empty()) {
    paint_transitions(drawing, drawing.box("any state", {}, ending_colors), shared, ids);
  }
  drawing.close_panel();
  return start;
}

}  // namespace wits::formats
