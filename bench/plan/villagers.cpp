// Planning through brains: one woodcutter's request, and 5,000 villagers at one alarm.

#include <benchmark/benchmark.h>

#include <chrono>

#include "core/random.hpp"
#include "core/text.hpp"
#include "wits/load.hpp"
#include "wits/plans.hpp"

namespace wits::bench {
namespace {

constexpr double step_seconds = 1.0 / 60;

/// Nobody finishes an instruction, so each change of `global.alarm` makes everyone plan once.
struct Hamlet {
  explicit Hamlet(JobOptions jobs) : runtime({.jobs = jobs}) {}

  Brain thing(const char* tag) const {
    BrainBuilder builder;
    builder.name = tag;
    return *builder.embodied().build();
  }
  Agent put(const Brain& kind, Vec3 at) {
    const Agent agent = runtime.spawn(kind);
    runtime.place(agent, at);
    return agent;
  }
  Vec3 anywhere() {
    const auto coordinate = [this] {
      return static_cast<float>(500 * unit_interval(random_bits(1, draws++)));
    };
    return {coordinate(), 0, coordinate()};
  }
  void toggle_alarm() { runtime.set(alarm, !*runtime.get(alarm)); }

  Brain brain = *load_brain(WITS_SOURCE_DIR "/bench/plan/villager.brain.yaml");
  Key<bool> alarm = brain.key<bool>("global.alarm");
  Runtime runtime;
  std::uint64_t draws = 0;
};

/// The whole way from a request to the first instruction, which takes two steps, with the cache
/// off.
void plan_axe_in_brain(benchmark::State& state) {
  constexpr int cutters = 1000;
  Hamlet hamlet({.work_per_step = ~0U, .cache = false});
  hamlet.put(hamlet.thing("axe"), {7, 0, 7});
  hamlet.put(hamlet.thing("glove"), {-7, 0, 7});
  hamlet.put(hamlet.thing("tree"), {0, 0, 19});
  Agent last;
  for (int i = 0; i < cutters; ++i) last = hamlet.put(hamlet.brain, {});
  Snapshot start;
  hamlet.runtime.snapshot(start);
  while (state.KeepRunningBatch(cutters)) {
    hamlet.runtime.restore(start);
    hamlet.runtime.step(step_seconds);
    hamlet.runtime.step(step_seconds);
  }
  state.SetItemsProcessed(state.iterations());
  state.SetLabel(join("cost ", static_cast<float>(plans_of(hamlet.runtime, last).back().cost)));
}

/// Only the steps in which some job was waiting count towards `within_budget`.
void plan_at_alarm(benchmark::State& state) {
  constexpr double budget = 0.002;
  constexpr int villagers = 5000;
  Hamlet hamlet({.seconds_per_step = budget});
  for (const auto& [tag, count] : {std::pair{"axe", 50},
                                   {"glove", 50},
                                   {"tree", 2000},
                                   {"armoury", 20},
                                   {"house", 500},
                                   {"wolf", 30}}) {
    const Brain kind = hamlet.thing(tag);
    for (int i = 0; i < count; ++i) hamlet.put(kind, hamlet.anywhere());
  }
  for (int i = 0; i < villagers; ++i) {
    const Agent villager = hamlet.put(hamlet.brain, hamlet.anywhere());
    hamlet.runtime.set(villager, hamlet.brain.key<bool>("brave"), i % 2 == 0);
  }
  double steps = 0;
  double within = 0;
  double longest_step = 0;
  for ([[maybe_unused]] auto alarm : state) {
    hamlet.toggle_alarm();
    for (bool waiting = true; waiting; ++steps) {
      const auto began = std::chrono::steady_clock::now();
      hamlet.runtime.step(step_seconds);
      const std::chrono::duration<double> whole = std::chrono::steady_clock::now() - began;
      longest_step = std::max(longest_step, whole.count());
      const JobCounters counters = hamlet.runtime.job_counters();
      within += counters.last_step_seconds <= budget ? 1 : 0;
      waiting = counters.waiting != 0;
    }
  }
  const JobCounters counters = hamlet.runtime.job_counters();
  state.SetItemsProcessed(static_cast<std::int64_t>(counters.plans));
  state.counters["within_budget"] = within / steps;
  state.counters["longest_wait_steps"] = static_cast<double>(counters.longest_wait);
  state.counters["longest_whole_step_ms"] = longest_step * 1e3;
  state.counters["bytes_per_agent"] = static_cast<double>(hamlet.runtime.memory_used()) / villagers;
  state.SetLabel(
      join(counters.plans, " plans for ", counters.requested, " requests in ", steps, " steps"));
}

BENCHMARK(plan_axe_in_brain)->Name("plan/wits/axe_brain")->Unit(benchmark::kMicrosecond);
BENCHMARK(plan_at_alarm)->Name("plan/wits/alarm")->Iterations(100)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wits::bench
