// The solver without a brain around it: with ranges, and grounding each decision afresh.

#include "rules/solver/solver.hpp"

#include "rules/problem.hpp"

namespace wits::bench {
namespace {

std::shared_ptr<const asp::Ranges> ranges_of(const std::vector<Reading>& readings) {
  asp::Ranges ranges;
  ranges.certain.function("currentBrainID", 1).number(1);
  for (const Reading& reading : readings) {
    asp::Terms& facts = ranges.possible;
    facts.function(reading.predicate, 3 + reading.shape.size()).constant(reading.object);
    facts.function("objectIndex", 1).number(reading.object_index);
    for (const std::int32_t size : reading.shape) facts.interval(0, size - 1);
    reading.choices == 2 ? facts.one_of(2).constant("false").constant("true")
                         : facts.interval(0, reading.choices - 1);
  }
  return std::make_shared<asp::Ranges>(std::move(ranges));
}

template <bool with_ranges>
void decide_by_solver(benchmark::State& state, const RuleProblem& problem) {
  const auto sources = asp::read_sources(std::array{problem.file(".asp")});
  if (!sources) return state.SkipWithError(to_string(sources.diagnostics()).c_str());
  const auto program = asp::Program::compile(*sources);
  if (!program) return state.SkipWithError(to_string(program.diagnostics()).c_str());
  const auto ranges = with_ranges ? ranges_of(problem.decisions.front()) : nullptr;
  asp::Solver solver;
  const Decide decide = [&](const std::vector<Reading>& readings) -> std::optional<std::int64_t> {
    const asp::Answer answer = solver.solve({*program, ranges, facts_of(readings)});
    if (answer.outcome == asp::Outcome::error || answer.limit != asp::Limit::none)
      return std::nullopt;
    std::int64_t sum = 0;
    for (const asp::Cost& cost : answer.cost) sum += cost.sum;
    return sum;
  };
  // Starting the worker and grounding once are part of loading.
  decide(problem.decisions.back());
  measure_decisions(state, problem, decide);
}

[[maybe_unused]] const bool solver_registered =
    register_rules("solver", decide_by_solver<true>) &&
    register_rules("solver_afresh", decide_by_solver<false>);

}  // namespace
}  // namespace wits::bench
