#include "formats/brain/writer.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace wits::formats {
namespace {

bool has_field(const yaml::Fields& fields, std::string_view key) {
  return std::any_of(fields.begin(), fields.end(),
                     [&](const yaml::Entry& field) { return field.key.text == key; });
}

/// Whether a node is its name and nothing more.
bool is_bare(const yaml::Fields& node) {
  return node.size() == 1 && node[0].value.is_map() && node[0].value.entries().empty();
}

bool all_named(const yaml::Fields& arguments) { return !has_field(arguments, ""); }

/// Whether the kind's name would be read as an action or a behaviour.
bool is_hidden(const detail::NodeKind& kind, const BrainBuilder& builder) {
  if (is_reserved(kind.name)) return false;
  const detail::Definition* const offered = detail::insides(builder.actions).find(kind.name);
  return (offered != nullptr && offered->form != detail::Definition::Form::function) ||
         std::ranges::any_of(builder.behaviors, [&](const BehaviorDeclaration& behavior) {
           return behavior.name.text == kind.name;
         });
}

}  // namespace

Result<std::string> write_yaml_brain(const BrainBuilder& builder) {
  Writer writer(builder);
  yaml::Fields sections;
  yaml::put(sections, "wits", yaml::scalar("1"));
  for (const Section& section : brain_syntax().sections) {
    yaml::Item value = section.write != nullptr ? section.write(writer) : yaml::Item();
    if (!value.is_empty()) yaml::put(sections, std::string(section.key), std::move(value));
  }
  if (!writer.problems.ok()) return writer.problems;
  std::string text = yaml::emit(yaml::map_of(std::move(sections)));
  // A brain from elsewhere may be past YAML's limits.
  if (!yaml::parse(text, "the brain as YAML", writer.problems)) return writer.problems;
  return text;
}

yaml::Item section_of(yaml::Fields fields) {
  return fields.empty() ? yaml::Item() : yaml::map_of(std::move(fields));
}

yaml::Item Writer::node(const Node& node) {
  yaml::Fields all = fields(node);
  return is_bare(all) ? all[0].key : yaml::map_of(std::move(all));
}

yaml::Item Writer::nodes(std::span<const Node> nodes) {
  std::vector<yaml::Item> items;
  for (const Node& one : nodes) items.push_back(node(one));
  return yaml::list_of(std::move(items));
}

yaml::Item Writer::body(const Node& node) {
  const bool plain = node.kind == syntax_.kind("sequence") && node.name.empty() &&
                     node.arguments.empty() && node.children.size() > 1;
  return plain ? nodes(node.children) : this->node(node);
}

std::span<const Parameter> Writer::parameters_of(const Node& node) const {
  if (node.kind != &detail::action_kind()) return node.kind->parameters;
  const detail::Definition* const offered = detail::insides(builder.actions).find(node.target.text);
  return offered != nullptr ? offered->parameters : std::span<const Parameter>();
}

yaml::Fields Writer::arguments(const Node& node) const {
  const std::span<const Parameter> parameters = parameters_of(node);
  yaml::Fields all;
  std::size_t position = 0;
  for (const Argument& argument : node.arguments) {
    std::string name = argument.name.text;
    if (name.empty() && position < parameters.size()) name = parameters[position++].name;
    all.push_back({yaml::scalar(std::move(name)), yaml::scalar(argument.value.text)});
  }
  return all;
}

