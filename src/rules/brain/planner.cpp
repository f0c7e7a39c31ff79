#include "core/text.hpp"
#include "rules/brain/kinds.hpp"
#include "rules/brain/thinker.hpp"
#include "runtime/plans/plan_node.hpp"

namespace wits::rules {
namespace {

using detail::Worker;

/// Names in answers are matched without letter case and underscores: `"TargetID"` is `target_id`.
std::string loosely(std::string_view name) {
  std::string plain;
  for (const char letter : name) {
    if (letter != '_') plain += lower_case(letter);
  }
  return plain;
}

template <class Named>
std::size_t position_by_name(std::span<const Named> all, asp::Term term) {
  const std::string_view name = word_of(term).value_or("");
  auto found = std::ranges::find(all, name, &Named::name);
  if (found == all.end())
    found =
        std::ranges::find(all, loosely(name), [](const Named& one) { return loosely(one.name); });
  return static_cast<std::size_t>(found - all.begin());
}

/// The atoms of one step.
struct Ordered {
  std::optional<asp::Term> action;
  std::vector<asp::Term> arguments;
};

std::map<std::int32_t, Ordered> steps_in(const asp::Answer& answer) {
  std::map<std::int32_t, Ordered> steps;
  for (const asp::Term atom : answer.atoms) {
    const bool is_action = atom.is("applyAction", 2);
    if ((!is_action && !atom.is("actionArgument", 3)) ||
        atom.argument(0).kind() != asp::TermKind::number)
      continue;
    Ordered& step = steps[atom.argument(0).number()];
    if (is_action) {
      step.action = atom.argument(1);
    } else {
      step.arguments.push_back(atom);
    }
  }
  return steps;
}

/// Makes a plan of an answer, and runs it.
class PlannerBrain final : public detail::PlanNode, public Thinker {
 public:
  PlannerBrain(detail::Compiler& compiler, const detail::Bound& bound)
      : PlanNode(compiler, bound, solving_type<PlannerBrain>), Thinker(compiler, bound) {}

  detail::Compiled compile(detail::Compiler& compiler, const detail::Bound& bound) {
    std::vector<detail::PlanAction> repertoire;
    for (const Text& name : detail::names_in(bound["actions"])) {
      std::vector<Parameter> keys =
          detail::parameters_of_named_action(*compiler.program.source, name.text);
      std::vector<Slot>& slots = slots_.emplace_back();
      for (Parameter& parameter : keys) {
        slots.push_back({parameter.name, parameter.type, parameter.optional});
        if (parameter.fallback)
          slots.back().fallback =
              compiler.expressions.typed({*parameter.fallback, name.where}, parameter.type);
        if (parameter.optional) parameter.type = Kind::any;  // Only such a key can be unset.
      }
      repertoire.push_back(compile_named_action(compiler, name, keys));
    }
    return finish(compiler, std::move(repertoire), fact_reads_ | actuator_reads_);
  }

  void explain(detail::Frame& frame, const std::byte* state) const override {
    tell(detail::worker_of(frame));
    PlanNode::explain(frame, state);
  }

  void conclude(const detail::Turn& turn) const override {
    Worker& worker = turn.worker;
    tell(worker);
    const asp::Answer answer = kept_answer(worker);
    detail::StepWriter plan(worker.scratch);
    if (const std::string refusal = obey(worker, answer, plan); !refusal.empty()) {
      // A plan that waits is left as it is.
      if (!is_waiting(worker.record)) refuse(turn, refusal);
      return;
    }
    double cost = 0;
    for (const asp::Cost& level : answer.cost) cost += static_cast<double>(level.sum);
    deliver(turn, plan.bytes(), cost);
    write_remark(worker, answer);
  }

  [[nodiscard]] std::string describe_plans() const override {
    std::string text;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      asp::Terms name;
      text +=
          join("% applyAction(Order,", to_string(*name.string(actions()[i].name).begin()), ").\n");
      for (const Slot& slot : slots_[i]) {
        name.clear();
        text += join("%   actionArgument(Order,", to_string(*name.string(slot.name).begin()),
                     ",Value).  % ", to_string(slot.type),
                     slot.fallback != nullptr || slot.optional ? ", may be left out" : "", "\n");
      }
    }
    return text;
  }

