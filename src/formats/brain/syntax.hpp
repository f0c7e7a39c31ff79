#pragma once

#include "formats/yaml/emit.hpp"
#include "runtime/node_kind.hpp"

namespace wits::formats {

class Reader;
class Writer;

/// A key at the top of a brain file.
struct Section {
  std::string_view key;
  void (*read)(Reader&, const yaml::Item&);
  /// Gives an empty value to leave the section out. Null if it is never written.
  yaml::Item (*write)(Writer&) = nullptr;
};

/// A field that any node may have, which wraps it in another: `if: x` makes a `guard`.
struct Modifier {
  std::string_view key;
  const detail::NodeKind* wrapper;
  const detail::NodeKind* parent = nullptr;  ///< The only kind that the wrapper may stand in.
  /// Both null if the field is the wrapper's one argument.
  void (*read)(Reader&, const yaml::Item&, Node& wrapper) = nullptr;
  yaml::Item (*write)(Writer&, const Node& wrapper) = nullptr;
};

/// A kind of node with a syntax of its own.
struct SpecialNode {
  const detail::NodeKind* kind;
  /// Keys that may stand beside the kind's name in the node's map.
  std::vector<std::string_view> fields;
  /// `value` is what follows the kind's name, and `map` the whole node.
  void (*read)(Reader&, const yaml::Item& value, const yaml::Item& map, Node& node);
  yaml::Fields (*write)(Writer&, const Node&);
};

/// Everything that brain YAML can say. A technique adds its part in a file of its own, through one
/// function that `brain_syntax` calls. Most kinds of node need only be listed in `kinds`.
struct Syntax {
  [[nodiscard]] const detail::NodeKind* kind(std::string_view name) const;
  [[nodiscard]] const SpecialNode* special(const detail::NodeKind* of) const;
  /// Whether a node's map gives this key a meaning of its own: `do`, `with`, `name` or a modifier.
  [[nodiscard]] bool is_common_field(std::string_view key) const;

  std::vector<Section> sections;  ///< In the order in which they are read and written.
  std::vector<const detail::NodeKind*> kinds;
  std::vector<const detail::NodeKind*> senses;
  std::vector<Modifier> modifiers;  ///< Innermost first.
  std::vector<SpecialNode> specials;
  /// Each is told of every node that is read, to declare what its kind needs.
  std::vector<void (*)(Reader&, const Node&)> after_node;
};

const Syntax& brain_syntax();

/// Whether the name means a built-in node even in a brain with an action or a behaviour of that
/// name. Every other kind yields, so adding one changes no stored brain.
bool is_reserved(std::string_view name);

/// `action`, `use` and `subtree`, whose value is the name of what they run.
bool names_target(const detail::NodeKind* kind);

void add_heading_syntax(Syntax& syntax);
void add_action_syntax(Syntax& syntax);
void add_include_syntax(Syntax& syntax);
void add_memory_syntax(Syntax& syntax);
void add_sense_syntax(Syntax& syntax);
void add_behavior_syntax(Syntax& syntax);
void add_belief_syntax(Syntax& syntax);
void add_expert_syntax(Syntax& syntax);
void add_plan_syntax(Syntax& syntax);
void add_rule_syntax(Syntax& syntax);
void add_sample_syntax(Syntax& syntax);
void add_state_syntax(Syntax& syntax);
void add_utility_syntax(Syntax& syntax);

}  // namespace wits::formats
