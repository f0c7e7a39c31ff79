// A reasoner is registered as a function of the host. Its value is a Status in one byte, then steps
// that name their actions by symbol.

#include "core/text.hpp"
#include "runtime/journal.hpp"
#include "runtime/plans/plan_node.hpp"

namespace wits {
namespace detail {
namespace {

constexpr std::string_view reasoner_suffix = "#reasoner";
/// A reasoner's own time is unknown, so each call counts as a small search.
constexpr std::uint64_t work_per_call = 1000;

class Reasoning final : public Work {
 public:
  explicit Reasoning(Memory* /*memory*/) {}

  void assign(const Work& /*other*/) override {}
  void hash(Hasher& /*hasher*/) const override {}
  TurnResult start(const Turn& turn) override { return resume(turn); }
  TurnResult resume(const Turn& turn) override;
};

class ReasonNode final : public PlanNode {
 public:
  ReasonNode(Compiler& compiler, const Bound& bound)
      : PlanNode(compiler, bound, work_type<Reasoning>) {}

  Compiled compile(Compiler& compiler, const Bound& bound) {
    find_reasoner(compiler, bound["reasoner"]);
    std::vector<PlanAction> repertoire;
    for (const Text& name : names_in(bound["actions"])) {
      numbers_.emplace(Symbol(name.text).id, repertoire.size());
      repertoire.push_back(compile_named_action(compiler, name));
    }
    return finish(compiler, std::move(repertoire), 0);
  }

  /// Gives whether the reasoner has answered.
  [[nodiscard]] bool consult(const Turn& turn) const {
    Context context(turn.worker);
    Call call{turn.worker, context};
    const std::span<const std::byte> answer =
        call_host({*reasoner_, HostCall::Role::function, call}).value.bytes();
    const auto status = answer.empty() ? Status::failure : static_cast<Status>(answer[0]);
    if (status == Status::running) return false;
    if (status != Status::success) {
      refuse(turn, "the reasoner found no plan");
      return true;
    }
    StepWriter plan(turn.worker.scratch);
    for (Steps steps(answer.subspan(1)); !steps.empty(); steps.pop_front()) {
      const std::string mistake = translate(turn.worker, steps, plan);
      if (mistake.empty()) continue;
      turn.worker.fault(spot_, mistake);
      refuse(turn, mistake);
      return true;
    }
    deliver(turn, plan.bytes(), 0);
    return true;
  }

 private:
  void find_reasoner(Compiler& compiler, const Text& name) {
    const Actions& offered = compiler.program.source->actions;
    reasoner_ = insides(offered).find(join(name.text, reasoner_suffix));
    if (reasoner_ != nullptr) return;
    std::vector<std::string_view> candidates;
    for (const Definition& definition : insides(offered).definitions()) {
      const std::string_view known = definition.name;
      if (known.ends_with(reasoner_suffix)) candidates.push_back(known.substr(0, known.rfind('#')));
    }
    const std::string hint = did_you_mean(name.text, candidates);
    compiler.error(name.where, "there is no reasoner " + quote(name.text),
                   hint.empty() ? "register it with add_reasoner" : hint);
  }

  /// Adds the first of `steps` to the plan, or says what is wrong with it.
  std::string translate(Worker& worker, const Steps& steps, StepWriter& plan) const {
    const auto number = numbers_.find(steps.front().action);
    if (number == numbers_.end()) return "the reasoner used an action that 'actions' does not list";
    const PlanAction& action = actions()[number->second];
    const std::span<Value> values = worker.scratch.take<Value>(action.parameters.size());
    ArgumentReader given = steps.arguments();
    std::size_t count = 0;
    for (; count < values.size() && !given.empty(); ++count) {
      const Type type = worker.program->slots[action.parameters[count]].type;
      const std::optional<Value> value = convert(given.next(worker.scratch), type, worker.scratch);
      if (!value) {
        return join("argument ", count + 1, " of ", quote(action.name), " is no ", to_string(type));
      }
      values[count] = *value;
    }
    if (count < values.size() || !given.empty()) {
      return join("the reasoner must give ", quote(action.name), " ", values.size(),
                  values.size() == 1 ? " argument" : " arguments");
    }
    plan.add(number->second, values, steps.front().count);
    return {};
  }

  const Definition* reasoner_ = nullptr;
  std::map<std::uint64_t, std::size_t> numbers_;
};

TurnResult Reasoning::resume(const Turn& turn) {
  const bool answered = static_cast<const ReasonNode&>(turn.site).consult(turn);
  return {answered ? TurnResult::Next::done : TurnResult::Next::next_step, work_per_call};
}

}  // namespace

const NodeKind& reason_kind() {
  static const NodeKind kind{
      "reason", 0, 0,
      PlanNode::with_common_parameters({{"reasoner", word_type}, {"actions", word_type}}),
      compile_plan_node<ReasonNode>};
  return kind;
}

}  // namespace detail

void Plan::add(std::string_view action, std::span<const Value> arguments, std::uint32_t count) {
  steps_.add(Symbol(action).id, arguments, count);
}

void add_reasoner(Actions& actions, std::string name, Reasoner reasoner) {
  name += detail::reasoner_suffix;
  actions.function(std::move(name), [think = std::move(reasoner)](Context& agent) {
    detail::StepWriter answer(detail::worker_of(detail::insides(agent).frame).scratch);
    answer.append_plain(Status::running);
    Plan plan(answer);
    const Status status = think ? think(agent, plan) : Status::failure;
    answer.bytes()[0] = static_cast<std::byte>(status);
    return answer.text();
  });
}

Node reason(Text reasoner, Text actions) {
  return detail::make_node(detail::reason_kind(), {std::move(reasoner), std::move(actions)});
}

}  // namespace wits
