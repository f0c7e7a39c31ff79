#include "planning/yard.hpp"
#include "support/counting_memory.hpp"

namespace wits::test {
namespace {

TEST(WarmPlanning, TakesNoMoreMemory) {
  const Brain brain = brain_of(R"(
tags: [friend]
blackboard: {n: 0, met: false, never: false, why: string}
action_sets:
  all:
    select: {friend: friend}
    move: {do: {set: position = destination}}
    actions:
      meet: {needs: at(friend), effects: met = true}
      count: {needs: met, effects: n += 1, do: {wait: 200ms}}
      slip: {effects: n += 3, do: fail}
behaviors:
  main:
    - force_success: {plan: {goal: never, actions: all, why: why}}
    - plan: {goal: n >= 3, actions: all, why: why}
    - set: n = 0; met = false; position = vec3(9, 0, 0)
)");
  CountingMemory memory;
  Runtime runtime({.memory = &memory});
  for (int i = 0; i < 5; ++i) runtime.spawn(brain);
  for (int i = 0; i < 200; ++i) runtime.step(0.1);
  const int warm = memory.allocations;
  const std::uint64_t replans = runtime.job_counters().replans;
  for (int i = 0; i < 200; ++i) runtime.step(0.1);
  EXPECT_EQ(memory.allocations, warm);
  EXPECT_GT(runtime.job_counters().replans, replans + 20);
}

}  // namespace
}  // namespace wits::test
