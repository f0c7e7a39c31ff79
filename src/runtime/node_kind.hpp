#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "wits/node.hpp"
#include "wits/parameter.hpp"

namespace wits::detail {

class Compiler;
class Bound;
struct Compiled;

/// The types of built-in parameters that are not expressions.
inline constexpr Type script_type{Kind::none, Shape::single};  ///< Statements.
inline constexpr Type word_type{Kind::none, Shape::list};      ///< A name, taken as written.

inline constexpr std::uint32_t many_children = 16'000;

/// A kind of built-in node. Readers, writers and drawings learn its shape from here.
struct NodeKind {
  std::string_view name;  ///< As brain YAML spells it.
  std::uint32_t min_children = 0;
  std::uint32_t max_children = 0;
  std::vector<Parameter> parameters;
  /// Null for a part that only its parent reads, such as a state of a machine.
  Compiled (*compile)(Compiler&, const Bound&) = nullptr;
  /// It takes arguments of any name, which it checks itself.
  bool open_arguments = false;
  /// For a faculty: declares its keys, before any expression is compiled.
  void (*declare)(Compiler&, const Node&) = nullptr;
  /// For a faculty: compiles all of a brain's faculties of this kind.
  void (*install)(Compiler&, std::span<const Node* const>) = nullptr;
};

/// Node::target names a host's action.
const NodeKind& action_kind();
/// Node::target names a behaviour, which shares its user's keys.
const NodeKind& use_kind();
/// The same, for a behaviour with entries of its own, as BehaviorTree.CPP's SubTree has. An
/// argument that is a key links the entry of its name to that key; any other gives the entry its
/// first value. The argument `_autoremap` links all other names that do not start with `_`.
const NodeKind& subtree_kind();
/// Faculties, whose Node::target is their name.
const NodeKind& vision_kind();
const NodeKind& hearing_kind();
const NodeKind& expert_kind();

/// A node of `kind`, with arguments for its leading parameters.
Node make_node(const NodeKind& kind, std::vector<Text> arguments = {},
               std::vector<Node> children = {});
Node make_decorator(const NodeKind& kind, std::vector<Text> arguments, Node child);

/// The distinct names in a list that is separated by commas, each with its place.
std::vector<Text> names_in(const Text& list);

}  // namespace wits::detail
