// The sections that declare what a node can run: `actions` and `behaviors`.

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "formats/brain/reader.hpp"
#include "formats/brain/writer.hpp"

namespace wits::formats {
namespace {

constexpr std::array<std::string_view, 3> direction_names{"in", "out", "in_out"};
constexpr std::uint32_t any_number = ~0U;

/// `speed`, `speed: float`, `speed: 1.5` or `speed: {type: float, default: 1.5}`.
BehaviorParameter read_parameter(Reader& reader, const yaml::Entry& entry,
                                 const yaml::Names& fields) {
  BehaviorParameter parameter{text_of(entry.key)};
  const std::string what = "the parameter " + quote(entry.key.text);
  const yaml::Item* fallback = entry.value.is_empty() ? nullptr : &entry.value;
  if (entry.value.is_map()) {
    reader.fields(entry.value, fields, what);
    if (const yaml::Item* const type = entry.value.find("type"))
      parameter.type = reader.type(*type);
    fallback = entry.value.find("default");
  } else if (const std::optional<Type> type = parse_type(entry.value.text)) {
    parameter.type = type;
    fallback = nullptr;
  }
  if (fallback != nullptr) parameter.fallback = reader.expression(*fallback, what);
  return parameter;
}

Parameter read_action_parameter(Reader& reader, const yaml::Entry& entry) {
  const BehaviorParameter read =
      read_parameter(reader, entry, {"type", "default", "direction", "optional"});
  Parameter parameter(read.name.text, read.type.value_or(Kind::any));
  if (read.fallback) parameter.fallback = read.fallback->text;
  if (read.fallback && entry.value.is_scalar()) {
    // An action knows no keys, so a bare word here was meant as a type.
    const std::string& text = read.fallback->text;
    if (parse_number(text)) {
      parameter.type = Kind::float32;
    } else if (text == "true" || text == "false") {
      parameter.type = Kind::boolean;
    } else if (is_word(text) && !reader.type(entry.value)) {
      parameter = Parameter(entry.key.text, Kind::any).or_none();
    }
  }
  if (const yaml::Item* const way = entry.value.find("direction")) {
    const yaml::Names names(direction_names.begin(), direction_names.end());
    parameter.direction =
        static_cast<Direction>(reader.choice(*way, "'direction'", names).value_or(0));
  }
  if (const yaml::Item* const optional = entry.value.find("optional")) {
    parameter.optional = reader.boolean(*optional, "'optional'").value_or(true);
  }
  return parameter;
}

/// `children: 1`, or `children: {min: 1, max: 3}`.
std::pair<std::uint32_t, std::uint32_t> read_child_counts(Reader& reader, const yaml::Item& item) {
  const auto count = [&](const yaml::Item* given, std::uint32_t least, std::uint32_t otherwise) {
    if (given == nullptr) return otherwise;
    return static_cast<std::uint32_t>(
        reader.integer(*given, "the number of children", least, detail::many_children)
            .value_or(otherwise));
  };
  if (!item.is_map()) return {count(&item, 1, 1), count(&item, 1, any_number)};
  reader.fields(item, {"min", "max"}, "'children'");
  const std::uint32_t least = count(item.find("min"), 0, 1);
  return {least, count(item.find("max"), std::max(least, 1U), any_number)};
}

void read_action(Reader& reader, const yaml::Entry& entry) {
  const std::string& name = entry.key.text;
  const yaml::Item* const children = entry.value.find("children");
  const yaml::Item* listed = entry.value.find("parameters");
  if (children != nullptr || listed != nullptr) {
    reader.fields(entry.value, {"parameters", "children"}, "the action " + quote(name));
  } else {
    listed = &entry.value;
  }
  std::vector<Parameter> parameters;
  for (const auto& one : reader.declarations(listed ? *listed : yaml::Item(), "the parameters")) {
    parameters.push_back(read_action_parameter(reader, one));
  }
  const auto [least, most] = children ? read_child_counts(reader, *children) : std::pair(0U, 0U);
  reader.declared_actions.insert(name);
  Actions& actions = reader.builder.actions;
  if (detail::insides(actions).find(name) != nullptr) return;
  declare_absent_action(actions, name, std::move(parameters), least, most);
}

void read_actions(Reader& reader, const yaml::Item& item) {
  for (const auto& entry : reader.declarations(item, "'actions'")) read_action(reader, entry);
}

yaml::Item write_parameter(std::optional<Type> type, const std::string* fallback,
                           yaml::Fields more = {}) {
  if (type && fallback == nullptr && more.empty()) return yaml::scalar(to_string(*type));
  yaml::Fields fields;
  if (type) yaml::put(fields, "type", yaml::scalar(to_string(*type)));
  if (fallback != nullptr) yaml::put(fields, "default", yaml::scalar(*fallback));
  fields.insert(fields.end(), more.begin(), more.end());
  return yaml::map_of(std::move(fields));
}

yaml::Item write_action(const detail::Definition& action) {
  yaml::Fields parameters;
  for (const Parameter& parameter : action.parameters) {
    yaml::Fields more;
    if (parameter.direction != Direction::in) {
      const auto way = direction_names.at(static_cast<std::size_t>(parameter.direction));
      yaml::put(more, "direction", yaml::scalar(std::string(way)));
    }
    if (parameter.optional) yaml::put(more, "optional", yaml::scalar("true"));
    yaml::put(parameters,
              parameter.name.empty() ? join("argument", parameters.size() + 1) : parameter.name,
              write_parameter(parameter.type, parameter.fallback ? &*parameter.fallback : nullptr,
                              std::move(more)));
  }
  yaml::Item listed = yaml::map_of(std::move(parameters));
  if (action.max_children == 0 && !listed.find("parameters") && !listed.find("children"))
    return listed;
  yaml::Fields fields;
  if (!listed.entries().empty()) yaml::put(fields, "parameters", listed);
  if (action.max_children > 0) {
    yaml::Fields counts{{yaml::scalar("min"), yaml::scalar(join(action.min_children))}};
    if (action.max_children < detail::many_children) {
      yaml::put(counts, "max", yaml::scalar(join(action.max_children)));
    }
    yaml::put(fields, "children", yaml::map_of(std::move(counts)));
  }
  return yaml::map_of(std::move(fields));
}

yaml::Item write_actions(Writer& writer) {
  std::set<std::string> used;
  std::vector<const Node*> waiting;
  waiting.reserve(writer.builder.behaviors.size() + writer.builder.faculties.size());
  for (const auto& behavior : writer.builder.behaviors) waiting.push_back(&behavior.body);
  for (const Node& faculty : writer.builder.faculties) waiting.push_back(&faculty);
  while (!waiting.empty()) {
    const Node& node = *waiting.back();
    waiting.pop_back();
    if (node.kind == &detail::action_kind()) used.insert(node.target.text);
    // Nodes whose plans come from a solver or from the host list what those may run.
    for (const Argument& argument : node.arguments) {
      if (argument.name.text != "actions") continue;
      for (Text& name : detail::names_in(argument.value)) used.insert(std::move(name.text));
    }
    for (const Node& child : node.children) waiting.push_back(&child);
  }
  yaml::Fields fields;
  for (const std::string_view name : used) {
    if (const detail::Definition* const action =
            detail::insides(writer.builder.actions).find(name)) {
      fields.push_back({yaml::scalar(action->name), write_action(*action)});
    }
  }
  return section_of(std::move(fields));
}

void read_behaviors(Reader& reader, const yaml::Item& item) {
  std::vector<BehaviorDeclaration>& all = reader.builder.behaviors;
  std::set<std::string_view> own;
  for (const auto& [name, value] : reader.entries(item, "'behaviors'")) own.insert(name.text);
  // A file's own behaviour replaces an included one.
  all.erase(std::remove_if(all.begin() + std::min(reader.first_included, all.size()), all.end(),
                           [&](const auto& included) { return own.contains(included.name.text); }),
            all.end());
  std::size_t next = all.size();
  for (const auto& [name, value] : item.entries()) {
    BehaviorDeclaration& behavior = all.emplace_back(BehaviorDeclaration{text_of(name)});
    const yaml::Item* const parameters = value.find("parameters");
    if (parameters == nullptr) continue;
    for (const yaml::Entry& entry : reader.declarations(*parameters, "'parameters'")) {
      behavior.parameters.push_back(read_parameter(reader, entry, {"type", "default"}));
    }
  }
  reader.learn_behaviors();
  for (const auto& [name, value] : item.entries()) {
    all[next++].body = reader.node(value.is_map() ? without(value, "parameters") : value);
  }
}

yaml::Item write_behaviors(Writer& writer) {
  yaml::Fields behaviors;
  for (const BehaviorDeclaration& behavior : writer.builder.behaviors) {
    yaml::Fields parameters;
    for (const auto& [name, type, fallback] : behavior.parameters) {
      yaml::put(parameters, name.text, write_parameter(type, fallback ? &fallback->text : nullptr));
    }
    yaml::Item body = parameters.empty()
                          ? writer.node(behavior.body)
                          : yaml::map_of({{yaml::scalar("parameters"), yaml::map_of(parameters)},
                                          {yaml::scalar("do"), writer.body(behavior.body)}});
    behaviors.push_back({yaml::scalar(behavior.name.text), std::move(body)});
  }
  return section_of(std::move(behaviors));
}

}  // namespace

void add_action_syntax(Syntax& syntax) {
  syntax.sections.push_back({"actions", read_actions, write_actions});
}

void add_behavior_syntax(Syntax& syntax) {
  syntax.sections.push_back({"behaviors", read_behaviors, write_behaviors});
}

}  // namespace wits::formats
