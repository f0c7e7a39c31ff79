#include "core/text.hpp"
#include "runtime/carry.hpp"
#include "runtime/compiler.hpp"
#include "runtime/why/probe.hpp"
#include "wits/detail/callbacks.hpp"

namespace wits::detail {
namespace {

/// An action that the host carries out. Its state is 1 + its ticket's position in the block.
class InstructionLeaf final : public Behavior {
 public:
  explicit InstructionLeaf(const Site& site) : site_(site) {}

  Status tick(Frame& frame, std::byte* state) const override {
    frame.mark_impure();
    const auto held = load<std::uint32_t>(state);
    if (held == 0) return start(worker_of(frame), state);
    const Status result = result_of(worker_of(frame), held - 1);
    if (result != Status::running) close(worker_of(frame), state, result);
    return result;
  }

  void halt(Frame& frame, std::byte* state) const override {
    const auto held = load<std::uint32_t>(state);
    if (held == 0) return;  // It was still waiting for its prerequisite.
    Worker& worker = worker_of(frame);
    // If the host has finished it already, there is nothing to stop.
    const Status result = result_of(worker, held - 1);
    if (result == Status::running) issue_stop(worker, held - 1);
    close(worker, state, result);
  }

  bool carry(Carry& carry) const override {
    const auto held = load<std::uint32_t>(carry.state);
    if (!carry.same_shape || held == 0) return carry.same_shape;
    const std::optional<std::uint32_t> ticket = carry.keep_ticket(held - 1);
    store(carry.state, ticket.value_or(0) + 1);
    return ticket.has_value();
  }

  void after_load(Frame& frame, std::byte* state) const override {
    const auto held = load<std::uint32_t>(state);
    Worker& worker = worker_of(frame);
    if (held == 0 || held > worker.block->tickets.size()) return;
    if (result_of(worker, held - 1) != Status::running) return;
    const std::uint32_t draws = frame.header().draws;
    issue_start(worker, held - 1, evaluate_arguments(worker));
    frame.header().draws = draws;
    site_.notify_load(frame, nullptr);
  }

 private:
  static Status result_of(const Worker& worker, std::uint32_t ticket) {
    return static_cast<Status>(worker.block->tickets[ticket].result);
  }

  [[nodiscard]] Instruction instruction(const Worker& worker, Instruction::Order order,
                                        std::uint32_t ticket) const {
    return {order,
            {worker.agent(), ticket, worker.block->tickets[ticket].serial},
            site_.definition->id,
            site_.definition->name};
  }

  Status start(Worker& worker, std::byte* state) const {
    if (const auto refusal = site_.refusal(worker)) return *refusal;
    const std::uint32_t faults = worker.faults;
    const std::span<const Value> arguments = evaluate_arguments(worker);
    if (worker.faults != faults) return Status::failure;
    const std::uint32_t ticket = worker.block->open_ticket(worker.slot());
    store(state, ticket + 1);
    issue_start(worker, ticket, arguments);
    return Status::running;
  }

  std::span<const Value> evaluate_arguments(Worker& worker) const {
    const std::span<Value> arguments = worker.output.take<Value>(site_.operands.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      arguments[i] = worker.output.keep(site_.operands[i].evaluate(worker));
    }
    return arguments;
  }

  void issue_start(Worker& worker, std::uint32_t ticket, std::span<const Value> arguments) const {
    worker.instructions.push_back(instruction(worker, Instruction::Order::start, ticket));
    worker.instructions.back().arguments = arguments;
  }

  /// A new branch starts before the old one is halted, but a host needs to stop the old one first.
  void issue_stop(Worker& worker, std::uint32_t ticket) const {
    const Instruction stop = instruction(worker, Instruction::Order::stop, ticket);
    auto& list = worker.instructions;
    auto place = list.end();
    for (auto earlier = list.end(); earlier != list.begin();) {
      if ((--earlier)->ticket.agent != stop.ticket.agent) break;
      if (earlier->ticket == stop.ticket) {
        place = list.end();
        break;
      }
      if (earlier->order == Instruction::Order::start) place = earlier;
    }
    list.insert(place, stop);
  }

  void close(Worker& worker, std::byte* state, Status result) const {
    worker.block->close_ticket(load<std::uint32_t>(state) - 1);
    store(state, std::uint32_t{0});
    if (result == Status::running) return site_.notify_halt(worker, nullptr);
    site_.notify_end(worker, nullptr, result);
  }

