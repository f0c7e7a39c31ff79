#include "rules/problem.hpp"

#include <algorithm>
#include <chrono>

#include "core/text.hpp"

namespace wits::bench {
namespace {

std::uint32_t mix(std::uint32_t bits) {
  bits = (bits ^ (bits >> 16)) * 0x85EBCA6BU;
  bits = (bits ^ (bits >> 13)) * 0xC2B2AE35U;
  return bits ^ (bits >> 16);
}

std::vector<Reading> readings_of(std::string_view name, std::uint32_t decision) {
  const auto read = [&](Reading reading, std::uint32_t first, std::uint32_t stride = 1) {
    std::uint32_t count = 1;
    for (const std::int32_t size : reading.shape) count *= size;
    for (std::uint32_t index = 0; index < count; ++index) {
      const std::uint32_t bits = mix(mix(decision + 1) + first + index * stride);
      reading.values.push_back(reading.choices == 2 ? bits % 5 == 0 : bits % reading.choices);
    }
    return reading;
  };
  if (name == "small") {
    return {read({"guardHealth", "guard", 1, {}, 101}, 0),
            read({"enemyDistance", "guard", 1, {8}, 60}, 1)};
  }
  if (name == "frogger") {
    return {read({"frogRow", "frog", 1, {}, 9}, 0), read({"frogColumn", "frog", 1, {}, 15}, 1),
            read({"road", "world", 2, {13, 15}, 2}, 2)};
  }
  return {read({"threatRow", "world", 2, {8}, 48}, 0, 2),
          read({"threatColumn", "world", 2, {8}, 48}, 1, 2),
          read({"wall", "world", 2, {48, 48}, 2}, 16)};
}

std::optional<std::int64_t> sum_of_costs(const RuleProblem& problem, const Decide& decide) {
  std::int64_t sum = 0;
  for (const auto& readings : problem.decisions) {
    const auto cost = decide(readings);
    if (!cost) return std::nullopt;
    sum += *cost;
  }
  return sum;
}

/// False if a pass failed.
bool time_passes(benchmark::State& state, const std::function<bool()>& take_all_decisions) {
  const auto start = std::chrono::steady_clock::now();
  for ([[maybe_unused]] auto pass : state) {
    if (!take_all_decisions()) return false;
  }
  // By the wall clock, since other processes do the work. UseRealTime would change the name.
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  state.counters["items_per_second"] = double(state.iterations() * rule_decisions) / wall.count();
  return true;
}

void report_sum(benchmark::State& state, const RuleProblem& problem,
                std::optional<std::int64_t> sum) {
  if (!sum) return state.SkipWithError("a decision failed: is clingo installed?");
  if (*sum != problem.cost_sum)
    return state.SkipWithError(join("wrong sum of costs: ", *sum).c_str());
  state.SetLabel(join("sum of costs ", *sum));
}

}  // namespace

std::string RuleProblem::file(std::string_view ending) const {
  return join(WITS_SOURCE_DIR "/bench/rules/", name, ending);
}

RuleProblem rule_problem(std::string_view name) {
  RuleProblem problem{std::string(name), name == "small" ? 3164 : name == "frogger" ? 836 : 179};
  for (std::uint32_t decision = 0; decision < rule_decisions; ++decision) {
    problem.decisions.push_back(readings_of(name, decision));
  }
  return problem;
}

asp::Terms facts_of(const std::vector<Reading>& readings) {
  asp::Terms facts;
  facts.function("currentBrainID", 1).number(1);
  for (const auto& [predicate, object, object_index, shape, choices, values] : readings) {
    asp::Terms start;
    start.function(predicate, 3 + shape.size())
        .constant(object)
        .function("objectIndex", 1)
        .number(object_index);
    for (std::int32_t index = 0; const std::int32_t value : values) {
      facts.append(start.bytes());
      if (shape.size() == 2) facts.number(index / shape[1]);
      if (!shape.empty()) facts.number(index++ % shape.back());
      choices == 2 ? facts.constant(value != 0 ? "true" : "false") : facts.number(value);
    }
  }
  return facts;
}

void measure_decisions(benchmark::State& state, const RuleProblem& problem, const Decide& decide) {
  std::optional<std::int64_t> sum;
  time_passes(state, [&] { return (sum = sum_of_costs(problem, decide)).has_value(); });
  report_sum(state, problem, sum);
}

void measure_decisions(benchmark::State& state, const RuleProblem& problem, const Act& act,
                       const Decide& decide) {
  const bool acted =
      time_passes(state, [&] { return std::ranges::all_of(problem.decisions, std::cref(act)); });
  report_sum(state, problem, acted ? sum_of_costs(problem, decide) : std::nullopt);
}

bool register_rules(const std::string& method, void (*run)(benchmark::State&, const RuleProblem&)) {
  for (const char* name : rule_problem_names) {
    benchmark::RegisterBenchmark(join("rules/", method, "/", name).c_str(),
                                 [=](benchmark::State& state) { run(state, rule_problem(name)); })
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}

}  // namespace wits::bench
