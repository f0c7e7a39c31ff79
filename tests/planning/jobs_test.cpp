#include "planning/yard.hpp"

namespace wits::test {
namespace {

/// The search grows quickly with `size`.
Brain counting_brain() {
  return brain_of(R"(
blackboard: {a: 0, b: 0, size: 1, rounds: 0, busy: true}
action_sets:
  counting:
    actions:
      up: {effects: a += 1, do: {wait: 200ms}}
      over: {needs: a > 0, effects: [a -= 1, b += 2]}
behaviors:
  main:
    if: busy
    do: [{plan: {goal: a * b == 2 * size * size, actions: counting}}, {set: a = 0; b = 0; rounds += 1}]
)");
}

struct Crowd {
  explicit Crowd(RuntimeOptions options) : runtime(std::move(options)) {}

  Agent add(int size) {
    const Agent agent = runtime.spawn(brain);
    runtime.set(agent, brain.key<int>("size"), size);
    return agent;
  }
  void add_mixed(int count) {
    for (int i = 0; i < count; ++i) add(i % 50 == 0 ? 17 + i / 50 % 2 : 1 + i % 3);
  }
  /// The hash after each step.
  std::vector<std::uint64_t> run(int steps) {
    std::vector<std::uint64_t> hashes;
    for (; steps > 0; --steps) {
      runtime.step(0.1);
      hashes.push_back(runtime.state_hash());
    }
    return hashes;
  }
  [[nodiscard]] bool has_plan(Agent agent) const {
    return !plans_of(runtime, agent)[0].steps.empty();
  }
  [[nodiscard]] JobCounters counters() const { return runtime.job_counters(); }

