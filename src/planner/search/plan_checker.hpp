#pragma once

#include "planner/search/request.hpp"

namespace wits::planner {

/// Simulates a plan, or the rest of one, to see whether it still works from a new state.
class PlanChecker : Buffered {
 public:
  struct Verdict {
    Failure failure;       ///< No failure if every step can be taken and the goal then holds.
    std::size_t step = 0;  ///< The step that fails, or the number of steps.
    double cost = 0;       ///< Of what came before any failure.
  };

  explicit PlanChecker(std::pmr::memory_resource* resource = std::pmr::get_default_resource())
      : Buffered(resource) {}

  /// Asks the request's context once at most for each action of the plan.
  Verdict check(const Domain& domain, const Request& request, std::span<const Step> plan);
  /// The value of each variable where the last check stopped.
  [[nodiscard]] std::span<const double> values() const { return values_; }

 private:
  Failure take(const Domain& domain, const Request& request, ActionId action, double& cost);
  std::optional<double> ask(const Context& context, ActionId action);
  [[nodiscard]] Fact first_unmet(std::span<const Fact> facts) const;

  struct Answer {
    ActionId action;
    std::optional<double> cost;
  };

  Buffer<double> values_{memory};
  Buffer<double> new_values_{memory};
  Buffer<std::uint8_t> truths_{memory};
  Buffer<Answer> answers_{memory};
};

}  // namespace wits::planner
