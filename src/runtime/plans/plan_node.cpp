#include "runtime/plans/plan_node.hpp"

#include "core/text.hpp"
#include "runtime/why/account.hpp"
#include "runtime/why/observer.hpp"

namespace wits::detail {
namespace {

/// A plan of more instant steps than this goes on in the next tick.
constexpr std::uint32_t steps_per_tick = 256;
constexpr std::uint32_t most_doublings = 4;

void count_up(std::uint8_t& count) { count = count < 255 ? count + 1 : count; }

}  // namespace

Status PlanNode::tick(Frame& frame, std::byte* /*state*/) const {
  Worker& worker = worker_of(frame);
  Run& run = run_in(worker.record);
  if (run.phase == Phase::idle) return begin(worker, run);
  for (std::uint32_t turn = 1;; ++turn) {
    if (const Ending ending = advance(worker, run)) {
      frame.mark_impure();
      return *ending;
    }
    if (turn >= steps_per_tick && run.phase != Phase::resting) run.alarm = frame.after_ticks(1);
  }
}

void PlanNode::halt(Frame& frame, std::byte* /*state*/) const {
  end(worker_of(frame), run_in(frame.record), Status::running);
}

bool PlanNode::list_running(const std::byte* record, const std::byte* /*state*/,
                            std::vector<std::uint32_t>& parts) const {
  if (const Run& run = run_in(record); run.phase == Phase::in_step)
    parts.push_back(run.step_action);
  return true;
}

Status PlanNode::begin(Worker& worker, Run& run) const {
  if (is_needless(worker)) {
    if (run.defeats != 0) end(worker, run, Status::success);
    if (const Account account{worker, "goal"}) account.say("the goal holds already");
    return Status::success;
  }
  if (!worker.is_due(run.alarm)) {
    worker.reads |= clock_bit;
    worker.wake_at(run.alarm);
    if (worker.witness != nullptr) PlanNode::explain(worker, nullptr);
    return Status::failure;
  }
  worker.mark_impure();
  return ask(worker, run);
}

Status PlanNode::ask(Worker& worker, Run& run) const {
  run.alarm = 0;
  run.phase = may_ask(worker) ? Phase::thinking : Phase::resting;
  if (run.phase == Phase::thinking) request(worker);
  return Status::running;
}

PlanNode::Ending PlanNode::advance(Worker& worker, Run& run) const {
  if (!worker.is_due(run.alarm)) {
    worker.wake_at(run.alarm);
    return Status::running;
  }
  // For these two, `has_way` needs to know of the alarm.
  if (run.phase != Phase::displaced && run.phase != Phase::waiting) run.alarm = 0;
  switch (run.phase) {
    case Phase::refused:
      if (std::exchange(run.shuns, false)) return ask(worker, run);
      return end(worker, run, Status::failure);
    case Phase::resting: return ask(worker, run);
    case Phase::displaced: return has_way(worker) ? ask(worker, run) : Status::running;
    case Phase::waiting:
      if (has_way(worker)) return start_step(worker, run);
      reconsider(worker);
      return Status::running;
    case Phase::between_steps: return start_step(worker, run);
    case Phase::in_step: return continue_step(worker, run);
    default: return Status::running;  // The queue wakes it.
  }
}

PlanNode::Rest PlanNode::rest_of(const Worker& worker) const {
  const Run& run = run_in(worker.record);
  return {Steps(worker.read(worker.program->slots[plan_]).bytes().subspan(run.cursor)), run.done};
}

PlanNode::Ending PlanNode::start_step(Worker& worker, Run& run) const {
  const Rest rest = rest_of(worker);
  const Verdict verdict = check_before(worker, rest);
  if (verdict.is == Verdict::Is::broken) {
    // A plan that went stale before it began is not to blame.
    const bool began = run.phase != Phase::waiting || run.cursor != 0 || run.done != 0;
    return setback(worker, run, verdict.why, began);
  }
  if (verdict.is == Verdict::Is::needless || rest.steps.empty()) {
    return end(worker, run, Status::success);
  }
  ArgumentReader arguments = rest.steps.arguments();
  for (const std::uint32_t key : actions_[rest.steps.front().action].parameters) {
    worker.edit(key, {.value = arguments.next(worker.scratch)}, spot_);
  }
  return tick_step(worker, run);
}

PlanNode::Ending PlanNode::continue_step(Worker& worker, Run& run) const {
  const Verdict verdict = check_during(worker, rest_of(worker));
  if (verdict.is == Verdict::Is::broken) return setback(worker, run, verdict.why, false);
  return tick_step(worker, run);
}

PlanNode::Ending PlanNode::tick_step(Worker& worker, Run& run) const {
  const StepHeader step = rest_of(worker).steps.front();
  const auto number = static_cast<std::uint32_t>(step.action);
  const Behavior* const body = actions_[number].body.behavior;
  const std::size_t commands = worker.commands.size();
  Status status =
      body == nullptr ? Status::success : dispatch(*body, worker, worker.record + step_state_);
  // A step that is skipped or aborts pre-empts nothing.
  if (run.phase == Phase::waiting && (status == Status::running || status == Status::success)) {
    take_scheduler(worker);
  }
  if (status == Status::running) {
    run.phase = Phase::in_step;
    run.step_action = number;
    watch(worker);
    return status;
  }
  if (run.phase == Phase::in_step) run.phase = Phase::between_steps;
  if (status == Status::success && !complete(worker, number)) status = Status::failure;
  if (status == Status::failure) {
    run.shuns = std::exchange(run.failed_action, number + 1) == number + 1;
    ByteWriter why(worker.scratch);
    for (const std::string_view part :
         {std::string_view("'"), {actions_[number].name}, {"' failed"}})
      why.append(part);
    return setback(worker, run, why.text(), true);
  }
  if (++run.done == step.count) {
    run.cursor += rest_of(worker).steps.pop_front();
    run.done = 0;
  }
  // The next step must see what this one wrote to shared keys.
  if (worker.commands.size() != commands) run.alarm = worker.after_ticks(1);
  return std::nullopt;
}

PlanNode::Ending PlanNode::setback(Worker& worker, Run& run, std::string_view why,
                                   bool is_failure) const {
  leave_scheduler(worker, Phase::resting);
  keep_why(worker, why);
  if (is_failure && ++run.failures > retries_) return end(worker, run, Status::failure);
  if (const Account account{worker, "setback"})
    account.say(join("it planned again, as ", worker.read(worker.program->slots[plan_]).text()));
  run.replans = true;
  run.alarm = run.setbacks == 0 ? 0 : back_off(worker, run.setbacks);
  count_up(run.setbacks);
  return std::nullopt;
}

Status PlanNode::end(Worker& worker, Run& run, Status status) const {
  leave_scheduler(worker, Phase::idle);
  cancel(worker.record);
  run = {.cost = run.cost, .cursor = run.cursor, .defeats = run.defeats, .has_plan = run.has_plan};
  if (status == Status::success) run.defeats = 0;
  if (status == Status::failure) {
    count_up(run.defeats);
    run.alarm = back_off(worker, run.defeats);
    const std::string_view why = worker.read(worker.program->slots[plan_]).text();
    for (const auto& observer : worker.engine->observers)
      observer->on_plan_failure(worker, spot_, why);
    if (worker.witness != nullptr) PlanNode::explain(worker, nullptr);
  }
  return status;
}

Alarm PlanNode::back_off(const Worker& worker, std::uint32_t times) const {
  return worker.after_seconds(backoff_ * (1U << std::min(times - 1, most_doublings)));
}

void PlanNode::keep_why(Worker& worker, std::string_view why) const {
  run_in(worker.record).has_plan = false;
  worker.edit(plan_, {.value = why}, spot_);
  if (why_ != no_key) worker.edit(why_, {.value = why}, spot_);
}

void PlanNode::deliver(const Turn& turn, std::span<const std::byte> steps, double cost) const {
  Worker& worker = turn.worker;
  if (!worker.edit(plan_, {.value = Value(Kind::string, steps, 0, 0)}, spot_)) {
    return refuse(turn, "the plan is too long");
  }
  if (why_ != no_key) worker.edit(why_, {.value = ""}, spot_);
  Run& run = run_in(worker.record);
  const double priority = priority_->number(worker);
  run.priority = std::isnan(priority) ? 0 : priority;
  run.cost = cost;
  run.cursor = run.done = 0;
  run.phase = Phase::waiting;
  run.has_plan = true;
  run.shuns = false;
  if (const Account account{worker, "planned"})
    account.say(join("the plan was made at tick ", worker.world->tick));
  ++turn.counters.plans;
  if (run.replans) ++turn.counters.replans;
}

void PlanNode::refuse(const Turn& turn, std::string_view why) const {
  Run& run = run_in(turn.worker.record);
  run.phase = Phase::refused;
  if (!run.shuns) keep_why(turn.worker, why);
}

std::optional<std::uint32_t> PlanNode::shunned(const std::byte* record) const {
  const Run& run = run_in(record);
  return run.shuns ? std::optional(run.failed_action - 1) : std::nullopt;
}

}  // namespace wits::detail
