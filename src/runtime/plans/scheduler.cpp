// An agent's scheduler has no state of its own: it is the phases of the agent's plan nodes.

#include "runtime/plans/plan_node.hpp"

namespace wits::detail {

bool PlanNode::is_rival(const PlanNode& other) const {
  return other.outer_ == outer_ && other.node_ != node_;
}

/// A running plan gives way only to a strictly higher one, and the best waiting plan goes first.
bool PlanNode::has_way(Worker& worker) const {
  const double priority = run_in(worker.record).priority;
  for (const PlanNode* const other : worker.program->plan_nodes) {
    const Run& theirs = other->run_in(worker.record);
    if (theirs.phase < Phase::waiting || !is_rival(*other)) continue;
    if (theirs.phase == Phase::waiting ? theirs.priority > priority : theirs.priority >= priority) {
      worker.watch |= scheduler_bit_;
      return false;
    }
  }
  return true;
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