  Brain brain = counting_brain();
  Runtime runtime;
};

TEST(Jobs, StayWithinTheBudgetAndComeInTheOrderOfTheirRequests) {
  Crowd crowd({.jobs = {.work_per_step = 3000}});
  std::vector<Agent> agents(200);
  for (Agent& agent : agents) agent = crowd.add(1);
  crowd.run(1);
  EXPECT_EQ(crowd.counters().requested, 200U);
  EXPECT_GT(crowd.counters().waiting, 150U);
  EXPECT_LT(crowd.counters().work, 3500U);
  const auto has_plan = [&](Agent agent) { return crowd.has_plan(agent); };
  // Those who finish ask again, and go to the back.
  for (int step = 0; !has_plan(agents.back()); ++step) {
    ASSERT_LT(step, 100);
    ASSERT_TRUE(std::ranges::is_partitioned(agents, has_plan));
    crowd.run(1);
  }
  EXPECT_EQ(crowd.counters().longest_wait, crowd.runtime.tick());
}

TEST(Jobs, HardSearchesAndACrowdDoNotStarveEachOther) {
  Crowd crowd({.jobs = {.work_per_step = 2000, .long_jobs = 2}});
  std::vector<Agent> hard(5);
  for (Agent& agent : hard) agent = crowd.add(17);
  crowd.run(12);
  const Agent quick = crowd.add(1);
  crowd.run(2);
  EXPECT_TRUE(crowd.has_plan(quick));
  EXPECT_FALSE(crowd.has_plan(hard.back()));
  for (int i = 0; i < 300; ++i) crowd.add(1);
  for (int step = 0; step < 1000 && !crowd.has_plan(hard.back()); ++step) crowd.runtime.step(0.1);
  EXPECT_GT(crowd.counters().waiting, 0U);
  for (const Agent agent : hard) EXPECT_TRUE(crowd.has_plan(agent));
}

TEST(Jobs, AreCancelledByHaltingAndDespawning) {
  Crowd crowd({.jobs = {.work_per_step = 300}});
  const std::array agents{crowd.add(17), crowd.add(17), crowd.add(17), crowd.add(17)};
  crowd.run(3);
  EXPECT_EQ(crowd.counters().waiting, 4U);
  for (const std::size_t at : {0, 3}) crowd.runtime.despawn(agents.at(at));
  for (const std::size_t at : {1, 2})
    crowd.runtime.set(agents.at(at), crowd.brain.key<bool>("busy"), false);
  const std::uint64_t work = crowd.counters().work;
  crowd.run(3);
  EXPECT_EQ(crowd.counters().waiting, 0U);
  EXPECT_EQ(crowd.counters().work, work);
  EXPECT_EQ(crowd.counters().finished, 0U);

  // A new agent in the same slot gets its own plan, and no other.
  const Agent heir = crowd.add(1);
  crowd.run(1);
  EXPECT_EQ(plans_of(crowd.runtime, heir)[0].cost, 3);
}

TEST(Jobs, ASnapshotInMidSearchGoesOnAlike) {
  const JobOptions jobs{.work_per_step = 3000, .long_jobs = 1};
  Crowd crowd({.jobs = jobs});
  crowd.add_mixed(101);
  Snapshot snapshot;
  for (int round = 0; round < 4; ++round) {
    crowd.run(5);
    ASSERT_GT(crowd.counters().waiting, 0U);
    crowd.runtime.snapshot(snapshot);
    const auto expected = crowd.run(20);
    Crowd other({.jobs = jobs});
    other.runtime.restore(snapshot);
    EXPECT_EQ(other.run(20), expected);
    crowd.runtime.restore(snapshot);
    EXPECT_EQ(crowd.run(20), expected);
  }
}

TEST(Jobs, TheCacheChangesNothingButTime) {
  for (const std::uint64_t budget : {70, 1500, 40'000}) {
    Crowd with({.jobs = {.work_per_step = budget, .long_jobs = 2}});
    Crowd without({.jobs = {.work_per_step = budget, .long_jobs = 2, .cache = false}});
    with.add_mixed(160);
    without.add_mixed(160);
    EXPECT_EQ(with.run(120), without.run(120));
    EXPECT_GT(with.counters().cache_hits, 0U);
    EXPECT_EQ(without.counters().cache_hits, 0U);
  }
}

TEST(Jobs, GiveOneHashOnAnyNumberOfThreads) {
  const auto hashes = [](std::uint32_t threads) {
    Crowd crowd({.threads = threads});
    crowd.add_mixed(2100);
    auto all = crowd.run(12);
    EXPECT_GT(crowd.counters().plans, 1500U);
    return all;
  };
  const auto alone = hashes(1);
  EXPECT_EQ(hashes(2), alone);
  EXPECT_EQ(hashes(7), alone);
}

TEST(Jobs, RealTimeModeAlwaysGivesOneTurn) {
  Crowd crowd({.jobs = {.seconds_per_step = 1e-9}});
  for (int i = 0; i < 10; ++i) crowd.add(1);
  crowd.run(3);
  EXPECT_EQ(crowd.counters().finished, 3U);
  EXPECT_GT(crowd.counters().last_step_seconds, 0);
}

/// A traced agent is ticked on every step.
TEST(Jobs, SleepingEqualsTickingEveryStep) {
  const auto history = [](bool traced) {
    Yard yard(woodcutter_keys + woodcutting("rate: 'rain ? 3 : 1'", R"(
      drop: {effects: has_axe = false, do: {wait: 700ms}}
behaviors:
  main:
    repeat: -1
    do:
      parallel:
        - force_success: [{plan: {goal: wood >= 2, actions: woodcutter}}, {set: wood = 0}]
        - [{wait: 1.3s}, {force_success: {plan: {goal: '!has_axe', actions: woodcutter, priority: 1}}}]
)"));
    const Agent glove = put_tools_and_tree(yard);
    yard.runtime.set_tracing(yard.agent, traced);
    std::vector<std::uint64_t> hashes;
    for (int i = 1; i < 400; ++i) {
      yard.endless = {i % 60 < 9 ? "go_to" : ""};
      if (i % 17 == 0) yard.runtime.place(glove, {static_cast<float>(i % 40), 0, 0});
      if (i % 23 == 0) yard.set("has_glove", false);
      if (i % 31 == 0) yard.set("rain", i % 2 == 0);
      if (i % 47 == 0) yard.set("wood", -1);
      yard.step();
      hashes.push_back(yard.runtime.state_hash());
    }
    EXPECT_GT(yard.runtime.job_counters().replans, 3U);
    return hashes;
  };
  EXPECT_EQ(history(false), history(true));
}

}  // namespace
}  // namespace wits::test
