#pragma once

#include "utility/recall.hpp"
#include "utility/scoring.hpp"

namespace wits::utility {

/// Scores the worker's agent and picks from its shortlist. It gives the running choice, without a
/// random draw, if that is on the list; and no option if nothing that it may take scores above 0.
Choice decide(const Model& model, detail::Worker& worker);

/// Whether this tick has left alone all that the scores depend on.
inline bool is_fresh(const Model& model, const detail::Worker& worker) {
  return (worker.written & model.while_idle.reads) == 0;
}

/// The quick way to decide, if the agent is the next of those that were scored ahead and has a
/// best option; otherwise null.
inline const Choice* take_scored(const Model& model, detail::Worker& worker) {
  if (worker.at_hand.owner != &model || !is_fresh(model, worker)) return nullptr;
  Lookahead& ahead = *static_cast<Lookahead*>(worker.at_hand.room);
  const std::uint32_t row = ahead.next;
  if (row == ahead.count || ahead.slots[row] != worker.slot() ||
      ahead.best[row].option == nothing) {
    return nullptr;
  }
  ++ahead.taken;
  ++ahead.next;
  return &ahead.best[row];
}

/// The choice that the host's force makes of an option: with the given target, or else the best, or
/// else the nearest. No option if it needs a target and there is none.
Choice force(const Model& model, detail::Worker& worker, std::uint32_t option, Agent target);

/// Readies the scoring for each step and block, and wakes agents whose target is gone.
std::unique_ptr<detail::Pass> make_scoring_pass(const Model& model);

}  // namespace wits::utility
