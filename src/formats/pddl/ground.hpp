#pragma once

#include "formats/pddl/model.hpp"
#include "planner/search/request.hpp"

namespace wits::pddl {

/// The states from which a ground domain must be able to plan.
enum class Start : std::uint8_t {
  /// The problem's own: whatever cannot be reached from there is left out.
  problem,
  /// Any, as for a brain's action set. Only a relation that has arguments, appears in `:init` and
  /// is changed by no action is taken as fixed. Numbers default to 0, and costs to `total-cost`.
  any,
};

/// Actions and variables are named as in PDDL: "(move a b)", "(at a)", "(fuel truck)".
struct Ground {
  planner::Domain domain;
  std::vector<double> values;  ///< The problem's initial state.
  std::vector<planner::Fact> goal;

  [[nodiscard]] planner::Request request() const { return {.values = values, .goal = goal}; }
};

Result<Ground> ground(const Model& model, Start start = Start::problem);

}  // namespace wits::pddl
