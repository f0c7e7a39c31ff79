#include "capi/description.hpp"

#include "capi/parts.hpp"
#include "core/text.hpp"
#include "runtime/compiler.hpp"

namespace wits::capi {
namespace {

using detail::NodeKind;

/// Turns the host's tree of structs into Nodes.
class NodeMaker {
 public:
  Node make(const wits_node& given, const Location& outer, std::uint32_t depth = 0) {
    // A node that holds itself ends here too.
    if (depth > detail::max_node_depth || ++count_ > detail::max_nodes) {
      refuse(WITS_ERROR_OUT_OF_RANGE, join("a brain may have ", detail::max_nodes,
                                           " nodes, nested ", detail::max_node_depth, " deep"));
    }
    const Location where = place_of(given.where, outer);
    Node node{.kind = kind_of(given, where),
              .target = {text_or(given.target), where},
              .name = text_or(given.name),
              .where = where};
    for (const wits_argument& argument :
         array_of(given.arguments, given.argument_count, "arguments")) {
      node.arguments.push_back({{text_or(argument.name), where},
                                {needed(argument.value, "an argument's value"), where}});
    }
    name_arguments(node);
    for (const wits_node& child : array_of(given.children, given.child_count, "children")) {
      node.children.push_back(make(child, where, depth + 1));
    }
    return node;
  }

  Diagnostics problems;

 private:
  static Location place_of(const wits_location& given, const Location& outer) {
    if (given.file == nullptr && given.line == 0) return outer;
    const bool is_same_file = given.file == nullptr || outer.file_name() == given.file;
    return {is_same_file ? outer.file : in_file(given.file).file, given.line, given.column};
  }

  /// As the functions of C++ do, since some parents look at their parts' arguments by name.
  static void name_arguments(Node& node) {
    if (node.kind == nullptr) return;
    auto next = node.kind->parameters.begin();
    for (Argument& argument : node.arguments) {
      if (!argument.name.text.empty()) continue;
      if (next == node.kind->parameters.end()) return;
      argument.name.text = (next++)->name;
    }
  }

  /// Kinds that share a name, such as a state's `update` and SPARQL's, differ in their children.
  const NodeKind* kind_of(const wits_node& given, const Location& where) {
    const std::string name = text_or(given.kind, "action");
    if (kinds_.empty()) kinds_ = built_kinds();
    const NodeKind* found = nullptr;
    for (const NodeKind* const kind : kinds_) {
      if (kind->name != name) continue;
      if (given.child_count >= kind->min_children && given.child_count <= kind->max_children)
        return kind;
      found = kind;
    }
    if (found != nullptr || problems.full()) return found;
    std::vector<std::string_view> names;
    for (const NodeKind* const kind : kinds_) names.push_back(kind->name);
    const std::string hint = did_you_mean(name, names);
    problems.error(
        where, "there is no kind of node " + quote(name),
        hint.empty() ? "for an action, leave the kind null and name it as the target" : hint);
    return nullptr;
  }

  std::vector<const NodeKind*> kinds_;
  std::uint32_t count_ = 0;
};

void add_key(const wits_key_declaration& key, const Location& where, BrainBuilder& builder) {
  if (key.scope > WITS_SCOPE_GLOBAL) refuse(WITS_ERROR_INVALID, "a key has no known scope");
  const Value initial = checked(&key.initial, "a key's initial value");
  builder.keys.push_back({{needed(key.name, "a key's name"), where},
                          static_cast<Scope>(key.scope),
                          checked(key.type, initial.is_set() ? initial.type() : Kind::any),
                          std::nullopt,
                          initial});
}

void add_behavior(const wits_behavior& behavior, const Location& where, NodeMaker& nodes,
                  BrainBuilder& builder, std::size_t& from_file) {
  const std::string name = needed(behavior.name, "a behaviour's name");
  const auto read = std::span(builder.behaviors).first(from_file);
  const auto replaced = std::ranges::find(
      read, name, [](const BehaviorDeclaration& other) -> auto& { return other.name.text; });
  if (replaced != read.end()) {
    builder.behaviors.erase(builder.behaviors.begin() + (replaced - read.begin()));
    --from_file;
  }
  std::vector<BehaviorParameter> parameters;
  for (const Parameter& given : parameters_from_c(behavior.parameters, behavior.parameter_count)) {
    BehaviorParameter& parameter = parameters.emplace_back(BehaviorParameter{{given.name, where}});
    if (given.type != Kind::any) parameter.type = given.type;
    if (given.fallback) parameter.fallback.emplace(*given.fallback, where);
  }
  builder.behavior({name, where}, nodes.make(*needed(behavior.body, "a behaviour's body"), where),
                   std::move(parameters));
}

}  // namespace

Diagnostics describe(const wits_brain_desc& desc, BrainBuilder& builder) {
  constexpr std::uint32_t known =
      WITS_BRAIN_EMBODIED | WITS_BRAIN_NO_LOOP | WITS_BRAIN_IMPLICIT_KEYS;
  if ((desc.flags & ~known) != 0) refuse(WITS_ERROR_INVALID, "the brain has an unknown flag");
  if (desc.name != nullptr) builder.name = desc.name;
  const Location where = builder.name.empty() ? Location() : in_file(builder.name);
  if (desc.root != nullptr) builder.root = {desc.root, where};
  if ((desc.flags & WITS_BRAIN_EMBODIED) != 0) builder.embodied();
  if ((desc.flags & WITS_BRAIN_NO_LOOP) != 0) builder.loop = false;
  if ((desc.flags & WITS_BRAIN_IMPLICIT_KEYS) != 0) builder.implicit_keys = true;
  for (const char* const tag : array_of(desc.tags, desc.tag_count, "tags")) {
    builder.tags.emplace_back(needed(tag, "a tag"));
  }
  for (const wits_key_declaration& key : array_of(desc.keys, desc.key_count, "keys")) {
    add_key(key, where, builder);
  }
  for (const wits_event_declaration& event : array_of(desc.events, desc.event_count, "events")) {
    builder.event({needed(event.name, "an event's name"), where}, checked(event.type, Type()));
    if (event.capacity != 0) builder.events.back().capacity = event.capacity;
  }
  NodeMaker nodes;
  std::size_t from_file = builder.behaviors.size();
  for (const wits_behavior& behavior : array_of(desc.behaviors, desc.behavior_count, "behaviors")) {
    add_behavior(behavior, where, nodes, builder, from_file);
  }
  for (const wits_node& faculty : array_of(desc.faculties, desc.faculty_count, "faculties")) {
    builder.add(nodes.make(faculty, where));
  }
  return std::move(nodes.problems);
}

}  // namespace wits::capi
