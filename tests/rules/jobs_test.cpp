#include <chrono>
#include <thread>

#include "rules/desk.hpp"
#include "support/folder.hpp"
#include "wits/recording.hpp"
#include "wits/save.hpp"

namespace wits::test {
namespace {

using RuleJobs = RulesTest;

/// Counts up for ever, by way of the solver and a window, while `on`.
std::string counter(int latency) {
  return R"(blackboard: {n: 0, on: true}
behaviors:
  main: {if: "on", use: count}
  count:
    rules:
      forever: true
      latency: )" +
         std::to_string(latency) + R"(
      sensors: {n: {value: n, aggregate: max, window: 5}}
      actuators: [n]
      program: "{ by(1..3) } = 1. :- by(B), n(_,_,0), B > 1. setOnActuator(n(t,I,N+B)) :- n(t,I,N), by(B)."
)";
}

TEST_F(RuleJobs, AnAnswerArrivesOnItsFixedStep) {
  const Agent agent = spawn(counter(4));
  step(3);
  EXPECT_EQ(show(agent, "n"), "0");
  step();
  EXPECT_EQ(show(agent, "n"), "1");
  EXPECT_EQ(runtime.job_counters().longest_wait, 4U);
}

TEST_F(RuleJobs, AnAnswerForAHaltedOrDespawnedAgentIsDropped) {
  const Brain brain = load(counter(4));
  const Agent halted = runtime.spawn(brain);
  const Agent gone = runtime.spawn(brain);
  step(2);
  EXPECT_EQ(runtime.job_counters().waiting, 2U);
  set(halted, "on", false);
  runtime.despawn(gone);
  const Agent heir = runtime.spawn(brain);
  ASSERT_EQ(heir.index, gone.index);
  step(3);
  EXPECT_EQ(show(halted, "n") + show(heir, "n"), "00");
  EXPECT_EQ(solves(), 0U);
}