  Site site_;
};

Compiled unknown_action(Compiler& compiler, const Node& node) {
  const BrainBuilder& source = *compiler.program.source;
  std::string hint;
  if (!compiler.diagnostics.full()) {
    std::vector<std::string_view> candidates;
    for (const Definition& offered : insides(source.actions).definitions())
      candidates.emplace_back(offered.name);
    hint = did_you_mean(node.target.text, candidates);
    for (const BehaviorDeclaration& behavior : source.behaviors) {
      if (behavior.name.text == node.target.text) hint = "that is a behaviour: run it with 'use'";
    }
  }
  compiler.error(node.target.where, "there is no action " + quote(node.target.text),
                 hint.empty() ? "register it with Actions, or declare it in the brain" : hint);
  compiler.compile_children(node);
  return {};
}

std::string registration_mistake(const Definition& action) {
  if (action.form == Definition::Form::function) return "it is a function, for use in expressions";
  if (action.hook_parameters > action.parameters.size())
    return "a hook takes more parameters than it has";
  if (action.form == Definition::Form::batched && action.keeps_state)
    return "a batched action cannot keep its state";
  if (action.form == Definition::Form::condition && (action.prerequisite || action.on_end)) {
    return "a condition cannot have hooks";
  }
  return action.mistake;
}

std::uint32_t lane_of(Program& program, const Definition& action) {
  constexpr std::size_t most_lanes = 255;
  const auto lane =
      static_cast<std::size_t>(std::ranges::find(program.lanes, &action) - program.lanes.begin());
  if (lane == most_lanes) return 0;
  if (lane == program.lanes.size()) program.lanes.push_back(&action);
  return static_cast<std::uint32_t>(lane + 1);
}

StateLayout lay_out(Compiler& compiler, const Node& node, Site& site) {
  const Definition& action = *site.definition;
  if (!action.can_run) return StateLayout();
  if (action.form == Definition::Form::instruction) return StateLayout(sizeof(std::uint32_t));
  if (action.form == Definition::Form::batched) {
    site.lane = lane_of(compiler.program, action);
    return StateLayout(action.state_size + sizeof(BatchPhase), action.state_alignment);
  }
  if (action.keeps_state && action.state_size != 0) {
    site.memory =
        compiler.keys.reserve(action.state_size, action.state_alignment, action.initial_state);
  }
  site.children_offset = sizeof(Alarm) + (site.memory != 0 ? 0 : action.state_size);
  StateLayout layout(site.children_offset + static_cast<std::uint32_t>(node.children.size()),
                     action.state_alignment);
  std::vector<Child>& children =
      compiler.program.children.emplace_back(layout.append(compiler.compile_children(node)));
  for (Child& child : children) child.offset -= site.children_offset;
  site.children = children;
  return layout;
}

Compiled compile_action(Compiler& compiler, const Bound& open) {
  const Node& node = open.node;
  const Definition* const action = insides(compiler.program.source->actions).find(node.target.text);
  if (action == nullptr) return unknown_action(compiler, node);
  if (const std::string mistake = registration_mistake(*action); !mistake.empty()) {
    return compiler.error(node.where, join(quote(action->name), " cannot be run: ", mistake),
                          "check how the host registers it");
  }
  const Bound bound(node, action->parameters, compiler.diagnostics, compiler.names.implicit());
  check_child_count(node, action->min_children, action->max_children, compiler.diagnostics);

  std::vector<Operand>& operands = compiler.program.operands.emplace_back();
  const bool pure = action->form == Definition::Form::condition;
  Site site{.definition = action, .plain = !action->prerequisite && !action->on_end};
  for (std::size_t i = 0; i < action->parameters.size(); ++i) {
    operands.push_back(explained_operand(compiler, bound.at(i), action->parameters[i]));
    site.plain = site.plain && operands[i].source != Operand::Source::computed;
    site.reads |= operands[i].reads;
  }
  // With the clock's bit, an agent that rechecks everything asks even a constant condition, which a
  // recording relies on.
  site.reads = !pure ? impure : site.reads != 0 ? site.reads : clock_bit;
  compiler.note_meaning(std::uint64_t{action->state_version} << 32 | action->state_size << 8 |
                        static_cast<std::uint32_t>(action->form));
  site.operands = operands;
  const StateLayout layout = lay_out(compiler, node, site);
  if (action->form == Definition::Form::instruction)
    return layout.finish(compiler.make<InstructionLeaf>(site));
  return layout.finish(compiler.keep(action->make(site), action), site.reads);
}

}  // namespace

const NodeKind& action_kind() {
  static const NodeKind kind{"action", 0, many_children, {}, compile_action, true};
  return kind;
}

}  // namespace wits::detail
