#include <thread>

#include "runtime/town.hpp"
#include "support/counted_memory.hpp"

namespace wits::test {
namespace {

constexpr int town_steps = 10;

TEST(Threads, OneTwoAndSevenGiveTheSameRun) {
  Town alone({.seed = 1});
  const std::uint64_t wanted = alone.play(town_steps);
  EXPECT_GT(alone.instructions, 500U);
  EXPECT_GT(alone.births, 10U);
  EXPECT_GT(alone.deaths, 10U);
  EXPECT_GT(
      alone.get(alone.runtime.spawn(*alone.runtime.brain(alone.founders.back())), "global.trades")
          .number(),
      100);
  for (const std::uint32_t threads : {2U, 7U}) {
    EXPECT_EQ(Town({.seed = 1, .threads = threads}).play(town_steps), wanted) << threads;
  }
}

TEST(Threads, OfTheHostMayRunTasksInAnyOrder) {
  const std::uint64_t wanted = Town({.seed = 1}).play(4);
  std::uint32_t most = 0;
  const RunTasks backwards = [&](std::uint32_t count, const auto& task) {
    most = std::max(most, count);
    while (count > 0) task(--count);
  };
  const RunTasks at_once = [](std::uint32_t count, const auto& task) {
    std::vector<std::jthread> threads;
    for (std::uint32_t i = 0; i < count; ++i) threads.emplace_back(task, i);
  };
  for (const RunTasks& tasks : {backwards, at_once}) {
    EXPECT_EQ(Town({.seed = 1, .threads = 3, .run_tasks = tasks}).play(4), wanted);
  }
  EXPECT_EQ(most, 3U);
}

TEST(Threads, OfThePoolReallyShareAStep) {
  YamlRig rig({.threads = 2});
  std::atomic<int> arrived = 0;
  rig.builder.actions.add("meet", [&] {
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    for (++arrived; arrived < 2 && std::chrono::steady_clock::now() < give_up;)
      std::this_thread::yield();
    return arrived == 2;
  });
  const std::array agents = {rig.spawn("behaviors: {main: meet}"),
                             rig.spawn("behaviors: {main: meet}")};
  rig.step();
  for (const Agent agent : agents) EXPECT_EQ(rig.runtime.status(agent), Status::success);
}

TEST(Threads, ReportTheSameFaultsAndTraces) {
  const auto report = [](std::uint32_t threads) {
    YamlRig rig({.threads = threads});
    for (int i = 0; i < 40; ++i) {
      const Agent agent = rig.spawn(std::string(i, '\n') +
                                    "blackboard: {l: [1]}\nbehaviors: {main: {check: \"l[1]\"}}");
      rig.runtime.set_tracing(agent, true);
    }
    std::string text = rig.faults();
    for (const TraceEvent& event : rig.runtime.trace()) text += std::to_string(event.agent.index);
    EXPECT_EQ(rig.runtime.faults().size(), 40U);
    return text;
  };
  EXPECT_EQ(report(7), report(1));
}

TEST(Threads, OfTwoRuntimesShareOneBrain) {
  const Brain brain = YamlRig().load(
      "blackboard: {s: string}\nbehaviors: {main: [{set: s = s .. random()}, {wait: 1}]}");
  std::array<std::uint64_t, 2> hashes{};
  const auto run = [&](std::size_t i) {
    Runtime runtime;
    runtime.set_tracing(runtime.spawn(brain), true);
    for (int steps = 0; steps < 20; ++steps) runtime.step(1);
    hashes[i] = runtime.state_hash();
  };
  std::thread other(run, 0);
  run(1);
  other.join();
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(StateHash, DiffersWithTheSeed) {
  Town one({.seed = 1});
  Town other({.seed = 2});
  one.play(2);
  other.play(2);
  EXPECT_NE(one.runtime.state_hash(), other.runtime.state_hash());
  EXPECT_NE(one.open, other.open) << "what agents do differs too";
}

TEST(StateHash, SeesEveryKindOfState) {
  YamlRig rig;
  const Agent agent = rig.spawn(R"(
tags: [t]
blackboard: {n: 0, s: "a", anything: any}
published: {p: 0}
groups: {herd: {h: 0}}
global: {g: list<int>}
events: {ping: }
actions: [go]
behaviors: {main: go})");
  std::vector<std::uint64_t> hashes;
  const auto expect_new = [&](Error error) {
    EXPECT_EQ(error, Error::none);
    EXPECT_EQ(std::ranges::count(hashes, rig.runtime.state_hash()), 0) << hashes.size();
    hashes.push_back(rig.runtime.state_hash());
  };
  const int one = 1;
  expect_new(Error::none);
  expect_new(rig.runtime.step(0));
  expect_new(rig.runtime.complete(rig.runtime.instructions()[0].ticket, Status::success));
  for (const char* name : {"n", "anything", "p", "herd.h"})
    expect_new(rig.runtime.set(agent, rig.key(agent, name), 1));
  expect_new(rig.runtime.set(agent, rig.key(agent, "s"), "b"));
  expect_new(rig.runtime.set(agent, rig.key(agent, "global.g"), std::span(&one, 1)));
  expect_new(rig.runtime.send(agent, Symbol("ping")));
  expect_new(rig.runtime.place(agent, {1, 0, 0}));
  expect_new(rig.runtime.make_noise({}));
  expect_new(rig.runtime.set_interval(agent, 2));
  expect_new(rig.runtime.despawn(agent));
}

TEST(Snapshots, ContinueAsTheRunDidHereAndOnOtherThreads) {
  Town town({.seed = 1});
  town.play(3);
  town.runtime.make_noise({{50, 0, 50}, 9});
  for (std::size_t i = 0; i < 50; ++i) town.runtime.despawn(town.founders[i]);
  Snapshot snapshot;
  ASSERT_EQ(town.runtime.snapshot(snapshot), Error::none);
  const std::uint64_t then = town.runtime.state_hash();
  const std::vector<Ticket> open = town.open;
  const std::uint64_t wanted = town.play(4);

  Town other({.seed = 9, .threads = 2}, true);
  other.play(1);
  for (Town* restored : {&town, &other}) {
    ASSERT_EQ(restored->runtime.restore(snapshot), Error::none);
    restored->open = open;
    EXPECT_EQ(restored->runtime.state_hash(), then);
    EXPECT_EQ(restored->play(4), wanted);
  }
}

using Snapshotting = RuntimeTest;

TEST_F(Snapshotting, RevivesAndForgetsAgentsWithoutAHalt) {
  Snapshot snapshot;
  EXPECT_EQ(runtime.restore(snapshot), Error::empty_snapshot);
  const Agent old = spawn("behaviors: {main: {hold: 1}}");
  step();
  runtime.snapshot(snapshot);
  runtime.despawn(old);
  const Agent young = spawn("global: {g: 1}\nbehaviors: {main: {hold: 2}}");
  EXPECT_EQ(step(), "-1 +2");
  runtime.restore(snapshot);
  EXPECT_TRUE(runtime.alive(old));
  EXPECT_FALSE(runtime.alive(young));
  EXPECT_EQ(runtime.tick(), 1U);
  EXPECT_EQ(step(), "");
}

TEST_F(Snapshotting, AHaltSeesTheSameClockAfterARestore) {
  const Agent agent = spawn("behaviors: {main: {hold: dt}}");
  step(1, 0.5);
  Snapshot snapshot;
  runtime.snapshot(snapshot);
  step(1, 2);
  runtime.restore(snapshot);
  runtime.despawn(agent);
  EXPECT_EQ(notes(), "-0.5");
}

TEST(Snapshots, ARestoredRuntimeOwesNothingToTheMemoryOfAnother) {
  CountedMemory theirs;
  CountedMemory ours;
  Runtime runtime({.memory = &ours});
  std::uint64_t hash = 0;
  {
    Town town({.memory = &theirs});
    town.play(2);
    hash = town.runtime.state_hash();
    Snapshot snapshot;
    town.runtime.snapshot(snapshot);
    runtime.restore(snapshot);
  }
  EXPECT_EQ(theirs.bytes, 0U);
  EXPECT_EQ(runtime.state_hash(), hash);
}

}  // namespace
}  // namespace wits::test
