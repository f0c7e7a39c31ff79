// State machines: `states`, with the `transitions` beside it that lead out of every state.

#include "core/text.hpp"
#include "formats/brain/reader.hpp"
#include "formats/brain/state_parts.hpp"
#include "formats/brain/writer.hpp"
#include "tree/kinds.hpp"
#include "wits/states.hpp"

namespace wits::formats {
namespace {

void read_transitions(Reader& reader, const yaml::Item* list, Node& parent) {
  if (list == nullptr) return;
  for (const yaml::Item& item : Reader::one_or_many(*list)) {
    if (!reader.fields(item, {"to", "if", "on"}, "a transition")) continue;
    const yaml::Item* const to = reader.required(item, "to", "a transition");
    if (to == nullptr || !reader.text(*to, "'to'")) continue;
    const yaml::Item* const test = item.find("if");
    const auto condition = test != nullptr ? reader.expression(*test, "'if'") : std::nullopt;
    Node transition =
        states::transition(text_of(*to), condition.value_or(Text("true", item.where)));
    transition.where = item.where;
    if (const yaml::Entry* const on = item.entry("on")) {
      reader.argument(text_of(on->key), on->value, transition);
    }
    parent.children.push_back(std::move(transition));
  }
}

Node read_state(Reader& reader, const yaml::Entry& entry) {
  Node state = states::state(text_of(entry.key), {});
  state.where = entry.key.where;
  reader.fields(entry.value, {"enter", "update", "exit", "transitions"},
                "the state " + quote(entry.key.text));
  for (const char* const phase : {"enter", "update", "exit"}) {
    if (const yaml::Entry* const given = entry.value.entry(phase)) {
      Node part{.kind = tree::find_kind(phase), .where = given->key.where};
      part.children.push_back(reader.node(given->value));
      state.children.push_back(std::move(part));
    }
  }
  read_transitions(reader, entry.value.find("transitions"), state);
  return state;
}

void read_machine(Reader& reader, const yaml::Item& value, const yaml::Item& map, Node& machine) {
  if (value.entries().empty()) {
    reader.expected(value, "'states'", "a map of states", "write, say, {idle: {update: wander}}");
    return;
  }
  for (const yaml::Entry& entry : value.entries())
    machine.children.push_back(read_state(reader, entry));
  read_transitions(reader, map.find("transitions"), machine);
}

void write_transitions(const Node& parent, yaml::Fields& into) {
  std::vector<yaml::Item> transitions;
  for (const auto& [to, condition, on] : transitions_of(parent)) {
    yaml::Fields fields{{yaml::scalar("to"), yaml::scalar(to)}};
    if (!on.empty()) yaml::put(fields, "on", yaml::scalar(on));
    if (!condition.empty()) yaml::put(fields, "if", yaml::scalar(condition));
    transitions.push_back(yaml::map_of(std::move(fields)));
  }
  if (!transitions.empty()) yaml::put(into, "transitions", yaml::list_of(std::move(transitions)));
}

yaml::Fields write_machine(Writer& writer, const Node& machine) {
  yaml::Fields all_states;
  for (const Node* state : states_of(machine)) {
    yaml::Fields parts;
    for (const Node& part : state->children) {
      if (part.children.empty()) continue;
      yaml::put(parts, std::string(part.kind->name), writer.body(part.children.front()));
    }
    write_transitions(*state, parts);
    yaml::put(all_states, state->target.text, yaml::map_of(std::move(parts)));
  }
  yaml::Fields fields{{yaml::scalar("states"), yaml::map_of(std::move(all_states))}};
  write_transitions(machine, fields);
  return fields;
}

}  // namespace

void add_state_syntax(Syntax& syntax) {
  const detail::NodeKind* const machine = tree::find_kind("states");
  syntax.kinds.push_back(machine);
  syntax.specials.push_back({machine, {"transitions"}, read_machine, write_machine});
}

}  // namespace wits::formats
