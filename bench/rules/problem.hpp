#pragma once

// The three decisions of the rule benchmark, as sensor values and as facts.

#include <benchmark/benchmark.h>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rules/solver/terms.hpp"

namespace wits::bench {

inline constexpr std::uint32_t rule_decisions = 100;

/// One sensor's values in one decision: a scalar, a list or a grid, row by row.
struct Reading {
  const char* predicate;
  const char* object;
  std::int32_t object_index;
  std::vector<std::int32_t> shape;
  std::int32_t choices;  ///< Its values are below this. With 2 they are `false` and `true`.
  std::vector<std::int32_t> values;
};

struct RuleProblem {
  std::string name;
  std::int64_t cost_sum;
  std::vector<std::vector<Reading>> decisions;

  [[nodiscard]] std::string file(std::string_view ending) const;
};

inline constexpr std::array rule_problem_names{"small", "frogger", "large"};
RuleProblem rule_problem(std::string_view name);

asp::Terms facts_of(const std::vector<Reading>& readings);

/// Takes a decision and gives the sum of its costs, or nothing if it failed.
using Decide = std::function<std::optional<std::int64_t>(const std::vector<Reading>&)>;
/// Takes a decision without reading its costs. False if it failed.
using Act = std::function<bool(const std::vector<Reading>&)>;
/// Each pass takes all the decisions. The label is the sum of their costs, which must be right.
void measure_decisions(benchmark::State& state, const RuleProblem& problem, const Decide& decide);
/// For a method that needs no costs: `act` is timed, and a pass of `decide` after it gives the sum.
void measure_decisions(benchmark::State& state, const RuleProblem& problem, const Act& act,
                       const Decide& decide);
/// Registers `rules/METHOD/NAME` for each problem.
bool register_rules(const std::string& method, void (*run)(benchmark::State&, const RuleProblem&));

}  // namespace wits::bench
