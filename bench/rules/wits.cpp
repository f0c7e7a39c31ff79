// A rule brain in a runtime, from the sensors' values to the applied answer.

#include <memory>
#include <numeric>

#include "rules/problem.hpp"
#include "wits/load.hpp"
#include "wits/rules.hpp"

namespace wits::bench {
namespace {

Error sense(Runtime& runtime, Agent agent, const Key<Value>& key, const Reading& reading) {
  if (reading.shape.empty()) return runtime.set(agent, key, Value(reading.values[0]));
  if (reading.shape.size() == 1) return runtime.set(agent, key, Value(std::span(reading.values)));
  std::array<bool, 48 * 48> cells;
  std::ranges::copy(reading.values, cells.begin());
  const std::span<const bool> grid(cells.data(), reading.values.size());
  return runtime.set(agent, key, Value(grid).as_grid(reading.shape[1]));
}

void decide_by_brain(benchmark::State& state, const RuleProblem& problem) {
  const auto brain = load_brain(problem.file(".brain.yaml"));
  if (!brain) return state.SkipWithError(to_string(brain.diagnostics()).c_str());
  std::vector<Key<Value>> keys;
  for (const Reading& reading : problem.decisions[0])
    keys.push_back(brain->key<Value>(reading.predicate));
  Runtime runtime;
  const Agent agent = runtime.spawn(*brain);
  const Act act = [&](const std::vector<Reading>& readings) {
    const std::uint64_t solves = runtime.job_counters().solves;
    for (std::size_t at = 0; at < keys.size(); ++at) {
      if (sense(runtime, agent, keys[at], readings[at]) != Error::none) return false;
    }
    // A run of the brain is one decision, and ends when the answer is applied.
    do {
      if (runtime.step(1.0 / 60) != Error::none) return false;
    } while (runtime.status(agent) == Status::running);
    return runtime.job_counters().solves == solves + 1;
  };
  // Reading the costs spells out every fact, which no game does for each decision.
  const Decide decide = [&](const std::vector<Reading>& readings) -> std::optional<std::int64_t> {
    if (!act(readings)) return std::nullopt;
    const rules::Decision decision = rules::decisions_of(runtime, agent).at(0);
    using State = rules::Decision::State;
    if (decision.state != State::optimal && decision.state != State::satisfiable &&
        decision.state != State::unsatisfiable) {
      return std::nullopt;
    }
    return std::accumulate(decision.cost.begin(), decision.cost.end(), std::int64_t{0});
  };
  // Starting the worker and grounding once are part of loading.
  decide(problem.decisions.back());
  measure_decisions(state, problem, act, decide);
}

[[maybe_unused]] const bool wits_registered = register_rules("wits", decide_by_brain);

}  // namespace
}  // namespace wits::bench
