// A small mall that uses every feature at once, run in ways that must not change its history.

#include "runtime/program.hpp"

#include "support/counting_memory.hpp"
#include "utility/playground.hpp"

namespace wits::test {
namespace {

struct Brains {
  Brain shopper = brain_of(R"x(
name: shopper
traits: {money: 'random(0, 9)', zeal: 'random(5, 20)', alarm: 0}
motives:
  energy: {initial: 'random(0, 100)', decay: zeal, curve: {power: 1 + zeal / 20}}
  hunger: {initial: 'random(0, 100)', decay: 9, curve: logistic}
influence: {crowd: {of: shopper, radius: 6, every: 1s}}
behaviors:
  visit: [{wait: target.duration}, {check: chance(0.8)}, {set: money -= target.price}]
  main:
    priority:
      - {if: energy < 1 && zeal > 18, do: despawn}
      - buckets: next
        select: weighted
        top: 3
        remember: 1s
        utility:
          - {use: visit, serves: energy, within: 12, funds: money, commit: true}
          - use: visit
            serves: hunger
            within: 9
            cooldown: 500ms
            considerations: {input: crowd(target), range: [90, 0]}
          - {wait: 0.5, rank: 1, if: hunger < 9, cooldown: 1s}
          - utility:
              - {wait: 0.3, considerations: {input: energy, range: [0, 90]}, cooldown: 0.2}
              - {wait: 9, considerations: {input: hunger, range: [0, 90]}})x");
  Brain bench = brain_of("advertises: {gains: {energy: 30}, duration: 0.6, capacity: 3}");
  Brain stand = brain_of("advertises: {gains: {hunger: 20, energy: 5}, price: 2, duration: 0.3}");
};

class Mall : public Playground {
 public:
  Mall(const Brains& brains, RuntimeOptions options = {})
      : Playground(std::move(options)), brains_(brains) {
    for (int i = 0; i < 24; ++i) objects.push_back(spawn_object(i));
    // Copies of one brain have blocks of their own, which threads share out.
    for (int copy = 0; copy < 3; ++copy) {
      const Brain shopper = *detail::insides(brains.shopper).source->build();
      for (int i = 0; i < 40; ++i) {
        shoppers.push_back(spawn(shopper, static_cast<float>(i), static_cast<float>(i * 7 % 20)));
      }
    }
  }

  /// Now and then an object is sold and built again.
  std::uint64_t run(int steps) {
    for (int i = 0; i < steps; ++i) {
      const auto tick = static_cast<int>(runtime.tick());
      if (tick % 3 == 2) {
        runtime.despawn(objects[tick % 24]);
        objects[tick % 24] = spawn_object(tick % 24);
      }
      step(1, 0.1);
      check_claims();
    }
    return runtime.state_hash();
  }

  std::vector<Agent> shoppers;
  std::vector<Agent> objects;
  int times_full = 0;

 private:
  Agent spawn_object(int i) {
    return spawn(i % 2 == 0 ? brains_.bench : brains_.stand, static_cast<float>(i * 13 % 40),
                 static_cast<float>(i % 20));
  }

  void check_claims() {
    std::map<std::uint32_t, int> aimed_at;
    for (const Agent shopper : shoppers) {
      if (runtime.alive(shopper)) ++aimed_at[get(shopper, "target").entity().index];
    }
    for (const Agent object : objects) {
      const double users = number(object, "users");
      EXPECT_GE(users, 0);
      EXPECT_LE(users, number(object, "capacity"));
      EXPECT_LE(users, aimed_at[object.index]);
      times_full += users == number(object, "capacity") ? 1 : 0;
    }
  }

