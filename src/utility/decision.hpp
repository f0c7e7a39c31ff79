#pragma once

#include "utility/recall.hpp"

namespace wits::utility {

struct Choice {
  std::uint32_t option = nothing;
  Agent target;
  float score = 0;
};

/// Scores the worker's agent and picks from its shortlist. It gives the running choice, without a
/// random draw, if that is on the list; and no option if nothing that it may take scores above 0.
Choice decide(const Model& model, detail::Worker& worker);

/// The choice that the host's force makes of an option: with the given target, or else the best, or
/// else the nearest. No option if it needs a target and there is none.
Choice force(const Model& model, detail::Worker& worker, std::uint32_t option, Agent target);

/// Readies the scoring for each step and block, and wakes agents whose target is gone.
std::unique_ptr<detail::Pass> make_scoring_pass(const Model& model);

}  // namespace wits::utility
