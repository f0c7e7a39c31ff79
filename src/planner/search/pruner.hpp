#pragma once

#include "planner/search/request.hpp"

namespace wits::planner {

/// Finds the part of a domain that a cheapest plan for one request can use: the actions that can
/// be reached and can help, the facts that they need and can change, and the variables behind them.
class Pruner : Buffered {
 public:
  explicit Pruner(std::pmr::memory_resource* resource) : Buffered(resource) {}

  /// Fails if that already shows that there is no plan.
  Failure run(const Domain& domain, const Request& request);

  [[nodiscard]] std::span<const ActionId> actions() const { return kept_; }
  [[nodiscard]] std::span<const Fact> facts() const { return active_; }
  /// The variables whose values, and not only whose facts, a search must follow.
  [[nodiscard]] std::span<const Variable> variables() const { return followed_; }
  [[nodiscard]] bool holds_at_start(Fact fact) const { return (fact_marks_[fact] & initial) != 0; }
  /// The fact that makes a kept action pointless, or `none`.
  [[nodiscard]] Fact guard(ActionId action) const { return action_states_[action].only_for; }
  [[nodiscard]] double context_cost(ActionId action) const {
    return context_costs_[action] > 0 ? context_costs_[action] : 0;
  }
  /// Turns an outcome into `holds` or `fails` where this request decides it.
  Outcome::Kind resolve(ActionId action, Outcome outcome) {
    const bool open =
        outcome.kind == Outcome::Kind::by_request || outcome.kind == Outcome::Kind::may_hold;
    return open ? decide(action, outcome) : outcome.kind;
  }
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  // Wider than a byte, which the compiler would have to assume overwrites anything.
  using Marks = std::uint16_t;
  enum : Marks { initial = 1, reached = 2, needed = 4, threatened = 8, active = 16, blamed = 32 };
  /// Beside the directions: only the distance travelled from the variable matters.
  static constexpr Directions as_origin = 4;

  struct ActionState {
    std::uint32_t missing = none;  ///< Preconditions not yet reached.
    Fact only_for = none;          ///< The one flag for which it is kept, if it needs the opposite.
    bool kept = false;
  };

  void find_available(const Request& request);
  bool reach();
  void reach_outcomes(ActionId action);
  [[nodiscard]] bool is_unreached(Fact fact) const {
    return (fact_marks_[fact] & (needed | reached)) == needed;
  }
  [[nodiscard]] Fact first_unreached(std::span<const Fact> facts) const;
  Failure blame(Fact fact);
  Outcome::Kind decide(ActionId action, Outcome outcome);
  void select(std::span<const Fact> goal);
  void need(Fact fact);
  void mark(Fact fact, Marks added);
  void keep_achievers(Fact fact);
  void keep(ActionId action, Fact purpose);
  void keep_inputs(ActionId action);
  void want(Variable variable, Directions directions);
  void want_inputs(Formula formula);
  void want_origin(Variable position, double rate);
  void follow(Variable variable, Directions directions);
  void keep_writers(Variable variable);
  bool ask_context(const Context& context, Failure& failure);
  [[nodiscard]] World world() const { return {values_, places_}; }

  const Domain* domain_ = nullptr;
  Buffer<double> values_{memory};
  Buffer<double> trial_values_{memory};
  Buffer<Vec3> places_{memory};
  Buffer<Marks> fact_marks_{memory};
  Buffer<std::uint8_t> available_{memory};
  Buffer<ActionState> action_states_{memory};
  Buffer<double> context_costs_{memory};
  Buffer<Directions> wanted_{memory};
  Buffer<double> highest_rates_{memory};
  Buffer<Fact> queue_{memory};
  Buffer<ActionId> ready_{memory};
  Buffer<ActionId> kept_{memory};
  Buffer<Fact> active_{memory};
  Buffer<Variable> followed_{memory};
  Buffer<Variable> changed_wants_{memory};
  std::uint64_t work_ = 0;
};

}  // namespace wits::planner
