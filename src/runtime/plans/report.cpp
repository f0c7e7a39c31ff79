#include "core/text.hpp"
#include "runtime/engine.hpp"
#include "runtime/plans/plan_node.hpp"
#include "runtime/why/account.hpp"
#include "runtime/why/witness.hpp"

namespace wits {

PlanReport detail::PlanNode::report(const Block& block, std::uint32_t slot) const {
  using State = PlanReport::State;
  const Run& run = run_in(block.record(slot));
  PlanReport told{node_, run.phase == Phase::idle      ? State::idle
                         : run.phase <= Phase::refused ? State::thinking
                         : run.phase <= Phase::waiting ? State::waiting
                                                       : State::running};
  const Value kept =
      read_cell(Kind::string, block.record(slot) + block.program->slots[plan_].offset, block.heap);
  if (!run.has_plan) {
    told.why = kept.text();
    return told;
  }
  told.cost = run.cost;
  Arena arena;
  std::uint32_t passed = 0;
  for (Steps steps(kept.bytes()); !steps.empty(); passed += steps.pop_front()) {
    if (passed < run.cursor) ++told.next;
    told.steps.push_back({actions_[steps.front().action].name, {}, steps.front().count});
    for (ArgumentReader arguments = steps.arguments(); !arguments.empty();) {
      told.steps.back().arguments.emplace_back(arguments.next(arena));
    }
  }
  return told;
}

void detail::PlanNode::explain(Frame& frame, const std::byte* /*state*/) const {
  Worker& worker = worker_of(frame);
  const Run& run = run_in(worker.record);
  PlanReport told = report(*worker.block, worker.slot());
  if (run.phase == Phase::idle && told.why.empty() && told.steps.empty()) return;
  const Account account{worker, "plan"};
  if (!account) return;
  const std::string pause = worker.is_due(run.alarm) ? "" : " in " + spell_wait(worker, run.alarm);
  const std::string plan = join("plan costs ", detail::spell_number(told.cost));
  if (run.phase == Phase::idle) {
    if (!pause.empty()) {
      account.object(join("it has no plan, as ", told.why, "; it may try again", pause));
    } else {
      account.say(run.has_plan ? "its last " + plan : "it last had no plan, as " + told.why);
    }
  } else if (told.state == PlanReport::State::thinking) {
    account.say("it is waiting for a plan");
  } else if (run.phase == Phase::resting) {
    account.say("it will plan again" + pause);
  } else if (told.state == PlanReport::State::waiting) {
    account.say(has_way(worker) ? join("the ", plan, ", and is about to begin")
                                : "another plan, of no lower priority, is in its way");
  } else {
    account.say(join("the ", plan, ", and is at step ", std::min(told.next + 1, told.steps.size()),
                     " of ", told.steps.size()));
  }
  account.reason().plan = std::move(told);
}

std::vector<PlanReport> plans_of(const Runtime& runtime, Agent agent) {
  const detail::Engine& engine = detail::insides(runtime);
  const detail::Block* const block = engine.busy ? nullptr : engine.world.block_of(agent);
  std::vector<PlanReport> reports;
  if (block == nullptr) return reports;
  for (const detail::PlanNode* const node : block->program->plan_nodes) {
    reports.push_back(node->report(*block, agent.index % detail::block_size));
  }
  return reports;
}

std::string to_string(std::span<const PlanReport::Step> steps) {
  std::string text;
  for (const auto& [action, arguments, count] : steps) {
    text += join(text.empty() ? "" : ", ", action);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      text += join(i == 0 ? "(" : ", ", to_string(arguments[i].view()),
                   i + 1 == arguments.size() ? ")" : "");
    }
    if (count != 1) text += join(" x", count);
  }
  return text;
}

}  // namespace wits
