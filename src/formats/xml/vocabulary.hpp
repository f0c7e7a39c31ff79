#pragma once

// BehaviorTree.CPP's built-in nodes in terms of Wits's, for both the reader and the writer.

#include <optional>

#include "runtime/node_kind.hpp"

namespace wits::xml {

/// How an attribute's text relates to the expression of its argument.
enum class Spelling : std::uint8_t {
  script,        ///< They are the same.
  value,         ///< `{key}`, or a literal that is a number or a truth value if it reads as one.
  text,          ///< `{key}`, or a literal text.
  entry,         ///< A key, with or without braces.
  name,          ///< The same, but written without them.
  status,        ///< `SUCCESS` for `success`.
  milliseconds,  ///< A `value` for a duration.
  time_limit,    ///< The same, where 0 means none.
};

struct Port {
  std::string_view attribute;
  std::string_view parameter;
  Spelling spelling = Spelling::value;
  bool required = false;
};

struct BuiltIn {
  std::string_view id;
  std::string_view kind;
  std::uint32_t min_children = 0;
  std::uint32_t max_children = 0;
  std::vector<Port> ports;
  /// An argument that the ID implies, as `LoopInt` does `type: int`.
  std::string_view implied_parameter;
  std::string_view implied_value;
};

/// Whether an element names its node by `ID`, as `<Action ID="Open"/>` does.
constexpr bool is_category(std::string_view tag) {
  return tag == "Action" || tag == "Condition" || tag == "Control" || tag == "Decorator";
}
constexpr bool is_subtree_tag(std::string_view tag) {
  return tag == "SubTree" || tag == "SubTreePlus";
}

/// Format 4's nodes.
std::span<const BuiltIn> built_ins();
/// Also by a name of format 3. Null if there is none.
const BuiltIn* find_built_in(std::string_view id);
/// Also by a name of format 3. Null if there is none.
const Port* find_port(std::span<const Port> ports, std::string_view attribute);
/// The attributes that any node may have, as the arguments of the kind `conditions`.
std::span<const Port> condition_ports();

/// The key in `{key}`, where `{=}` is the key named like the port; nothing for a literal.
std::optional<std::string_view> key_in(std::string_view attribute, std::string_view port);
/// The expression for an attribute's text.
std::string read_port(Spelling spelling, std::string_view attribute, std::string_view port);
/// The attribute's text for an expression; nothing if no attribute can say it.
std::optional<std::string> write_port(Spelling spelling, const std::string& expression);
/// The expression for what a subtree's entry is given: `{key}`, a number or a text.
std::string read_entry(std::string_view attribute, std::string_view port);

}  // namespace wits::xml