 private:
  /// A parameter of an action.
  struct Slot {
    std::string name;
    Type type;
    bool optional = false;
    detail::Expr fallback = nullptr;
  };

  /// While the facts stay those that gave an empty plan, the agent can sleep.
  bool is_needless(Worker& worker) const override {
    if (kept_state(worker) != Facts::answered) return false;
    const asp::Answer answer = kept_answer(worker);
    const auto is_step = [](asp::Term atom) { return atom.is("applyAction", 2); };
    bool is_empty = answer.found();
    for (const asp::Term atom : answer.atoms) is_empty = is_empty && !is_step(atom);
    return is_empty && is_triggered(worker) && look(worker) == Facts::answered &&
           actuate(worker, answer);
  }

  bool may_ask(Worker& worker) const override {
    if (!is_triggered(worker)) return false;
    look(worker);
    return true;
  }

  /// The plan that waits is replaced by the next, if the facts change.
  void reconsider(Worker& worker) const override {
    if (pending(worker.record) || !is_triggered(worker)) return;
    worker.watch |= fact_reads_;
    if (look(worker) == Facts::open) request(worker);
  }

  /// Once its plan starts it never pre-empts itself, so an answer that is under way is dropped.
  Verdict check_before(Worker& worker, Rest /*rest*/) const override {
    cancel(worker.record);
    return {};
  }

  /// Writes the plan and the actuators' keys, or says why there is no plan.
  std::string obey(Worker& worker, const asp::Answer& answer, detail::StepWriter& plan) const {
    if (!answer.found()) return std::string(remark_on(answer));
    if (std::string mistake = translate(worker, answer, plan); !mistake.empty()) {
      worker.fault(place_, mistake);
      return mistake;
    }
    return actuate(worker, answer) ? "" : "an actuator cannot take the answer";
  }

  /// Writes the plan, or says what is wrong with it.
  std::string translate(Worker& worker, const asp::Answer& answer, detail::StepWriter& plan) const {
    for (const auto& [order, step] : steps_in(answer)) {
      if (!step.action) {
        warn(worker, join("no applyAction goes with ", to_string(step.arguments.front())));
        continue;
      }
      const std::size_t action = position_by_name(actions(), *step.action);
      if (action == actions().size()) {
        return join("the answer applies ", to_string(*step.action),
                    ", which 'actions' does not list");
      }
      std::vector<Value> values;
      if (std::string mistake = read_arguments(worker, action, step, values); !mistake.empty())
        return mistake;
      plan.add(action, values, 1);
    }
    return {};
  }

  std::string read_arguments(Worker& worker, std::size_t action, const Ordered& step,
                             std::vector<Value>& values) const {
    const std::span<const Slot> slots = slots_[action];
    values.resize(slots.size());
    for (const asp::Term atom : step.arguments) {
      const std::size_t at = position_by_name(slots, atom.argument(1));
      if (at == slots.size()) {
        warn(worker,
             join(quote(actions()[action].name), " has no parameter ", to_string(atom.argument(1))),
             "'wits template' shows those that it has");
      } else if (const std::optional<Value> value =
                     spelling(worker).read(atom.argument(2), slots[at].type)) {
        values[at] = *value;
      } else {
        return join("the argument ", quote(slots[at].name), " of ", quote(actions()[action].name),
                    " cannot take the answer: ", mismatch(atom.argument(2), slots[at].type));
      }
    }
    for (std::size_t at = 0; at < slots.size(); ++at) {
      if (values[at].is_set()) continue;
      if (slots[at].fallback != nullptr) {
        values[at] = slots[at].fallback->value(worker);
      } else if (!slots[at].optional) {
        values[at] = Value::zero(slots[at].type);
      }
    }
    return {};
  }

  std::vector<std::vector<Slot>> slots_;  ///< For each action.
};

}  // namespace

detail::Compiled compile_planner(detail::Compiler& compiler, const detail::Bound& bound) {
  return detail::compile_plan_node<PlannerBrain>(compiler, bound);
}

}  // namespace wits::rules
