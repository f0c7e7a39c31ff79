#include "runtime/allocations.hpp"

#include "runtime/town.hpp"
#include "support/counted_memory.hpp"

namespace wits::test {
namespace {

constexpr int settling_steps = 5;
constexpr int counted_steps = 15;

void expect_warm_steps_not_to_allocate(std::uint32_t threads, const RunTasks& tasks = {}) {
  CountedMemory memory;
  const std::size_t at_first = allocation_count();
  Town town({.threads = threads, .run_tasks = tasks, .memory = &memory}, true);
  town.play(settling_steps, false);
  // Room grows whenever a step needs more than any before it. So the counted steps are rehearsed.
  Snapshot start;
  town.runtime.snapshot(start);
  const std::vector<Ticket> open = town.open;
  town.play(counted_steps, false);
  town.runtime.step(0);
  town.runtime.restore(start);
  town.open = open;
  ASSERT_GT(memory.allocations, 0U);
  ASSERT_GT(allocation_count() - at_first, memory.allocations) << "the counter sees everything";

  const std::size_t of_host = memory.allocations;
  const std::size_t of_all = allocation_count();
  const std::size_t instructions = town.instructions;
  town.play(counted_steps, false);
  EXPECT_EQ(allocation_count() - of_all, 0U);
  EXPECT_EQ(memory.allocations - of_host, 0U);
  EXPECT_GT(town.instructions, instructions + 50);
}

TEST(WarmSteps, DoNotAllocate) { expect_warm_steps_not_to_allocate(1); }
TEST(WarmSteps, DoNotAllocateOnSeveralThreads) { expect_warm_steps_not_to_allocate(3); }

TEST(WarmSteps, DoNotAllocateWhenAnIdleWorkerFirstGetsAllTheWork) {
  int steps = 0;
  expect_warm_steps_not_to_allocate(2, [&](std::uint32_t, const auto& task) {
    // As a late thread of the pool does, the other one sits the step out.
    task(++steps > settling_steps + counted_steps + 1 ? 1 : 0);
  });
}

TEST(WarmSteps, NorDoSpawningSnapshotsOrText) {
  YamlRig rig;
  const Brain brain = rig.load(R"(
blackboard: {s: string, words: list<string>, v: {type: vec3, value: [0.123, 4.567, 8.901]}}
behaviors:
  main:
    - set: "s = 'at ' .. v .. ' with ' .. words .. self; words = ['a rather long word', 'another']"
    - wait: 1)");
  std::vector<Agent> agents = rig.spawn(brain, 100);
  Snapshot snapshot;
  std::size_t before = 0;
  for (int round = 0; round < 40; ++round) {
    if (round == 20) before = allocation_count();
    rig.runtime.despawn(agents[round]);
    agents[round] = rig.runtime.spawn(brain);
    rig.runtime.step(1);
    rig.runtime.snapshot(snapshot);
    rig.runtime.restore(snapshot);
  }
  EXPECT_EQ(allocation_count() - before, 0U);
  EXPECT_EQ(rig.show(agents[0], "s"),
            "at (0.123, 4.567, 8.901) with [a rather long word, another]agent 0");
}

}  // namespace
}  // namespace wits::test