  const Brains& brains_;
};

constexpr int steps = 30;

TEST(Crowd, HasOneHistoryOnAnyThreadsAndWithoutSimd) {
  const Brains brains;
  Mall plain(brains);
  const std::uint64_t hash = plain.run(steps);
  EXPECT_GT(plain.times_full, 100);
  EXPECT_EQ(Mall(brains, {.threads = 2}).run(steps), hash);
  const SimdSetting off(false);
  EXPECT_EQ(Mall(brains, {.threads = 7}).run(steps), hash);
  EXPECT_NE(Mall(brains, {.seed = 1}).run(steps), hash);
}

TEST(Crowd, SleepingEqualsTickingEveryNodeWithTracing) {
  const Brains brains;
  Mall sleeping(brains);
  Mall traced(brains);
  for (const Agent shopper : traced.shoppers) traced.runtime.set_tracing(shopper, true);
  for (int i = 0; i < steps; ++i) ASSERT_EQ(traced.run(1), sleeping.run(1)) << "step " << i;
}

TEST(Crowd, ContinuesFromASnapshot) {
  const Brains brains;
  Mall mall(brains);
  mall.run(13);
  Snapshot snapshot;
  mall.runtime.snapshot(snapshot);
  const std::vector<Agent> standing = mall.objects;
  const std::uint64_t hash = mall.run(12);
  Mall other(brains);
  for (Mall* resumed : {&mall, &other}) {
    resumed->runtime.restore(snapshot);
    resumed->objects = standing;
    EXPECT_EQ(resumed->run(12), hash);
  }
}

TEST(Crowd, LeavesNoClaimBehind) {
  const Brains brains;
  Mall mall(brains);
  mall.run(steps);
  for (const Agent shopper : mall.shoppers) mall.runtime.despawn(shopper);
  for (const Agent object : mall.objects) EXPECT_EQ(mall.number(object, "users"), 0);
}

TEST(Crowd, AllocatesNothingOnceWarm) {
  CountingMemory memory;
  const Brains brains;
  Mall mall(brains, {.memory = &memory});
  for (const Agent shopper : mall.shoppers) mall.set(shopper, "zeal", 10);  // So that none leaves.
  mall.run(steps);
  memory.allocations = 0;
  mall.run(steps);
  EXPECT_EQ(memory.allocations, 0);
}

TEST(Crowd, ALongRowReachesAnAgentThatWatchesNoneOfIt) {
  const Brain brain = brain_of("blackboard: {v0: 0, v1: 0, v2: 0, v3: 0, v4: 0, after: 9}");
  Playground world;
  const std::array agents{world.spawn(brain)};
  std::vector<Key<int>> keys(5);
  for (int k = 0; k < 5; ++k) keys[k] = brain.key<int>(join("v", k));
  EXPECT_EQ(world.runtime.set<int>(agents, keys, std::array{1, 2, 3, 4, 5}), Error::none);
  for (int k = 0; k < 5; ++k) EXPECT_EQ(world.runtime.get(agents[0], keys[k]), k + 1);
  EXPECT_EQ(world.number(agents[0], "after"), 9);
}

TEST(Crowd, TheHostWritesRowsOfKeys) {
  const Brain brain = brain_of(
      "blackboard: {x: 0.0, y: 0.0}\npublished: {z: 0.0}\n"
      "behaviors: {main: {utility: [{do: a, weight: y}]}}");
  Playground world;
  const std::array agents{world.spawn(brain), Agent(), world.spawn(brain)};
  const std::array keys{brain.key<float>("x"), brain.key<float>("y"), brain.key<float>("z")};
  const auto write = [&](std::size_t count, const std::vector<float>& rows) {
    return world.runtime.set<float>(agents, std::span(keys).first(count), rows);
  };
  world.step();
  EXPECT_EQ(write(2, {1, 2, 3}), Error::out_of_range);
  EXPECT_EQ(write(2, {1, 0, 3, 4, 5, 6}), Error::stale_agent);
  EXPECT_EQ(world.step(), Words{"+a"});
  EXPECT_EQ(world.number(agents[2], "x"), 5);
  EXPECT_EQ(write(3, {1, 2, 3, 0, 0, 0, 7, 8, 9}), Error::stale_agent);
  EXPECT_EQ(world.number(agents[2], "z"), 9);
}

}  // namespace
}  // namespace wits::test
