#include "core/text.hpp"
#include "runtime/plans/plan_node.hpp"
#include "runtime/why/twin.hpp"

namespace wits::detail {
namespace {

constexpr double most_retries = 60'000;

double setting_up_to(Compiler& compiler, const Text& text, Type type, double most) {
  const double value = compiler.expressions.constant(text, type).view().number();
  if (value >= 0 && value <= most) return value;
  compiler.error(text.where, join("expected a number from 0 to ", most));
  return 0;
}

const BehaviorDeclaration* behavior_called(const BrainBuilder& source, std::string_view name) {
  const auto found = std::ranges::find_if(
      source.behaviors, [&](const auto& declared) { return declared.name.text == name; });
  return found != source.behaviors.end() ? &*found : nullptr;
}

}  // namespace

std::vector<Parameter> PlanNode::with_common_parameters(std::vector<Parameter> own) {
  own.insert(own.end(), {{"priority", Kind::float64, "0"},
                         {"retries", Kind::int32, "3"},
                         {"backoff", Kind::float64, "250ms"},
                         Parameter("why", Kind::string, {}, Direction::out).or_none()});
  return own;
}

PlanNode::PlanNode(Compiler& compiler, const Bound& bound, const WorkType& type)
    : JobSite(compiler, type),
      spot_(compiler.spot_of(bound.node)),
      node_(static_cast<std::uint32_t>(compiler.program.nodes.size() - 1)),
      first_inner_(compiler.program.plan_nodes.size() + 1),
      run_(compiler.keys.reserve(sizeof(Run), alignof(Run))),
      plan_(own_key(compiler, "steps", Kind::string)),
      priority_(compiler.expressions.number(bound["priority"])),
      retries_(static_cast<std::uint32_t>(
          setting_up_to(compiler, bound["retries"], Kind::int32, most_retries))),
      backoff_(setting_up_to(compiler, bound["backoff"], Kind::float64, 86'400)) {
  static_assert(sizeof(Run) == 48, "padding would enter the hash");
  compiler.program.plan_nodes.push_back(this);
  if (const Text* const why = bound.find("why")) {
    const Operand given =
        compiler.expressions.operand(why, {"why", Kind::string, {}, Direction::out});
    if (given.key.program != nullptr) why_ = given.key.index;
  }
  // Nothing is kept in this key: its bit wakes the plans that wait.
  const std::uint32_t scheduler = compiler.keys.declare("#scheduler", Kind::boolean, {}, true);
  if (scheduler != no_key) scheduler_bit_ = compiler.program.slots[scheduler].bit;
}

std::uint32_t PlanNode::own_key(Compiler& compiler, std::string_view name, Type type) const {
  return compiler.keys.declare(join("plan#", node_, "/", name), type, spot_.location(), true);
}

std::vector<Parameter> parameters_of_named_action(const BrainBuilder& source,
                                                  std::string_view name) {
  std::vector<Parameter> parameters;
  if (const BehaviorDeclaration* const behavior = behavior_called(source, name)) {
    for (const auto& [called, type, fallback] : behavior->parameters) {
      parameters.emplace_back(called.text, type.value_or(Kind::any));
      if (fallback) parameters.back().fallback = fallback->text;
    }
  } else if (const Definition* const offered = insides(source.actions).find(name)) {
    parameters = offered->parameters;
  }
  return parameters;
}

PlanAction PlanNode::compile_named_action(Compiler& compiler, const Text& name) const {
  return compile_named_action(compiler, name,
                              parameters_of_named_action(*compiler.program.source, name.text));
}

PlanAction PlanNode::compile_named_action(Compiler& compiler, const Text& name,
                                          std::span<const Parameter> parameters) const {
  Node body =
      behavior_called(*compiler.program.source, name.text) != nullptr ? use(name) : action(name);
  PlanAction made{name.text};
  for (const Parameter& parameter : parameters) {
    compiler.note_meaning(Symbol(join(parameter.name, ":", to_string(parameter.type))).id);
    const std::uint32_t key =
        own_key(compiler, join(name.text, "/", made.parameters.size()), parameter.type);
    if (key == no_key) return made;
    made.parameters.push_back(key);
    body.arguments.push_back(
        {{}, {key_reference("@" + compiler.program.keys[key].name), name.where}});
  }
  const std::size_t step = compiler.program.nodes.size();
  made.body = compiler.compile(body);
  // Its arguments come from the plan. Their keys' names change with any edit above, and it does
  // not.
  if (step < compiler.program.nodes.size())
    compiler.program.marks[step].arguments = Hasher().value();
  return made;
}

Compiled PlanNode::finish(Compiler& compiler, std::vector<PlanAction> actions,
                          std::uint32_t reads) {
  actions_ = std::move(actions);
  StateLayout layout;
  for (const PlanAction& action : actions_) {
    layout.overlay(action.body);
    if (!compiler.traced()) continue;
    std::vector<TwinNode>& nodes = compiler.program.index->nodes;
    nodes[node_].steps.push_back(action.name);
    const Anatomy* const body = action.body.anatomy.get();
    if (body != nullptr && body->node != no_node) nodes[body->node].step = action.name;
  }
  const Compiled steps = layout.finish(nullptr, reads | scheduler_bit_ | clock_bit);
  step_state_ = compiler.keys.reserve_state(steps.size, steps.alignment);
  compiler.note_meaning(compiler.program.marks[node_].arguments);
  for (const PlanAction& action : actions_) compiler.note_meaning(Symbol(action.name).id);
  for (PlanNode* const inner : std::span(compiler.program.plan_nodes).subspan(first_inner_)) {
    if (inner->outer_ == NodeInfo::no_parent) inner->outer_ = node_;
  }
  steps.anatomy->behavior = this;
  steps.anatomy->size = 0;
  steps.anatomy->anchor = step_state_;
  return {this, 0, 1, steps.reads, steps.anatomy};
}

}  // namespace wits::detail
