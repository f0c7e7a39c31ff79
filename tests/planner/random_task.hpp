#pragma once

#include <optional>
#include <vector>

#include "planner/workshop.hpp"

namespace wits::planner {

/// A random task in a plain form of its own, with a simulator and an exhaustive search that share
/// no logic with the planner.
class RandomTask {
 public:
  enum class Style {
    flags,
    wide,     ///< Flags, and a token on a track of more than 64 places.
    numbers,  ///< Flags, bounded counters, orders, travel and costs that depend on the state.
  };

  RandomTask(Style style, std::uint64_t seed);

  /// Draws another start state.
  void restart();
  void describe_to(Workshop& workshop) const;
  [[nodiscard]] std::vector<double> start_values() const;
  [[nodiscard]] std::optional<double> least_cost() const;
  /// Nothing unless the plan is valid.
  [[nodiscard]] std::optional<double> cost_of(std::span<const Step> plan) const;

 private:
  /// `variable <compare> constant + other`; for the position, whether it is near place `constant`.
  struct Check {
    int variable;
    Compare compare;
    int constant;
    int other = -1;
  };
  /// Adds or assigns `constant + other`.
  struct Change {
    int variable;
    bool adds;
    int constant;
    int other = -1;
  };
  struct Needs {
    std::vector<Check> checks;
    int order = -1;
  };
  struct Order {
    Needs first;
    Check second;
  };
  struct Move {
    Needs needs;
    std::vector<Change> changes;
    double cost = 0;
    int costly = -1;  ///< A variable whose square is added to the cost.
    int rate = -1;    ///< If not negative, the last change is a journey.
  };
  /// The variables, then whether each order has been kept.
  using State = std::vector<int>;

  int below(int count);
  Check draw_check();
  Needs draw_needs(int most);
  void draw_change(Move& move);
  Move draw_move();
  void lay_track();

  [[nodiscard]] double way(int from, int to) const;
  [[nodiscard]] bool passes(const Check& check, const State& state) const;
  [[nodiscard]] bool passes(const Needs& needs, const State& state) const;
  [[nodiscard]] State first_state() const;
  double take(const Move& move, State& state) const;
  Fact fact_of(const Check& check, Workshop& workshop) const;
  std::vector<Fact> facts_of(const Needs& needs, Workshop& workshop) const;

  std::uint64_t seed_;
  std::uint64_t draws_ = 0;
  int flags_ = 0;
  int counters_ = 0;
  int position_ = -1;
  int track_ = -1;
  std::vector<Vec3> places_;
  std::vector<Order> orders_;
  std::vector<Move> moves_;
  Needs goal_;
  State start_;
};

}  // namespace wits::planner
