#pragma once

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "runtime/node_kind.hpp"
#include "support/documents.hpp"
#include "wits/load.hpp"

namespace wits::test {

/// A description on one line: `kind target "label"(arguments)[children]`. An argument for the first
/// parameter shows no name, however it was given.
inline std::string outline(const Node& node, const Actions& actions) {
  std::string text = join(node.kind->name, node.target.text.empty() ? "" : " ", node.target.text);
  if (!node.name.empty()) text += join(" \"", node.name, "\"");
  const auto* const action = node.kind == &detail::action_kind()
                                 ? detail::insides(actions).find(node.target.text)
                                 : nullptr;
  const std::vector<Parameter>& parameters =
      action != nullptr ? action->parameters : node.kind->parameters;
  for (std::size_t i = 0; i < node.arguments.size(); ++i) {
    std::string name = node.arguments[i].name.text;
    if (name.empty() && i < parameters.size()) name = parameters[i].name;
    if (!parameters.empty() && name == parameters[0].name) name.clear();
    text += join("(", name, name.empty() ? "" : "=", node.arguments[i].value.text, ")");
  }
  for (const Node& child : node.children) text += join("[", outline(child, actions), "]");
  return text;
}

/// Reads a file that must have no problems of form.
inline BrainBuilder described(const std::string& yaml, Actions actions = {}) {
  BrainBuilder builder(std::move(actions));
  EXPECT_EQ(to_string(read_brain("b.yaml", builder, reader_of({{"b.yaml", yaml}}))), "") << yaml;
  return builder;
}

}  // namespace wits::test
