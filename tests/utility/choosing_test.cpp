#include "utility/playground.hpp"
#include "wits/tree.hpp"
#include "wits/utility.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;

/// One agent whose root is a utility node.
struct Chooser : Playground {
  explicit Chooser(const std::string& node)
      : agent(spawn(brain_of("blackboard: {x: 0.0, y: 0.0, chosen: symbol, order: symbol, s: 0.0}\n"
                             "behaviors:\n  main: " +
                             node))) {}
  Words with(float x, float y) {
    set(agent, "x", x);
    set(agent, "y", y);
    return step();
  }
  Agent agent;
};

const std::string x_or_y = "utility: [{do: a, considerations: x}, {do: b, considerations: y}]";

TEST(Choosing, RunsTheBestAndSwitchesOnlyPastInertia) {
  Chooser one("{choice: chosen, score: s, " + x_or_y + "}");
  EXPECT_EQ(one.with(0.5F, 0.25F), Words{"+a"});
  EXPECT_EQ(one.get(one.agent, "chosen"), Symbol("a"));
  EXPECT_EQ(one.number(one.agent, "s"), 0.5);
  EXPECT_EQ(one.with(0.5F, 0.59F), Words{});
  EXPECT_EQ(one.with(0.5F, 0.61F), (Words{"-a", "+b"}));
  EXPECT_EQ(one.with(0, 0), Words{"-b"});
  EXPECT_EQ(one.runtime.status(one.agent), Status::failure);
  EXPECT_EQ(one.get(one.agent, "chosen"), Symbol());
  EXPECT_EQ(one.with(0.5F, 0.5F), Words{"+a"});
}

TEST(Choosing, InertiaCutsTheNumberOfSwitches) {
  const auto switches = [](const std::string& inertia) {
    Chooser one("{inertia: " + inertia + ", " + x_or_y + "}");
    std::size_t count = 0;
    for (int i = 0; i < 100; ++i) {
      const float drift = i < 50 ? 0.5F : 0.8F;
      count += one.with(0.5F, drift + (i % 2 == 0 ? -0.03F : 0.03F)).size() / 2;
    }
    return count;
  };
  EXPECT_EQ(switches("1"), 49);
  EXPECT_EQ(switches("1.2"), 1);
}

TEST(Choosing, InertiaProlongsWhatJustSucceeded) {
  Chooser one("{" + x_or_y + "}");
  one.with(0.5F, 0.4F);
  one.finish(one.agent);
  EXPECT_EQ(one.with(0.5F, 0.55F), Words{});
  EXPECT_EQ(one.runtime.status(one.agent), Status::success);
  EXPECT_EQ(one.step(), Words{"+a"});
}

TEST(Choosing, ACommittedOptionYieldsOnlyToAHigherRank) {
  Chooser one(R"({commit: true, utility: [{do: a, considerations: x}, {do: b, considerations: y},
                  {do: c, rank: 1, weight: 0.01, if: y > 0.9}]})");
  EXPECT_EQ(one.with(0.5F, 0), Words{"+a"});
  EXPECT_EQ(one.with(0, 0.8F), Words{});
  EXPECT_EQ(one.with(0, 1), (Words{"-a", "+c"}));
  EXPECT_EQ(one.with(1, 0), Words{});
}

TEST(Choosing, RanksMayBeExpressions) {
  Chooser one("{utility: [{do: a, rank: x}, {do: b, rank: y, weight: 0.1}]}");
  EXPECT_EQ(one.with(0, 0), Words{"+a"});
  EXPECT_EQ(one.with(0, 1), (Words{"-a", "+b"}));
  EXPECT_EQ(one.with(-5, std::nanf("")), (Words{"-b", "+a"}));
}

TEST(Choosing, ACooldownEndsAndWakesTheAgent) {
  Chooser one("{utility: [{do: a, cooldown: 1s}, {do: b, weight: 0.1}]}");
  one.step();
  one.finish(one.agent);
  EXPECT_EQ(one.step(8), Words{"+b"});
  EXPECT_EQ(one.step(), (Words{"-b", "+a"}));
}

