#include <set>

#include "runtime/yaml_rig.hpp"
#include "support/counted_memory.hpp"
#include "support/dice.hpp"

namespace wits::test {
namespace {

using Agents = RuntimeTest;

TEST_F(Agents, StaleHandlesAreErrors) {
  const Brain brain = load("tags: [t]\nevents: {ping: }\nblackboard: {n: 1, s: \"text\"}");
  const Key<int> n = brain.key<int>("n");
  const Agent gone = runtime.spawn(brain);
  ASSERT_EQ(runtime.despawn(gone), Error::none);
  const Agent heir = runtime.spawn(brain);
  ASSERT_EQ(heir.index, gone.index);
  for (const Agent stale : {gone, Agent(), Agent{1, 0}, Agent{1, 1}, Agent{900, 1}, Agent{~0U, 1},
                            Agent{0, gone.generation + 1}}) {
    EXPECT_FALSE(runtime.alive(stale));
    EXPECT_FALSE(runtime.brain(stale) || runtime.status(stale) || runtime.get(stale, n));
    EXPECT_FALSE(runtime.get(stale, brain.key("s")));
    int value = 5;
    for (const Error error :
         {runtime.despawn(stale), runtime.set(stale, n, 5), runtime.set(stale, brain.key("s"), "x"),
          runtime.set_interval(stale, 2), runtime.set_tracing(stale, true),
          runtime.place(stale, {}), runtime.place(std::array{Placement{stale}}),
          runtime.send(stale, Symbol("ping")),
          runtime.set(std::span(&stale, 1), n, std::span(&value, 1)),
          runtime.get(std::span(&stale, 1), n, std::span(&value, 1))}) {
      EXPECT_EQ(error, Error::stale_agent);
    }
    EXPECT_EQ(runtime.complete({stale, 0, 1}, Status::success), Error::stale_ticket);
  }
  EXPECT_EQ(show(heir, "n", "s"), "1 text");
}

TEST_F(Agents, EachKeepsItsOwnKeysAmidSpawningAndDespawning) {
  const std::string text = R"(
blackboard: {id: 0, name: "new", age: 0}
published: {badge: 7}
behaviors: {main: {set: age += 1}})";
  const std::array brains = {load(text), load(text)};
  struct Known {
    Agent agent;
    int id;
    std::uint64_t born;
  };
  std::vector<Known> living;
  Dice dice(1);
  for (int id = 0; id < 5000; ++id) {
    const Agent agent = runtime.spawn(brains[dice.one_in(5) ? 1 : 0]);
    ASSERT_EQ(show(agent, "id", "name", "age", "badge"), "0 new 0 7");
    set(agent, "id", id);
    set(agent, "badge", id);
    set(agent, "name", std::string(id % 40, 'x'));
    living.push_back({agent, id, runtime.tick()});
    if (dice.one_in(2)) {
      std::swap(living[dice.below(static_cast<int>(living.size()))], living.back());
      ASSERT_EQ(runtime.despawn(living.back().agent), Error::none);
      living.pop_back();
    }
    if (dice.one_in(500)) step();
  }
  EXPECT_EQ(runtime.agent_count(), living.size());
  for (const auto& [agent, id, born] : living) {
    ASSERT_LT(agent.index, 4096U) << "indices are reused";
    ASSERT_EQ(get(agent, "id"), id);
    ASSERT_EQ(get(agent, "badge"), id);
    ASSERT_EQ(get(agent, "name").text().size(), static_cast<std::size_t>(id % 40));
    ASSERT_EQ(get(agent, "age").number(), runtime.tick() - born);
  }
}

TEST_F(Agents, SpawningInAStepTakesEffectAtItsEnd) {
  const Brain young = load("blackboard: {name: string}\nbehaviors: {main: {hold: name}}");
  actions.add("breed", [&](Context& agent) {
    // The text dies with this call.
    agent.spawn(young,
                std::array{Setting{young.key("name"),
                                   "fawn number " + std::to_string(agent.id().index + 10'000)}});
  });
  const std::vector<Agent> parents = spawn(load("loop: false\nbehaviors: {main: breed}"), 2);
  EXPECT_EQ(step(), "");
  ASSERT_EQ(runtime.spawned().size(), 2U);
  EXPECT_EQ(runtime.spawned()[1].parent, parents[1]);
  EXPECT_EQ(runtime.brain(runtime.spawned()[1].agent), young);
  EXPECT_EQ(step(), "+fawn number 10000 +fawn number 10001");
  EXPECT_TRUE(runtime.spawned().empty());
}

TEST_F(Agents, DespawningInAStepHaltsOnceHoweverManyAsk) {
  actions.add("kill", [](Context& agent, Agent whom) { agent.despawn(whom); });
  const Brain brain = load(R"(
blackboard: {foe: entity, id: 0}
behaviors: {main: [{kill: foe}, {kill: foe}, {hold: id}]})");
  const std::vector<Agent> agents = spawn(brain, 3);
  for (int i = 0; i < 3; ++i) {
    set(agents[i], "id", i);
    set(agents[i], "foe", agents[i == 1 ? 0 : 1]);
  }
  EXPECT_EQ(step(), "+0 +1 +2 -1 -0");
  EXPECT_THAT(runtime.despawned(), ElementsAre(agents[1], agents[0]));
  EXPECT_EQ(runtime.agent_count(), 1U);
  EXPECT_EQ(step(), "");
}

TEST_F(Agents, AHaltMayDespawnAndSpawnOthers) {
  const Brain ghost = load("name: ghost");
  actions.add("live", [](Agent) { return Status::running; })
      .on_halt([&](Context& agent, Agent next) {
        agent.despawn(next);
        agent.despawn(agent.id());
        agent.spawn(ghost);
      });
  const std::vector<Agent> ring =
      spawn(load("blackboard: {next: entity}\nbehaviors: {main: {live: next}}"), 1500);
  for (std::size_t i = 0; i < ring.size(); ++i) set(ring[i], "next", ring[(i + 1) % ring.size()]);
  step();
  runtime.despawn(ring[700]);
  EXPECT_TRUE(std::ranges::none_of(ring, [&](Agent agent) { return runtime.alive(agent); }));
  EXPECT_EQ(runtime.agent_count(), ring.size());
}

TEST_F(Agents, ACallbackCannotChangeTheRuntimeBehindItsBack) {
  std::vector<Error> errors;
  const auto meddle = [&](Context& agent, Key<int> n) {
    Snapshot snapshot;
    EXPECT_FALSE(runtime.spawn(*runtime.brain(agent.id())));
    errors.insert(errors.end(),
                  {runtime.step(1), runtime.despawn(agent.id()), runtime.set(agent.id(), n, 1),
                   runtime.snapshot(snapshot), runtime.restore(snapshot), runtime.make_noise({}),
                   runtime.broadcast(Symbol("x")), runtime.set_interval(agent.id(), 2),
                   runtime.place(agent.id(), {}), runtime.complete({agent.id()}, Status::success)});
    return Status::running;
  };
  actions.add("meddle", meddle).on_halt(meddle);
  const Agent agent = spawn("blackboard: {n: 0}\nbehaviors: {main: {meddle: n}}");
  step();
  runtime.despawn(agent);
  EXPECT_EQ(errors, std::vector(20, Error::in_step));
}

TEST_F(Agents, TheRuntimeKeepsTheirBrainAliveAndCanBeMoved) {
  const Agent agent = spawn("behaviors: {main: {hold: 1}}");
  Runtime moved = std::exchange(runtime, Runtime());
  moved.step(1);
  moved.despawn(agent);
  EXPECT_EQ(notes(), "+1 -1");
}

TEST_F(Agents, EachDrawsFromItsOwnStream) {
  const Brain brain = load("blackboard: {x: double}\nbehaviors: {main: {set: x = random()}}");
  const std::vector<Agent> agents = spawn(brain, 100);
  step();
  std::set<double> drawn;
  for (const Agent agent : agents) drawn.insert(get(agent, "x").number());
  EXPECT_EQ(drawn.size(), agents.size());

  YamlRig alone;
  const Agent first = alone.runtime.spawn(brain);
  alone.step();
  EXPECT_EQ(alone.get(first, "x"), get(agents[0], "x"));
}

TEST(AgentMemory, ComesFromTheHostIsReusedAndGoesBack) {
  CountedMemory memory;
  {
    YamlRig rig({.memory = &memory});
    const Brain brain = rig.load("blackboard: {path: [1, 2, 3]}\npublished: {name: \"anyone\"}");
    std::size_t used = 0;
    for (int round = 0; round < 3; ++round) {
      for (const Agent agent : rig.spawn(brain, 2000)) rig.runtime.despawn(agent);
      if (round == 0) used = rig.runtime.memory_used();
    }
    EXPECT_EQ(rig.runtime.memory_used(), used);
    EXPECT_GT(used, 2000U * 16);
    EXPECT_GE(memory.bytes, used);
  }
  EXPECT_EQ(memory.bytes, 0U);
}

}  // namespace
}  // namespace wits::test
