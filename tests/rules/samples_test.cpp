#include <deque>
#include <numeric>
#include <random>

#include "rules/desk.hpp"
#include "runtime/samples/sampler.hpp"
#include "wits/samples.hpp"
#include "wits/tree.hpp"

namespace wits::test {
namespace {

using Samples = RulesTest;

TEST_F(Samples, EveryAggregateEqualsAPlainCountOfTheWindow) {
  for (const std::size_t window : {1, 2, 7, 200, 333}) {
    const std::string length = std::to_string(window);
    const std::string times = std::to_string((window + 1) / 2);
    std::string yaml = "blackboard: {n: 0}\nsamples:\n";
    const auto add = [&](const std::string& aggregate, const std::string& more) {
      yaml += "  of_" + aggregate + ": {aggregate: " + aggregate + ", window: " + length + ", " +
              more + "}\n";
    };
    for (const char* name : {"newest", "oldest", "min", "max", "average"}) add(name, "value: n");
    for (const char* name : {"conjunction", "disjunction"}) add(name, "value: n > 0");
    add("always", "value: n > 0, equals: true");
    for (const char* name : {"count", "at_least"})
      add(name, "value: n > 0, equals: true, times: " + times);
    const Agent agent = spawn(yaml);
    std::mt19937 dice(window);
    std::deque<int> kept;
    for (int i = 0; i < 800; ++i) {
      kept.push_back(static_cast<int>(dice() % 100) * (i / 250 % 2 == 0 ? 1 : -1) + i % 2);
      if (kept.size() > window) kept.pop_front();
      set(agent, "n", kept.back());
      step();
      const auto size = static_cast<int>(kept.size());
      const auto hits = std::ranges::count_if(kept, [](int n) { return n > 0; });
      const std::map<std::string, Value> expected{
          {"newest", kept.back()},
          {"oldest", kept.front()},
          {"min", std::ranges::min(kept)},
          {"max", std::ranges::max(kept)},
          {"average", std::accumulate(kept.begin(), kept.end(), 0) / size},
          {"conjunction", hits == size},
          {"disjunction", hits > 0},
          {"always", hits == size},
          {"count", hits == std::stoi(times)},
          {"at_least", hits >= std::stoi(times)}};
      for (const auto& [name, value] : expected) {
        ASSERT_TRUE(get(agent, "of_" + name) == value) << name << " of " << window << " at " << i;
      }
    }
    runtime.despawn(agent);
  }
}

TEST_F(Samples, AHugeValueLeavesNoTraceInTheAverage) {
  const Agent agent =
      spawn("blackboard: {x: 1e30}\nsamples: {mean: {value: x, aggregate: average, window: 3}}");
  step();
  set(agent, "x", 0.5);
  step(3);
  EXPECT_EQ(show(agent, "mean"), "0.5");
}

TEST_F(Samples, WakeAGuard) {
  builder.key("heat", 0).add(samples("usual", "heat", "average", 4));
  const Agent agent = start(tree::guard("usual >= 6", action("hold", {"'hot'"})));
  step(4);
  set(agent, "heat", 8);
  EXPECT_EQ(step(4), "||+hot|");
}

TEST_F(Samples, FollowEachItemOfAGridThatGrowsAndShrinks) {
  const Agent agent =
      spawn("blackboard: {g: [[5, 6], [7, 8]]}\nsamples: {most: {value: g, aggregate: max}}");
  step();
  set_to(agent, "g", "[[1, 1, 1], [1, 9, 1]]");
  step();
  EXPECT_EQ(show(agent, "most"), "[[5, 6, 1], [7, 9, 1]]");
  set_to(agent, "g", "[[0]]");
  step();
  set_to(agent, "g", "[[0, 0]]");
  step();
  EXPECT_EQ(show(agent, "most"), "[[5, 0]]");
}

TEST_F(Samples, KeepTextsAndPoints) {
  const Agent agent = spawn(R"(blackboard: {word: string, at: vec3}
samples:
  first: {value: word, aggregate: oldest, window: 3}
  middle: {value: at, aggregate: average, window: 2})");
  std::size_t memory = 0;
  for (int i = 0; i < 300; ++i) {
    set(agent, "word", "w" + std::to_string(i));
    set(agent, "at", Vec3{static_cast<float>(i), 0, 2});
    step();
    ASSERT_EQ(show(agent, "first"), "w" + std::to_string(std::max(i - 2, 0)));
    if (i == 150) memory = runtime.memory_used();
  }
  EXPECT_EQ(show(agent, "middle"), "(298.5, 0, 2)");
  EXPECT_EQ(runtime.memory_used(), memory);
}

TEST_F(Samples, MistakesAreNamed) {
  const auto problems = [&](const std::string& settings) {
    return problems_of("blackboard: {n: 0, s: string}\nsamples: {a: {" + settings + "}}");
  };
  EXPECT_THAT(problems("value: n, aggregate: averag"),
              HasSubstr("t.yaml:3:36: there is no aggregate 'averag'; did you mean 'average'?"));
  EXPECT_THAT(problems("value: s, aggregate: max"), HasSubstr("'max' is for numbers"));
  EXPECT_THAT(problems("value: n, aggregate: count, equals: 1"),
              HasSubstr("needs the argument 'times'"));
  EXPECT_THAT(problems("value: n, window: 0"), HasSubstr("from 1 to 1000000"));
  EXPECT_THAT(problems("aggregate: max"), HasSubstr("needs the argument 'value'"));
}

/// How many of the agents have sampled the present tick, after so many steps.
int fresh_samples(const JobOptions& jobs, int steps) {
  Desk desk({.jobs = jobs});
  const auto agents = desk.spawn(desk.load("samples: {seen: {value: tick}}"), 400);
  desk.step(steps);
  return static_cast<int>(std::ranges::count_if(
      agents, [&](Agent agent) { return desk.get(agent, "seen").number() == steps - 1; }));
}

TEST(SamplingBudget, MakesAgentsTakeTurns) {
  EXPECT_EQ(fresh_samples({.work_per_step = 400}, 20), 400);
  EXPECT_EQ(fresh_samples({.work_per_step = 100}, 20), 100);
  EXPECT_LT(fresh_samples({.seconds_per_step = 1e-9}, 20), 100);
  EXPECT_EQ(fresh_samples({.seconds_per_step = 1000}, 20), 400);
}

TEST(SamplingBudget, ShrinksWhileFramesAreSlow) {
  detail::SamplingAllowance allowance;
  const auto after = [&](int frames, double seconds) {
    for (int i = 0; i < frames; ++i) allowance.note_frame(seconds);
    return allowance.share();
  };
  EXPECT_EQ(after(50, 0.016), 1);
  EXPECT_EQ(after(10, 0.04), 1.0 / 16);
  EXPECT_EQ(after(100, 0.016), 1);
}

}  // namespace
}  // namespace wits::test
