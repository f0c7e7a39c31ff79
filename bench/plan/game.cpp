// The game-like tasks of corpus/planning/game.jsonl. Reading and grounding are outside the timing,
// and prune nothing: both planners get every atom and action, and Wits prunes within its request.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "baseline.hpp"
#include "core/text.hpp"
#include "formats/pddl/ground.hpp"
#include "planner/search/search.hpp"

namespace wits::bench {
namespace {

struct GameCase {
  pddl::Ground ground;
  WordTask words;
  std::optional<double> cost;
};

WordTask::Condition word_condition(const planner::Domain& domain,
                                   std::span<const planner::Fact> facts) {
  WordTask::Condition condition;
  for (const planner::Fact fact : facts) {
    const planner::Variable atom = domain.facts[fact].subject;
    condition.mask |= std::uint64_t{1} << atom;
    if (domain.variables[atom].when_set == fact) condition.value |= std::uint64_t{1} << atom;
  }
  return condition;
}

WordTask word_task(const pddl::Ground& ground) {
  const planner::Domain& domain = ground.domain;
  WordTask task{.goal = word_condition(domain, ground.goal)};
  for (std::size_t atom = 0; atom < ground.values.size(); ++atom) {
    if (ground.values[atom] != 0) task.start |= std::uint64_t{1} << atom;
  }
  for (std::size_t action = 0; action < domain.actions.size(); ++action) {
    std::vector<planner::Fact> effects;
    for (const planner::Effect& effect : domain.effects[action]) {
      const bool deletes = domain.value(effect.value, {}) == 0;
      effects.push_back(domain.variables[effect.variable].when_set + (deletes ? 1 : 0));
    }
    task.actions.push_back(
        {word_condition(domain, domain.preconditions[action]), word_condition(domain, effects),
         static_cast<std::uint32_t>(domain.value(domain.actions[action].cost, {}))});
  }
  return task;
}

/// Empty if the file is missing, or has a case that does not load or fit the baseline.
std::vector<GameCase> load_game_cases() {
  const char* const shared = std::getenv("WITS_SHARED");
  std::ifstream file(join(shared != nullptr ? shared : WITS_SOURCE_DIR "/../shared",
                          "/corpus/planning/game.jsonl"));
  std::vector<GameCase> cases;
  for (std::string line; std::getline(file, line);) {
    if (trim(line).empty()) continue;
    const auto row = nlohmann::json::parse(line);
    const auto domain = pddl::parse(row["domain"], "domain");
    const auto problem = pddl::parse(row["problem"], "problem");
    if (!domain || !problem) return {};
    const auto model = pddl::read_model(&*domain, &*problem);
    if (!model) return {};
    auto ground = pddl::ground(*model, pddl::Start::any);
    if (!ground || ground->values.size() > 64) return {};
    WordTask words = word_task(*ground);
    cases.push_back({std::move(*ground), std::move(words)});
    if (!row["cost"].is_null()) cases.back().cost = row["cost"].get<double>();
  }
  return cases;
}

/// `solve` gives a case's cost, or nothing if it has no plan.
template <class Solve>
void run_game_cases(benchmark::State& state, Solve solve) {
  const std::vector<GameCase> cases = load_game_cases();
  if (cases.empty()) return state.SkipWithError("cannot load corpus/planning/game.jsonl");
  std::vector<double> times(cases.size(), 1e18);  // Each case's best, as in the peers' figures.
  std::size_t right = 0;
  for ([[maybe_unused]] auto pass : state) {
    right = 0;
    auto before = std::chrono::steady_clock::now();
    for (std::size_t index = 0; index < cases.size(); ++index) {
      if (solve(cases[index]) == cases[index].cost) ++right;
      const auto now = std::chrono::steady_clock::now();
      const std::chrono::duration<double, std::micro> time = now - before;
      times[index] = std::min(times[index], time.count());
      before = now;
    }
  }
  std::sort(times.begin(), times.end());
  state.counters["median_us"] = times[times.size() / 2];
  state.counters["slowest_us"] = times.back();
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(cases.size()));
  state.SetLabel(join(right, " of ", cases.size(), " at the optimal cost"));
}

void plan_game_with_wits(benchmark::State& state) {
  planner::Search search;
  run_game_cases(state, [&search](const GameCase& next) -> std::optional<double> {
    search.start(next.ground.domain, next.ground.request());
    if (search.advance() == planner::SearchStatus::unsolvable) return std::nullopt;
    return search.status() == planner::SearchStatus::solved ? search.cost() : -1;
  });
}

void plan_game_with_baseline(benchmark::State& state) {
  Dijkstra search;
  std::vector<std::uint32_t> plan;
  run_game_cases(state, [&](const GameCase& next) -> std::optional<double> {
    return search.solve(next.words, plan);
  });
}

BENCHMARK(plan_game_with_wits)->Name("plan/wits/game")->Unit(benchmark::kMicrosecond);
BENCHMARK(plan_game_with_baseline)->Name("plan/baseline/game")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace wits::bench
