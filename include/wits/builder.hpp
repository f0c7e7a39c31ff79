#pragma once

#include <optional>
#include <vector>

#include "wits/actions.hpp"
#include "wits/brain.hpp"
#include "wits/node.hpp"

namespace wits {

struct KeyDeclaration {
  Text name;  ///< For a group key, the kind of group and the key: `herd.alarm`.
  Scope scope = Scope::agent;
  std::optional<Type> type;     ///< Left out, it is the initial value's.
  std::optional<Text> initial;  ///< A constant expression. Left out, it is zero or empty.
  OwnedValue preset;            ///< The initial value as C++ gave it, in place of `initial`.
};

/// An event gives its agent a mailbox, and the keys `NAME.pending`, `NAME.from` and `NAME.value`.
struct EventDeclaration {
  Text name;
  Type type;                    ///< Of the value that it carries; none by default.
  std::uint32_t capacity = 16;  ///< A message to a full mailbox replaces the oldest.
};

/// Inside the behaviour, a parameter stands for the expression or the key that its user gives.
struct BehaviorParameter {
  Text name;
  std::optional<Type> type;
  std::optional<Text> fallback;
};

struct BehaviorDeclaration {
  Text name;
  Node body;
  std::vector<BehaviorParameter> parameters;
};

/// Describes a brain and compiles it. File readers fill one in, just as C++ code does. Nothing is
/// checked until `build`, which reports every problem at once.
class BrainBuilder {
 public:
  explicit BrainBuilder(Actions offered = {}) : actions(std::move(offered)) {}

  /// Declares a key with the type of `initial`. Declaring it again changes its initial value.
  BrainBuilder& key(Text key_name, const Value& initial, Scope scope = Scope::agent);
  BrainBuilder& event(Text event_name, Type type = {});
  BrainBuilder& behavior(Text behavior_name, Node body,
                         std::vector<BehaviorParameter> parameters = {});
  /// Adds something that works beside the behaviours, such as a sense or an expert.
  BrainBuilder& add(Node faculty);
  /// Gives agents a place in the world: the published keys `position` and `facing`.
  /// Senses and tags imply it.
  BrainBuilder& embodied();

  [[nodiscard]] Result<Brain> build() const& { return BrainBuilder(*this).build(); }
  /// Quicker, as the brain keeps the description and need not copy it.
  [[nodiscard]] Result<Brain> build() &&;

  std::string name;
  Actions actions;
  std::vector<std::string> tags;  ///< What others' senses know these agents as, beside `name`.
  std::vector<KeyDeclaration> keys;
  std::vector<EventDeclaration> events;
  std::vector<Node> faculties;
  /// A brain with none is a passive entity: it has keys and never decides.
  std::vector<BehaviorDeclaration> behaviors;
  /// The behaviour that agents run. Left empty, it is `main`, or the only one.
  Text root;
  /// Whether the root starts again on the tick after it finishes.
  bool loop = true;
  /// BehaviorTree.CPP's rules: a name that is not declared is an entry, unset until written, and
  /// an action's argument may be left out.
  bool implicit_keys = false;
};

}  // namespace wits
