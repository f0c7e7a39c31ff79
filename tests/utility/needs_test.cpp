#include "utility/playground.hpp"

namespace wits::test {
namespace {

Brain object_of(const std::string& offer) { return brain_of("advertises: " + offer); }

/// A shopper whose options are `options`, with `settings` beside them.
Brain shopper_of(const std::string& options, const std::string& settings = "") {
  return brain_of(
      join("blackboard: {money: 100.0, s: 0.0, order: 0, aim: entity}\n"
           "motives: {energy: {initial: 50}, hunger: {initial: 100}}\n"
           "behaviors: {main: {score: s, ",
           settings, "utility: [", options, "]}}"));
}

const std::string rest = "{do: a, serves: energy}";

struct Needs : testing::Test, Playground {
  Agent target_of(Agent agent) const { return get(agent, "target").entity(); }

  Brain bench = object_of("{gains: {energy: 10}}");
  Brain chair = object_of("{gains: {energy: 25}, price: 5}");
  Brain stand = object_of("{gains: {hunger: 10}}");
};

TEST_F(Needs, MotivesDecayAtTheirOwnRatesWhileTheAgentSleeps) {
  const Brain brain = brain_of(R"(
traits: {irritable: 0}
motives:
  energy: {decay: 2}
  hunger: {decay: 20, max: 50}
  anger: {initial: 0, decay: -1 - irritable}
behaviors: {main: [{wait_until: energy < 85}, a]})");
  step(8);
  const Agent calm = spawn(brain);
  const Agent cross = spawn(brain);
  set(cross, "irritable", 2);
  EXPECT_EQ(step(300, 1.0 / 60), Words{});
  EXPECT_NEAR(number(calm, "energy"), 90.25, 0.26);
  EXPECT_EQ(number(calm, "hunger"), 0);
  EXPECT_NEAR(number(calm, "anger"), 4.875, 0.13);
  EXPECT_NEAR(number(cross, "anger"), 3 * number(calm, "anger"), 0.01);
  EXPECT_EQ(step(3, 1), (Words{"+a", "+a"}));
}

TEST_F(Needs, FirstValuesDifferByAgent) {
  const Brain brain =
      brain_of("traits: {big: chance(0.25)}\nmotives: {hunger: {initial: 10 + big + random()}}");
  double big = 0;
  for (int i = 0; i < 400; ++i) {
    const Agent agent = spawn(brain);
    big += number(agent, "big");
    EXPECT_NEAR(number(agent, "hunger") - number(agent, "big"), 10.5, 0.5);
  }
  EXPECT_NEAR(big, 100, 25);
}

TEST_F(Needs, TraitsChangeWeightsAndCurves) {
  const Brain brain = brain_of(R"(
traits: {glutton: 0, insomniac: 0}
motives:
  energy: {initial: 50, weight: 1 - 0.5 * insomniac}
  hunger: {initial: 55, curve: {logistic: {midpoint: 0.5 - 0.2 * glutton}}}
behaviors: {main: {utility: [{do: a, bucket: energy}, {do: b, bucket: hunger}]}})");
  spawn(brain);
  set(spawn(brain), "glutton", 1);
  set(spawn(brain), "insomniac", 1);
  EXPECT_EQ(step(), (Words{"+a", "+b", "+b"}));
}

TEST_F(Needs, ABenchTiesWithAChairWhenTheNeedIsFive) {
  const auto score = [&](const Brain& object, float energy) {
    Playground world;
    world.spawn(object);
    const Agent agent = world.spawn(shopper_of(rest));
    world.set(agent, "energy", energy);
    world.step();
    return world.number(agent, "s");
  };
  EXPECT_NEAR(score(bench, 95), 0.05 * 0.05, 1e-8);
  EXPECT_EQ(score(bench, 95), score(chair, 95));
  EXPECT_NEAR(score(chair, 50), 2.5 * score(bench, 50), 1e-7);
}

TEST_F(Needs, AShopperWithFiveDollarsPrefersTheFreeBench) {
  const Brain shopper = shopper_of("{do: a, serves: energy, funds: money, claim: false}");
  const Agent dear = spawn(chair);
  const Agent free = spawn(bench);
  const auto choice_with = [&](float money) {
    const Agent agent = spawn(shopper);
    set(agent, "money", money);
    set(agent, "energy", 85);
    step();
    return target_of(agent);
  };
  EXPECT_EQ(choice_with(100), dear);
  EXPECT_EQ(choice_with(5), free);
  EXPECT_EQ(choice_with(0), free);
}

TEST_F(Needs, AnObjectMayServeTwoMotivesAndRewardsBoth) {
  spawn(chair);
  const Agent parlour = spawn(object_of("{gains: {energy: 20, hunger: 30}}"));
  const Agent agent = spawn(shopper_of("{do: a, serves: all}"));
  set(agent, "hunger", 75);
  EXPECT_EQ(step(2), Words{"+a"});
  EXPECT_EQ(target_of(agent), parlour);
  finish(agent);
  step();
  EXPECT_EQ(number(agent, "energy"), 70);
  EXPECT_EQ(number(agent, "hunger"), 100);
  EXPECT_EQ(number(parlour, "users"), 0);
}

TEST_F(Needs, BucketsTryTheNextMotiveOrWait) {
  const std::string options = rest + ", {do: b, serves: hunger}, c";
  spawn(object_of("{gains: {energy: 25}, capacity: 9}"));
  for (const char* const policy : {"next", "wait"}) {
    set(spawn(shopper_of(options, join("buckets: ", policy, ", "))), "hunger", 10);
  }
  EXPECT_THAT(step(2), testing::UnorderedElementsAre("+a", "+c"));
  // The stand scores less than the chair, but hunger is the more urgent.
  spawn(object_of("{gains: {hunger: 1}, capacity: 9}"));
  EXPECT_THAT(step(4), testing::UnorderedElementsAre("-a", "-c", "+b", "+b"));
}

TEST_F(Needs, ClaimsGoInAgentOrderAndLosersChooseAgain) {
  const Agent best = spawn(chair);
  const Agent second = spawn(bench);
  const Brain shopper = shopper_of(rest);
  const std::array agents{spawn(shopper), spawn(shopper), spawn(shopper)};
  EXPECT_EQ(step(4), (Words{"+a", "+a"}));
  EXPECT_EQ(target_of(agents[0]), best);
  EXPECT_EQ(target_of(agents[1]), second);
  EXPECT_EQ(runtime.status(agents[2]), Status::failure);

  runtime.despawn(agents[0]);
  EXPECT_EQ(number(best, "users"), 0);
  step(8);
  EXPECT_EQ(number(best, "users") + number(second, "users"), 2);
  EXPECT_EQ(runtime.status(agents[2]), Status::running);
}

TEST_F(Needs, ADespawnedObjectStrandsNobodyAndLeaksNoClaim) {
  for (const int steps_before : {1, 2, 9}) {
    Playground world;
    const Agent sold = world.spawn(chair);
    const Agent other = world.spawn(bench);
    const Agent agent = world.spawn(shopper_of(rest, "commit: true, "));
    world.step(steps_before);
    world.runtime.despawn(sold);
    const Agent heir = world.spawn(chair);
    world.set(heir, "energy_gain", 1);
    ASSERT_EQ(heir.index, sold.index);
    EXPECT_EQ(world.step(2), steps_before == 1 ? Words{"+a"} : (Words{"-a", "+a"}));
    EXPECT_EQ(world.number(other, "users"), 1);
    EXPECT_EQ(world.number(heir, "users"), 0);
    EXPECT_EQ(world.number(agent, "energy"), 50);
  }
}

TEST_F(Needs, ABetterTargetIsASwitch) {
  const Agent first = spawn(bench);
  const Agent agent = spawn(shopper_of(rest));
  step(2);
  const Agent second = spawn(bench);
  set(second, "energy_gain", 11);
  EXPECT_EQ(step(4), Words{});
  set(second, "energy_gain", 13);
  EXPECT_EQ(step(4), (Words{"-a", "+a"}));
  EXPECT_EQ(target_of(agent), second);
  EXPECT_EQ(number(first, "users"), 0);
}

TEST_F(Needs, ASwitchJustAsAClaimIsGrantedHaltsNothing) {
  const Agent first = spawn(bench);
  spawn(shopper_of("{do: [a, b], serves: energy}", "every: 0, "));
  step();
  spawn(chair);
  EXPECT_EQ(step(2), Words{"+a"});
  EXPECT_EQ(number(first, "users"), 0);
}

TEST_F(Needs, VisitedPlacesAreAvoidedUntilForgotten) {
  for (const bool remembers : {true, false}) {
    Playground world;
    const Agent best = world.spawn(chair);
    const Agent second = world.spawn(bench);
    const Agent agent = world.spawn(
        remembers ? shopper_of("{do: a, serves: energy, reward: false}", "remember: 2s, ")
                  : shopper_of("{do: a, serves: energy, reward: false, target_cooldown: 2s}"));
    world.step(2);
    world.finish(agent);
    world.step(16);
    EXPECT_EQ(world.get(agent, "target").entity(), second);
    world.step(4);
    EXPECT_EQ(world.get(agent, "target").entity(), best);
  }
}

TEST_F(Needs, ATargetThatFailsGivesWayToTheNext) {
  spawn(chair);
  const Agent second = spawn(bench);
  const Agent agent = spawn(shopper_of(rest));
  step(2);
  finish(agent, Status::failure);
  EXPECT_EQ(step(2), Words{"+a"});
  EXPECT_EQ(target_of(agent), second);
}

TEST_F(Needs, OnlyTargetsWithinReachCount) {
  const Agent far = spawn(chair, 10.01F);
  const Agent near = spawn(bench, 0, 10);
  const Agent agent = spawn(shopper_of("{do: a, serves: energy, within: 10}"));
  step();
  EXPECT_EQ(target_of(agent), near);
  runtime.place(far, {-9, 0, 0});
  step(3);
  EXPECT_EQ(target_of(agent), far);
}

TEST_F(Needs, AForcedOptionTakesTheGivenOrTheNearestTarget) {
  const Agent far = spawn(stand, 9);
  const Agent near = spawn(stand, 3);
  const Agent agent =
      spawn(shopper_of("c, {do: b, serves: hunger}", "force: order, force_target: aim, "));
  set(agent, "order", 2);
  EXPECT_EQ(step(2), Words{"+b"});
  EXPECT_EQ(target_of(agent), near);
  set(agent, "aim", far);
  EXPECT_EQ(step(2), (Words{"-b", "+b"}));
  EXPECT_EQ(target_of(agent), far);
  runtime.despawn(far);
  EXPECT_EQ(step(), (Words{"-b", "+c"}));
  EXPECT_EQ(number(agent, "order"), 0);
}

TEST_F(Needs, AnInfluenceMapSumsItsSourcesAndSteersAChoice) {
  const Brain brain = brain_of(R"(
blackboard: {here: 0.0}
published: {menace: 0.0}
influence: {threat: {of: wolf, radius: 4, cell: 1, strength: menace}}
behaviors:
  main:
    - set: here = threat(self)
    - utility: [{do: a, targets: den, considerations: {input: threat(target), range: [9, 0]}}])");
  const Brain wolf = brain_of("tags: wolf\npublished: {menace: 2.0}");
  const Brain den = brain_of("tags: den");
  spawn(wolf, -0.5F, 0.5F);
  set(spawn(wolf, -2.5F, 0.5F), "menace", 4);
  spawn(den, -1);
  const Agent safe = spawn(den, 50);
  const Agent agent = spawn(brain, 0.5F, 0.5F);
  step();
  EXPECT_NEAR(number(agent, "here"), 2 * 0.75 + 4 * 0.25, 1e-6);
  EXPECT_EQ(target_of(agent), safe);
}

}  // namespace
}  // namespace wits::test