TEST_F(RuleJobs, ManyWaitAtOnceAndLeaveThePlannerItsPlaces) {
  Desk desk({.jobs = {.work_per_step = 20'000, .long_jobs = 1}});
  const auto thinkers = desk.spawn(desk.load(counter(60)), 40);
  desk.step();
  const Agent planner = desk.spawn(R"(loop: false
blackboard: {a: 0, b: 0}
action_sets: {counting: {actions: {up: {effects: a += 1}, over: {needs: a > 0, effects: [a -= 1, b += 2]}}}}
behaviors: {main: {plan: {goal: a * b == 578, actions: counting}}})");
  desk.step(58);
  EXPECT_EQ(desk.runtime.status(planner), Status::success);
  EXPECT_GT(desk.runtime.job_counters().work, 20'000U) << "it was a long job";
  EXPECT_EQ(desk.solves(), 0U);
  desk.step();
  EXPECT_EQ(desk.solves(), thinkers.size());
}

std::vector<std::uint64_t> hashes_of(Desk& desk, int steps) {
  std::vector<std::uint64_t> hashes;
  for (; steps > 0; --steps) {
    desk.step();
    hashes.push_back(desk.runtime.state_hash());
  }
  return hashes;
}

TEST(RuleThreads, GiveOneHashWithAnyNumberOfThreadsAndWorkersInBothModes) {
  const auto run = [](std::uint32_t threads, bool in_process) {
    Desk desk({.threads = threads, .solver = {.workers = threads, .in_process = in_process}});
    // Each brain has a block of its own, which threads share out.
    for (const int latency : {1, 1, 2, 3}) desk.spawn(desk.load(counter(latency)), 2);
    return hashes_of(desk, 8);
  };
  const std::vector<std::uint64_t> alone = run(1, false);
  EXPECT_EQ(run(4, false), alone);
  EXPECT_EQ(run(1, true), alone);
  EXPECT_EQ(run(4, true), alone);
}

TEST_F(RuleJobs, ASolveInProgressSurvivesASnapshot) {
  spawn(load(counter(3)), 2);
  step(4);
  Snapshot middle;
  runtime.snapshot(middle);
  const std::vector<std::uint64_t> straight = hashes_of(*this, 7);
  Desk other;
  for (Desk* desk : {static_cast<Desk*>(this), &other}) {
    desk->runtime.restore(middle);
    EXPECT_EQ(desk->runtime.job_counters().waiting, 2U);
    EXPECT_EQ(hashes_of(*desk, 7), straight);
  }
}

TEST_F(RuleJobs, ASolveInProgressSurvivesASave) {
  spawn(load(counter(3)), 2);
  step(4);
  const std::string save = *save_runtime(runtime);
  Desk other;
  const Brain again = other.load(counter(3));
  ASSERT_EQ(to_string(load_runtime(other.runtime, save, {&again, 1}).diagnostics()), "");
  EXPECT_EQ(other.runtime.job_counters().waiting, 2U);
  EXPECT_EQ(hashes_of(other, 7), hashes_of(*this, 7));
  EXPECT_EQ(other.solves(), solves());
}

TEST_F(RuleJobs, AnEditedProgramAnswersTheSameFactsAnew) {
  const auto version = [&](const std::string& value) {
    return load(rule_brain("blackboard: {x: 0}", "latency: 3\n      actuators: [x]",
                           "setOnActuator(x(t,objectIndex(1)," + value + "))."));
  };
  const std::array brains{version("1"), version("2"), version("3")};
  const Agent agent = runtime.spawn(brains[0]);
  step();
  for (const int edit : {1, 2}) {  // In the middle of a solve, and then after one.
    ASSERT_TRUE(reload(runtime, brains[edit - 1], brains[edit]).ok());
    step(5);
    EXPECT_EQ(get(agent, "x").number(), edit + 1);
  }
}

TEST(RuleReplays, ReachEveryRecordedStateInBothModes) {
  for (const double seconds_per_step : {0.0, 0.0005}) {
    Desk desk({.jobs = {.seconds_per_step = seconds_per_step}});
    desk.spawn(desk.load(counter(2) + "samples: {most: {value: n, aggregate: max}}"), 3);
    Recorder recorder = *Recorder::start(desk.runtime, {.keep_seconds = 1e6, .keyframe_steps = 3});
    while (desk.solves() < 12 && desk.runtime.tick() < 30'000) {
      desk.step();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    Result<Replay> replay = Replay::start(*recorder.recording());
    ASSERT_EQ(to_string(replay.diagnostics()), "");
    for (const std::uint64_t from : {0, 4}) {
      ASSERT_EQ(to_string(replay->seek(from)), "");
      while (replay->step()) ASSERT_FALSE(replay->difference()) << replay->difference()->message;
      EXPECT_EQ(replay->runtime().state_hash(), desk.runtime.state_hash());
      EXPECT_GE(replay->runtime().job_counters().solves, 12U);
    }
  }
}

TEST(RealTimeRules, StepsGoOnWhileTheSolverWorks) {
  Desk desk({.jobs = {.seconds_per_step = 0.0005}});
  const Agent agent = desk.spawn(rule_brain("blackboard: {x: 0, why: string}",
                                            "budget: 500ms\n      why: why\n      actuators: [x]",
                                            endless_optimisation));
  int steps = 0;
  for (; desk.solves() == 0 && steps < 30'000; ++steps) {
    desk.step();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  EXPECT_GT(steps, 1);
  EXPECT_EQ(desk.show(agent, "x", "why"), "7 the budget ran out, so the answer is the best so far");
}

TEST(KeptFacts, AreOneFileForEachSolve) {
  const Folder folder;
  Desk desk({.solver = {.keep_facts = folder.path("my facts")}});
  desk.spawn(counter(1));
  desk.step(2);
  EXPECT_THAT(folder.read("my facts/t-agent0-node2-tick1.asp"),
              testing::AllOf(testing::StartsWith("% wits think '"), HasSubstr("tick1.asp'\n"),
                             HasSubstr("\nn(t,objectIndex(1),1).\n"), HasSubstr("{ by(1..3) }")));
}

}  // namespace
}  // namespace wits::test
