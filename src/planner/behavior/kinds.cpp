#include "planner/behavior/kinds.hpp"

#include "core/text.hpp"
#include "planner/behavior/plan_behavior.hpp"
#include "wits/planner.hpp"

namespace wits::planner {
namespace {

using detail::NodeKind;

Parameter maybe(const char* name, Type type) { return Parameter(name, type).or_none(); }

void declare_set(detail::Compiler& compiler, const Node& set) {
  if (find_action_set(*compiler.program.source, set.target.text) != &set) {
    compiler.error(set.target.where,
                   join("the action set ", quote(set.target.text), " is defined twice"),
                   "rename one of them");
  }
  for (const Node& part : set.children) {
    if (part.kind == &move_kind() || part.kind == &select_kind()) compiler.keys.embody(part.where);
  }
}

void note_sets_used(const Node& node, std::set<std::string>& used) {
  for (const Node& child : node.children) note_sets_used(child, used);
  if (node.kind != &plan_kind()) return;
  Diagnostics reported_elsewhere;
  const detail::Bound plan(node, plan_kind().parameters, reported_elsewhere);
  if (const Text* const sets = plan.find("actions")) {
    for (Text& name : detail::names_in(*sets)) used.insert(std::move(name.text));
  }
}

/// Sets are compiled by the plans that use them. Any other is tried alone. What is wrong with it is
/// only a warning, since it may be meant to go with another set's selectors.
void check_unused_sets(detail::Compiler& compiler, std::span<const Node* const> sets) {
  const BrainBuilder& source = *compiler.program.source;
  std::set<std::string> used;
  for (const BehaviorDeclaration& behavior : source.behaviors) note_sets_used(behavior.body, used);
  for (const Node& faculty : source.faculties) note_sets_used(faculty, used);
  if (std::ranges::all_of(sets, [&](const Node* set) { return used.contains(set->target.text); })) {
    return;
  }
  detail::Program discarded;
  discarded.source = compiler.program.source;
  detail::Compiler trial(discarded, discarded.entry_types, false);
  trial.declare();
  if (!std::exchange(trial.diagnostics, {}).ok()) return;
  for (const Node* const set : sets) {
    if (!used.contains(set->target.text)) trial.compile(plan({"true", set->where}, set->target));
  }
  for (const Diagnostic& problem : trial.diagnostics) {
    compiler.diagnostics.warning(problem.where, problem.message, problem.hint);
  }
}

Node named_part(const NodeKind& kind, Text name, std::vector<Text> arguments = {}) {
  Node node = detail::make_node(kind, std::move(arguments));
  node.where = name.where;
  node.target = std::move(name);
  return node;
}

}  // namespace

const NodeKind& plan_kind() {
  static const NodeKind kind{
      "plan", 0, 0,
      detail::PlanNode::with_common_parameters({maybe("goal", Kind::boolean),
                                                {"actions", detail::word_type},
                                                {"weight", Kind::float64, "1"},
                                                {"max_work", Kind::float64, "1e7"},
                                                {"reach", Kind::float64, "2"},
                                                {"recheck", Kind::float64, "1s"}}),
      detail::compile_plan_node<PlanBehavior>};
  return kind;
}

const NodeKind& action_set_kind() {
  static const NodeKind kind{
      .name = "action_set",
      .max_children = detail::many_children,
      .parameters = {maybe("if", Kind::boolean), maybe("goal", Kind::boolean)},
      .declare = declare_set,
      .install = check_unused_sets};
  return kind;
}

const NodeKind& step_kind() {
  static const NodeKind kind{"step",
                             0,
                             1,
                             {maybe("needs", Kind::boolean),
                              maybe("effects", detail::script_type),
                              maybe("expects", detail::script_type),
                              {"cost", Kind::float64, "1"},
                              maybe("if", Kind::boolean),
                              maybe("after", detail::script_type)}};
  return kind;
}

const NodeKind& move_kind() {
  static const NodeKind kind{
      "move",
      1,
      1,
      {{"cost", Kind::float64, "0"}, {"rate", Kind::float64, "1"}, maybe("if", Kind::boolean)}};
  return kind;
}

const NodeKind& select_kind() {
  static const NodeKind kind{"select",
                             0,
                             0,
                             {{"nearest", detail::word_type},
                              maybe("where", Kind::boolean),
                              {"to", Kind::vec3, "position"},
                              {"within", Kind::float64, "1e18"}}};
  return kind;
}

const NodeKind& fact_kind() {
  static const NodeKind kind{"fact", 0, 0, {{"value", Kind::any}, {"every", Kind::float64}}};
  return kind;
}

Node plan(Text goal, Text action_sets) {
  return detail::make_node(plan_kind(), {std::move(goal), std::move(action_sets)});
}

Node action_set(Text name, std::vector<Node> parts) {
  Node node = named_part(action_set_kind(), std::move(name));
  node.children = std::move(parts);
  return node;
}

Node step(Text name) { return named_part(step_kind(), std::move(name)); }

Node step(Text name, Node body) {
  Node node = step(std::move(name));
  node.children.push_back(std::move(body));
  return node;
}

Node move(Node body) { return detail::make_decorator(move_kind(), {}, std::move(body)); }

Node select(Text name, Text tag) {
  return named_part(select_kind(), std::move(name), {std::move(tag)});
}

Node fact(Text key, Text value, Text every) {
  return named_part(fact_kind(), std::move(key), {std::move(value), std::move(every)});
}

}  // namespace wits::planner