TEST(Choosing, AFailedOptionGivesWayUntilItsRetry) {
  Chooser one("{retry: 500ms, " + x_or_y + "}");
  one.with(1, 0.1F);
  one.finish(one.agent, Status::failure);
  EXPECT_EQ(one.step(), Words{"+b"});
  EXPECT_EQ(one.step(3), Words{});
  EXPECT_EQ(one.step(), (Words{"-b", "+a"}));
}

TEST(Choosing, FailsWhenEveryOptionDoes) {
  Chooser one(
      "{retry: 0, utility: [{do: fail, considerations: x}, {do: fail, considerations: y}]}");
  one.with(1, 1);
  EXPECT_EQ(one.runtime.status(one.agent), Status::failure);
}

TEST(Choosing, EveryDecidesAtItsIntervalOnly) {
  Chooser one("{every: 1s, " + x_or_y + "}");
  one.with(1, 0);
  EXPECT_EQ(one.with(0, 1), Words{});
  EXPECT_EQ(one.step(5), Words{});
  EXPECT_EQ(one.step(), (Words{"-a", "+b"}));
}

TEST(Choosing, TheHostForcesAChoiceUntilItFinishes) {
  Chooser one("{commit: true, force: order, " + x_or_y + "}");
  one.with(1, 0);
  one.set(one.agent, "order", Symbol("b"));
  EXPECT_EQ(one.step(3), (Words{"-a", "+b"}));
  one.finish(one.agent);
  EXPECT_EQ(one.step(2), Words{"+a"});
  EXPECT_EQ(one.get(one.agent, "order"), Symbol());

  one.set(one.agent, "order", Symbol("dance"));
  one.runtime.step(0.1);
  EXPECT_THAT(to_string(one.runtime.faults()), HasSubstr("none of these options"));
  EXPECT_EQ(one.step(), Words{});
}

std::map<std::string, int> draws_of(const std::string& settings) {
  const Brain brain = brain_of("behaviors:\n  main: {" + settings +
                               ", utility: [{do: a, weight: 6}, {do: b, weight: 3}, c]}");
  Playground crowd;
  for (int i = 0; i < 1000; ++i) crowd.spawn(brain);
  std::map<std::string, int> counts;
  for (const std::string& order : crowd.step(3)) ++counts[order];
  return counts;
}

TEST(Choosing, DrawsEvenlyAmongTheTopOrByScore) {
  auto top = draws_of("top: 2");
  EXPECT_NEAR(top["+a"], 500, 50);
  EXPECT_EQ(top["+a"] + top["+b"], 1000);
  auto weighted = draws_of("select: weighted");
  EXPECT_NEAR(weighted["+a"], 600, 50);
  EXPECT_NEAR(weighted["+c"], 100, 30);
  EXPECT_EQ(weighted.size(), 3);
  auto cut = draws_of("select: weighted, cutoff: 0.4");
  EXPECT_NEAR(cut["+a"], 667, 50);
  EXPECT_EQ(cut["+c"], 0);
}

TEST(Choosing, SeesAKeyWrittenEarlierInTheTick) {
  const Brain brain = brain_of(
      "blackboard: {x: 0.0, y: 0.5, flip: false}\nbehaviors:\n  main: "
      "[{set: x = flip}, {" +
      x_or_y + "}]");
  Playground crowd;
  Words expected;
  for (int i = 0; i < 40; ++i) {
    crowd.set(crowd.spawn(brain), "flip", i % 3 == 1);
    expected.emplace_back(i % 3 == 1 ? "+a" : "+b");
  }
  EXPECT_EQ(crowd.step(), expected);
}

