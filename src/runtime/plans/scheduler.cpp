// An agent's scheduler has no state of its own: it is the phases of the agent's plan nodes.

#include "runtime/plans/plan_node.hpp"

namespace wits::detail {

bool PlanNode::is_rival(const PlanNode& other) const {
  return other.outer_ == outer_ && other.node_ != node_;
}

/// A running plan gives way only to a strictly higher one, and the best waiting plan goes first.
/// That gets one tick to start in, since a rival may bring plan after plan that never does.
bool PlanNode::has_way(Worker& worker) const {
  Run& run = run_in(worker.record);
  const bool has_yielded = std::exchange(run.alarm, 0) != 0;
  bool better_waits = false;
  for (const PlanNode* const other : worker.program->plan_nodes) {
    const Run& theirs = other->run_in(worker.record);
    if (theirs.phase < Phase::waiting || !is_rival(*other)) continue;
    if (theirs.phase == Phase::waiting) {
      better_waits = better_waits || theirs.priority > run.priority;
    } else if (theirs.priority >= run.priority) {
      worker.watch |= scheduler_bit_;
      return false;
    }
  }
  if (!better_waits || has_yielded) return true;
  run.alarm = worker.after_ticks(1);
  worker.wake_at(run.alarm);
  return false;
}

void PlanNode::take_scheduler(Worker& worker) const {
  for (const PlanNode* const other : worker.program->plan_nodes) {
    Run& theirs = other->run_in(worker.record);
    if (theirs.phase <= Phase::waiting || !is_rival(*other)) continue;
    other->leave_scheduler(worker, Phase::displaced);
    other->keep_why(worker, "a plan of higher priority took over");
    theirs.alarm = 0;
    theirs.replans = true;
    worker.poll();  // It may have had its tick, and must learn what to wait for.
  }
  run_in(worker.record).phase = Phase::between_steps;
}

void PlanNode::leave_scheduler(Worker& worker, Phase next) const {
  const Phase phase = std::exchange(run_in(worker.record).phase, next);
  if (phase == Phase::in_step) {
    const PlanAction& action = actions_[rest_of(worker).steps.front().action];
    action.body.behavior->halt(worker, worker.record + step_state_);
  }
  if (phase >= Phase::waiting) worker.note_write(scheduler_bit_);
}

}  // namespace wits::detail
