#include "tree/state_machine.hpp"

#include "core/text.hpp"
#include "runtime/carry.hpp"
#include "runtime/why/account.hpp"
#include "runtime/why/witness.hpp"

namespace wits::tree {

using namespace detail;

Status StateMachine::tick(Frame& frame, std::byte* state) const {
  frame.mark_impure();
  auto at = load<Progress>(state);
  if (at.phase == idle) at.phase = entering;
  // One change of state in a tick, so that two states cannot hand over to each other for ever.
  if (run_state(frame, state, at, true)) {
    if (at.target >= to_success) {
      store(state, Progress{});
      return at.target == to_success ? Status::success : Status::failure;
    }
    at = {at.target, 0, entering, false};
    run_state(frame, state, at, false);
  }
  store(state, at);
  return Status::running;
}

bool StateMachine::run_state(Frame& frame, std::byte* state, Progress& at, bool may_leave) const {
  // A state's enter always gets its first tick before a transition can cut it short.
  const bool fresh = at.phase == entering && !at.child_runs;
  if (at.phase != exiting && !fresh) follow_transition(frame, state, at, Status::running);
  if (at.phase == entering) {
    if (tick_phase(frame, state, at) != Status::running) at.phase = updating;
    if (fresh) follow_transition(frame, state, at, Status::running);
  }
  if (at.phase == updating) {
    const bool resumed = at.child_runs;
    frame.reads = 0;
    const Status status = tick_phase(frame, state, at);
    if (status != Status::running) {
      // It starts again on the next tick, unless that would only repeat this.
      frame.watch |= resumed ? impure : frame.reads;
      follow_transition(frame, state, at, status);
    }
    frame.mark_impure();
  }
  if (at.phase != exiting) return false;
  if (!may_leave) frame.poll();
  return may_leave && tick_phase(frame, state, at) != Status::running;
}

Status StateMachine::tick_phase(Frame& frame, std::byte* state, Progress& at) const {
  const Child& child = states_[at.state].behaviors[at.phase];
  const Status status = child.behavior == nullptr ? Status::success : child.tick(frame, state);
  at.child_runs = status == Status::running;
  return status;
}

bool StateMachine::follow_transition(Frame& frame, std::byte* state, Progress& at,
                                     Status finished) const {
  using On = Transition::On;
  const On now = finished == Status::running   ? On::tick
                 : finished == Status::failure ? On::failure
                 : finished == Status::success ? On::success
                                               : On::done;
  const auto follow = [&](const Transition& transition) {
    if (transition.on != now && (transition.on != On::done || now == On::tick)) return false;
    frame.watch |= transition.condition->reads;
    if (!transition.condition->test(frame)) return false;
    if (worker_of(frame).witness != nullptr) tell(worker_of(frame), states_[at.state], transition);
    if (at.child_runs) states_[at.state].behaviors[at.phase].halt(frame, state);
    at = {at.state, transition.target, exiting, false};
    return true;
  };
  for (const Transition& transition : anywhere_) {
    // Otherwise its target would be left and entered again for as long as the condition holds.
    if (transition.target != at.state && follow(transition)) return true;
  }
  return std::ranges::any_of(states_[at.state].transitions, follow);
}

void StateMachine::tell(Worker& worker, const State& from, const Transition& transition) const {
  const Account account{worker, "transition"};
  if (!account) return;
  const std::vector<NodeInfo>& nodes = worker.program->nodes;
  constexpr std::array occasions{"", " when its update succeeded", " when its update failed",
                                 " when its update ended"};
  const Reason* const test = worker.witness->last_test(transition.node);
  const bool ends = transition.target >= to_success;
  if (!ends) account.reason().about = states_[transition.target].node;
  account.reason().where = nodes[transition.node].where;
  account.say(join("went from ", quote(nodes[from.node].target), " to ",
                   !ends                             ? quote(nodes[account.reason().about].target)
                   : transition.target == to_success ? "success"
                                                     : "failure",
                   occasions[static_cast<std::size_t>(transition.on)],
                   test != nullptr ? ", as " + test->text : ""));
  account.cite(transition.node);
}

void StateMachine::explain(Frame& frame, const std::byte* state) const {
  if (state == nullptr) return;
  if (const Account account{worker_of(frame), "running"})
    account.reason().about = states_[load<Progress>(state).state].node;
}

void StateMachine::halt(Frame& frame, std::byte* state) const {
  auto at = load<Progress>(state);
  if (at.phase == idle) return;
  const State& present = states_[at.state];
  const bool exit_has_begun = at.phase == exiting && at.child_runs;
  if (at.child_runs) present.behaviors[at.phase].halt(frame, state);
  at.phase = exiting;
  if (!exit_has_begun && tick_phase(frame, state, at) == Status::running) {
    present.behaviors[exiting].halt(frame, state);
  }
  store(state, Progress{});
}

bool StateMachine::list_running(const std::byte* /*record*/, const std::byte* state,
                                std::vector<std::uint32_t>& parts) const {
  const auto at = load<Progress>(state);
  if (at.state >= states_.size() || at.phase > exiting) return false;
  if (at.child_runs) parts.push_back(states_[at.state].parts[at.phase]);
  return true;
}

bool StateMachine::carry(Carry& carry) const {
  auto at = load<Progress>(carry.state);
  const bool leads_to_state = at.phase == exiting && at.target < to_success;
  const std::optional<std::uint32_t> state = carry.child_now("state", at.state);
  const std::optional<std::uint32_t> target =
      leads_to_state ? carry.child_now("state", at.target) : at.target;
  if (!state || !target || at.phase > exiting) return false;
  at.state = static_cast<std::uint16_t>(*state);
  at.target = static_cast<std::uint16_t>(*target);
  const State& present = states_[at.state];
  const std::optional<std::uint32_t> part = carry.running_part();
  at.child_runs = part.has_value();
  store(carry.state, at);
  return !part ||
         (present.behaviors[at.phase].behavior != nullptr && *part == present.parts[at.phase]);
}

}  // namespace wits::tree