yaml::Fields Writer::fields(const Node& node) {
  if (node.kind == nullptr || syntax_.kind(node.kind->name) != node.kind) {
    problems.error(node.where, join(node.kind != nullptr ? quote(node.kind->name) : "an empty node",
                                    " has no equivalent in YAML here"));
    return {};
  }
  if (is_hidden(*node.kind, builder)) {
    problems.error(node.where,
                   join("in YAML, ", quote(node.kind->name), " would mean the brain's own"),
                   "rename that action or behaviour");
    return {};
  }
  if (depth_ > yaml::max_depth) {
    problems.error(node.where, join("nesting is deeper than YAML's limit of ", yaml::max_depth));
    return {};
  }
  ++depth_;
  yaml::Fields all;
  const detail::Definition* const offered = detail::insides(builder.actions).find(node.target.text);
  if (const SpecialNode* const special = syntax_.special(node.kind)) {
    all = special->write(*this, node);
  } else if (std::optional<yaml::Fields> modified = as_modifier(node)) {
    all = std::move(*modified);
  } else if (!names_target(node.kind)) {
    all = in_short(node, std::string(node.kind->name), node.kind->max_children);
  } else if (node.kind == &detail::action_kind() && offered != nullptr &&
             syntax_.kind(offered->name) == nullptr && !syntax_.is_common_field(offered->name) &&
             offered->name != "parameters") {
    all = in_short(node, offered->name, offered->max_children);
  } else {
    all = spelt_out(node);
  }
  if (!node.name.empty()) all.insert(all.begin(), {yaml::scalar("name"), yaml::scalar(node.name)});
  --depth_;
  return all;
}

std::optional<yaml::Fields> Writer::as_modifier(const Node& node) {
  const auto modifier = std::find_if(syntax_.modifiers.begin(), syntax_.modifiers.end(),
                                     [&](const Modifier& m) { return m.wrapper == node.kind; });
  if (modifier == syntax_.modifiers.end() || !node.name.empty() || node.children.size() != 1 ||
      (modifier->write == nullptr && node.arguments.size() != 1)) {
    return std::nullopt;
  }
  yaml::Fields inner = fields(node.children.front());
  if (inner.size() == 1) {
    // `{if: x, do: eat}` and `{if: x, do: [a, b]}` read better than the same with `eat` and
    // `sequence` as keys.
    const bool list = inner[0].key.text == "sequence" && inner[0].value.items().size() > 1;
    if (list || is_bare(inner))
      inner = {{yaml::scalar("do"), list ? inner[0].value : inner[0].key}};
  }
  // Modifiers of one map always nest in the same order.
  if (std::any_of(modifier, syntax_.modifiers.end(),
                  [&](const Modifier& outer) { return has_field(inner, outer.key); })) {
    inner = {{yaml::scalar("do"), yaml::map_of(std::move(inner))}};
  }
  inner.insert(inner.begin(),
               {yaml::scalar(std::string(modifier->key)),
                modifier->write != nullptr ? modifier->write(*this, node)
                                           : yaml::scalar(node.arguments.front().value.text)});
  return inner;
}

yaml::Fields Writer::spelt_out(const Node& node) {
  yaml::Fields all;
  yaml::put(all, std::string(node.kind->name), yaml::scalar(node.target.text));
  yaml::Fields given = arguments(node);
  if (!all_named(given)) {
    std::vector<yaml::Item> in_order;
    for (yaml::Entry& argument : given) {
      if (argument.key.text.empty()) {
        in_order.push_back(std::move(argument.value));
      } else {
        all.push_back(std::move(argument));
      }
    }
    yaml::put(all, "with", yaml::list_of(std::move(in_order)));
  } else if (!given.empty()) {
    yaml::put(all, "with", yaml::map_of(std::move(given)));
  }
  if (!node.children.empty()) yaml::put(all, "do", nodes(node.children));
  return all;
}

yaml::Fields Writer::in_short(const Node& node, std::string head, std::uint32_t max_children) {
  yaml::Fields given = arguments(node);
  if ((!all_named(given) || has_field(given, "do")) && names_target(node.kind))
    return spelt_out(node);
  const std::span<const Parameter> parameters = parameters_of(node);
  yaml::Item children;
  if (!node.children.empty()) {
    children = max_children == 1 && node.children.size() == 1 ? body(node.children.front())
                                                              : nodes(node.children);
  }
  yaml::Fields all;
  if (given.empty() && !children.is_empty() && max_children > 0 &&
      (parameters.empty() || children.is_list())) {
    yaml::put(all, std::move(head), std::move(children));
    return all;
  }
  const bool only_first =
      given.size() == 1 && !parameters.empty() && given[0].key.text == parameters[0].name;
  yaml::put(all, std::move(head), only_first ? given[0].value : yaml::map_of(given));
  if (!children.is_empty()) yaml::put(all, "do", std::move(children));
  return all;
}

}  // namespace wits::formats