TEST(Choosing, NestsWithTreesAndStates) {
  Chooser one(R"(
    priority:
      - {if: x < 0, do: d}
      - states:
          only:
            update:
              utility:
                - {considerations: x, states: {in: {update: a, exit: {set: s += 1}}}}
                - {considerations: y, utility: [{do: b, if: y < 0.9}, {do: c, weight: 0.1}]})");
  EXPECT_EQ(one.with(1, 0), Words{"+a"});
  EXPECT_EQ(one.with(0, 0.5F), (Words{"-a", "+b"}));
  EXPECT_EQ(one.number(one.agent, "s"), 1);
  EXPECT_EQ(one.with(0, 1), (Words{"-b", "+c"}));
  EXPECT_THAT(one.with(-1, 1), testing::UnorderedElementsAre("-c", "+d"));
  EXPECT_THAT(one.with(1, 0), testing::UnorderedElementsAre("-d", "+a"));
}

TEST(Choosing, SleepsUntilAnInputChanges) {
  int calls = 0;
  Actions actions;
  actions.function("counted", [&calls](float x) { return ++calls, x; });
  Playground world;
  const Agent agent = world.spawn(brain_of(
      "blackboard: {x: 1.0, z: 0.0}\nbehaviors: {main: {utility: [{do: a, weight: counted(x)}]}}",
      actions));
  world.step(20);
  world.set(agent, "z", 1);
  world.step(20);
  EXPECT_EQ(calls, 1);
  world.set(agent, "x", 2);
  world.step(20);
  EXPECT_EQ(calls, 2);
}

TEST(Choosing, IsBuiltInCpp) {
  using namespace utility;
  BrainBuilder builder;
  builder.key("s", 0.0F).add(trait("lazy", 2)).add(motive("energy", 0).with("initial", 25));
  builder.behavior(
      "main", choose({option("rest", tree::wait(1), {consideration("energy", 100, 0, power(2))})
                          .with("weight", "lazy")})
                  .with("score", "s"));
  const Result<Brain> brain = builder.build();
  ASSERT_TRUE(brain) << to_string(brain.diagnostics());
  Playground world;
  const Agent agent = world.spawn(*brain);
  world.step();
  EXPECT_NEAR(world.number(agent, "s"), 2 * 0.75 * 0.75, 1e-6);
}

TEST(Choosing, OptionsThatForceEachOtherAreStopped) {
  Chooser one(R"({force: order, utility: [{name: p, do: [{set: "order = 'q'"}, fail]},
                 {name: q, do: [{set: "order = 'p'"}, fail]}]})");
  one.runtime.step(0.125);
  EXPECT_THAT(to_string(one.runtime.faults()), HasSubstr("turns in one tick"));
}

TEST(Choosing, KeepsItsTargetWhenASiblingWasTried) {
  Playground world;
  world.spawn(brain_of("tags: [door]"), 1);
  const Agent stall = world.spawn(brain_of("tags: [stall]"), 2);
  const Agent agent = world.spawn(brain_of(R"(tags: [walker]
blackboard: {seen: entity}
behaviors:
  main:
    priority:
      - utility: [{targets: door, do: fail}]
      - utility: [{targets: stall, do: [{wait: 1s}, {set: seen = target}, a]}]
)"));
  EXPECT_EQ(world.step(9), Words{"+a"});
  EXPECT_EQ(world.get(agent, "seen"), stall);
}

TEST(Choosing, MoreFailingTargetsThanPlacesDoNotTrapAnAgent) {
  Playground world;
  const Brain door = brain_of("tags: [door]");
  for (int i = 0; i < 6; ++i) world.spawn(door, static_cast<float>(i));
  world.spawn(brain_of(R"(tags: [walker]
behaviors:
  main: {retry: 5s, utility: [{targets: door, do: [{wait: 100ms}, fail]}, {do: b, weight: 0.1}]}
)"));
  EXPECT_EQ(world.step(16), Words{"+b"});
}

}  // namespace
}  // namespace wits::test
