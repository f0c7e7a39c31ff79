#include <gmock/gmock.h>

#include "stage/rehearsal.hpp"

namespace wits::stage {
namespace {

/// Each test runs under both kinds of steering.
class StageAction : public testing::TestWithParam<const char*> {
 protected:
  /// A `walker` at (10, 20) that goes 4 m a second, on a map of 60 by 40.
  static Rehearsal with(const std::string& brain, const std::string& more = "",
                        const std::string& obstacles = "[]", Files files = {}) {
    files["scene.yaml"] = "map: {size: [60, 40], obstacles: " + obstacles +
                          "}\npopulations:\n  walker: {brain: a.yaml, at: [10, 20], speed: 4}\n" +
                          more;
    files["a.yaml"] = brain;
    return Rehearsal(files, {.settings = {std::string("steering=") + GetParam()}});
  }

  /// Runs `node` on the nearest `thing`, which is `eyes.target`.
  static std::string on_thing(const std::string& node) {
    return once("[{wait_until: eyes.sensed}, " + node + "]",
                "senses: {eyes: {vision: {of: thing, range: 60}}}");
  }
};

INSTANTIATE_TEST_SUITE_P(Steering, StageAction, testing::Values("crowd", "straight"));

TEST_P(StageAction, GoesToAPointAtItsSpeed) {
  Rehearsal scene = with(once("{go_to: [50, 20]}"));
  EXPECT_NEAR(scene.finish("go_to"), 10, 0.5);
  EXPECT_EQ(scene.counts("go_to").succeeded, 1U);
  const Agent walker = scene.first("walker");
  EXPECT_LE(distance(scene.position(walker), {50, 0, 20}), 0.5F);
  EXPECT_EQ(scene.get<Vec3>(walker, "position"), scene.position(walker));
  EXPECT_NEAR(scene.get<Vec3>(walker, "facing").x, 1, 0.01);
}

TEST_P(StageAction, FacesAPlaceWithoutMoving) {
  Rehearsal scene = with(once("[{face: [10, 30]}, {face: position}, {face: none}]"),
                         "actions: {face: {duration: 2}}");
  const Agent walker = scene.first("walker");
  EXPECT_NEAR(scene.finish("face"), 2, 0.1);
  EXPECT_EQ(scene.get<Vec3>(walker, "facing"), (Vec3{0, 0, 1}));
  scene.run(3);
  EXPECT_EQ(scene.counts("face").succeeded, 2U);
  EXPECT_EQ(scene.counts("face").failed, 1U);
  EXPECT_EQ(scene.get<Vec3>(walker, "facing"), (Vec3{0, 0, 1}));
  EXPECT_EQ(scene.position(walker), (Vec3{10, 0, 20}));
}

TEST_P(StageAction, GoesAroundObstaclesWithoutTouchingThem) {
  Rehearsal scene = with(once("{go_to: [50, 20]}"), "",
                         "[{at: [20, 20], size: [0.2, 16]}, {at: [38, 20], radius: 6}]");
  const Agent walker = scene.first("walker");
  for (int tick = 0; tick < 1500 && scene.counts("go_to").succeeded == 0; ++tick) {
    scene.stage.tick();
    ASSERT_GT(scene.stage.map().room(scene.position(walker)), 0.2F) << tick;
  }
  EXPECT_LE(distance(scene.position(walker), {50, 0, 20}), 0.5F);
}

TEST_P(StageAction, FailsToGoWhereThereIsNoWay) {
  for (const char* goal : {"[50, 20]", "[30, 20]", "[-20, 20]"}) {
    Rehearsal scene =
        with(once(std::string("{go_to: ") + goal + "}"), "", "[{at: [30, 20], size: [6, 40]}]");
    scene.finish("go_to");
    EXPECT_EQ(scene.counts("go_to").failed, 1U) << goal;
    EXPECT_LT(scene.position(scene.first("walker")).x, 27);
  }
}

TEST_P(StageAction, CatchesUpWithAnEntityThatMoves) {
  Rehearsal scene =
      with(on_thing("{go_to: eyes.target}"),
           "  thing: {brain: b.yaml, at: [30, 5], speed: 2}\nactions: {run: {do: go_to}}", "[]",
           {{"b.yaml", once("{run: [30, 38]}")}});
  EXPECT_LT(scene.finish("go_to"), 9);
  EXPECT_EQ(scene.counts("go_to").succeeded, 1U);
  EXPECT_LT(distance(scene.position(scene.first("walker")), scene.position(scene.first("thing"))),
            1.7F);
}

TEST_P(StageAction, WandersWithinRange) {
  Rehearsal scene = with("behaviors: {main: {wander: {range: 6, around: [12, 20]}}}");
  const Agent walker = scene.first("walker");
  for (std::uint64_t stroll = 1; stroll <= 12; ++stroll) {
    scene.finish("wander", stroll);
    EXPECT_LE(distance(scene.position(walker), {12, 0, 20}), 6.5F);
  }
  EXPECT_EQ(scene.counts("wander").succeeded, 12U);
  EXPECT_NE(scene.position(walker), (Vec3{10, 0, 20}));
}

TEST_P(StageAction, FleesUntilSafeEvenWithItsBackToTheEdge) {
  Rehearsal scene = with(once("{flee: {from: [14, 20], distance: 25}}"));
  scene.finish("flee");
  EXPECT_EQ(scene.counts("flee").succeeded, 1U);
  EXPECT_NEAR(distance(scene.position(scene.first("walker")), {14, 0, 20}), 25.25, 0.25);
}

TEST_P(StageAction, FailsToFleeWhereNothingIsFarEnough) {
  Rehearsal scene = with(once("{flee: {from: [14, 20], distance: 500}}"));
  scene.finish("flee");
  EXPECT_EQ(scene.counts("flee").failed, 1U);
  EXPECT_GT(distance(scene.position(scene.first("walker")), {14, 0, 20}), 47);
}

TEST_P(StageAction, UsesASolidObjectUpToItsCapacity) {
  Rehearsal scene =
      with(on_thing("{use_object: eyes.target, duration: 10}"),
           "objects: {thing: {at: [30, 20], size: [4, 4], solid: true, capacity: 2}}");
  scene.stage.place("walker", Vec3{30, 0, 4});
  scene.stage.place("walker", Vec3{45, 0, 20});
  scene.run(8);
  const Agent thing = scene.first("thing");
  EXPECT_EQ(scene.stage.state().bodies[thing.index].users, 2U);
  EXPECT_EQ(scene.counts("use_object").failed, 1U);
  scene.run(8);
  EXPECT_EQ(scene.stage.state().bodies[thing.index].users, 0U);
  EXPECT_EQ(scene.counts("use_object").succeeded, 2U);
}

TEST_P(StageAction, AUserThatIsHaltedOrRemovedGivesUpItsPlace) {
  Rehearsal scene = with(on_thing("{timeout: 6, do: {use_object: eyes.target, duration: 99}}"),
                         "objects: {thing: {at: [14, 20]}}");
  const Agent other = scene.stage.place("walker", Vec3{18, 0, 20});
  const Body& thing = scene.stage.state().bodies[scene.first("thing").index];
  scene.run(3);
  EXPECT_EQ(thing.users, 2U);
  scene.stage.remove(other);
  EXPECT_EQ(thing.users, 1U);
  scene.run(4);
  EXPECT_EQ(thing.users, 0U);
  EXPECT_EQ(scene.counts("use_object").halted, 2U);
}

TEST_P(StageAction, OnlyTheFirstToArriveTakesAnObject) {
  Rehearsal scene =
      with(on_thing("{take: eyes.target}"), "objects: {thing: {at: [20, 20], solid: true}}");
  scene.stage.place("walker", Vec3{50, 0, 20});
  const Agent thing = scene.first("thing");
  EXPECT_LT(scene.finish("take", 2), 4);
  EXPECT_EQ(scene.counts("take").succeeded, 1U);
  EXPECT_EQ(scene.counts("take").failed, 1U);
  EXPECT_FALSE(scene.stage.runtime().alive(thing));
  EXPECT_TRUE(scene.stage.map().clear({15, 0, 20}, {25, 0, 20}));
}

TEST_P(StageAction, PlaysForItsDurationUnderTheScenesName) {
  Rehearsal scene = with(once("[bow, {bow: 0.5}]"), "actions: {bow: {do: play, duration: 2s}}");
  EXPECT_DOUBLE_EQ(scene.finish("bow"), 2);
  EXPECT_DOUBLE_EQ(scene.finish("bow", 2), 0.5);
  EXPECT_EQ(scene.counts("bow").succeeded, 2U);
  EXPECT_EQ(scene.counts("play").started, 0U);
}

TEST_P(StageAction, AHaltedActionStopsAtOnce) {
  for (const std::string action : {"go_to: eyes.target", "wander: 25, speed: 0.1", "flee: [9, 20]",
                                   "use_object: eyes.target", "take: eyes.target", "play: 9"}) {
    SCOPED_TRACE(action);
    Rehearsal scene =
        with(on_thing("{timeout: 1, do: {" + action + "}}"), "objects: {thing: {at: [50, 20]}}");
    const std::string name = action.substr(0, action.find(':'));
    EXPECT_NEAR(scene.finish(name), 1, 0.1);
    const Vec3 stopped = scene.position(scene.first("walker"));
    scene.run(10);
    EXPECT_EQ(scene.position(scene.first("walker")), stopped);
    EXPECT_EQ(scene.counts(name).halted, 1U);
    EXPECT_EQ(scene.counts(name).succeeded + scene.counts(name).failed, 0U);
  }
}

TEST_P(StageAction, AWalkerGoesAroundWhatIsPlacedInItsWay) {
  Rehearsal scene =
      with(once("{go_to: [50, 20]}"), "objects: {stall: {size: [2, 12], solid: true}}");
  scene.run(2);
  ASSERT_TRUE(scene.stage.place("stall", Vec3{30, 0, 20}));
  EXPECT_FALSE(scene.stage.place("stall", Vec3{30, 0, 22}));
  EXPECT_GT(scene.finish("go_to"), 8.5);
  EXPECT_EQ(scene.counts("go_to").succeeded, 1U);
}

TEST_P(StageAction, AWalkerGetsOutOfWhatIsPlacedOnIt) {
  Rehearsal scene =
      with(once("{go_to: [50, 20]}"), "objects: {stall: {size: [4, 4], solid: true}}");
  ASSERT_TRUE(scene.stage.place("stall", Vec3{11, 0, 20}));
  scene.finish("go_to");
  EXPECT_EQ(scene.counts("go_to").succeeded, 1U);
}

TEST_P(StageAction, ObstaclesHideButDoNotMuffle) {
  Rehearsal scene =
      with(once("{play: 99}",
                "senses: {eyes: {vision: {of: thing}}, ears: {hearing: {of: thing, fade: 99}}}"),
           "  thing: {brain: b.yaml, at: [20, 20]}", "[{at: [15, 20], size: [1, 6]}]",
           {{"b.yaml", once("{go_to: [20, 32], noise: 1}")}});
  const Agent walker = scene.first("walker");
  scene.run(1.5);
  EXPECT_FALSE(scene.get<bool>(walker, "eyes.sensed"));
  EXPECT_EQ(scene.get<int>(walker, "ears.count"), 2);
  scene.run(7);
  EXPECT_TRUE(scene.get<bool>(walker, "eyes.sensed"));
}

TEST_P(StageAction, ADirectorSpawnsAndSounds) {
  Rehearsal scene = with(
      once("{play: 99}", "senses: {ears: {hearing: {of: bell}}}"), "director: b.yaml", "[]",
      {{"b.yaml",
        once("[{spawn: walker, count: 2, at: [40, 30]}, {sound: 1, at: [12, 20], kind: bell}]")}});
  scene.run(0.2);
  const std::vector<Agent> walkers = scene.all("walker");
  ASSERT_EQ(walkers.size(), 3U);
  EXPECT_LT(distance(scene.position(walkers[2]), {40, 0, 30}), 2);
  EXPECT_EQ(scene.get<Vec3>(walkers[0], "ears.position"), (Vec3{12, 0, 20}));
}

TEST_P(StageAction, FaultsAreCountedByPlace) {
  Rehearsal scene = with(
      "blackboard: {route: [1]}\nbehaviors:\n  main:\n    selector:\n"
      "      - check: route[3] > 0\n      - go_to: [5]\n      - play: 1");
  scene.run(3);
  const std::span<const Fault> faults = scene.stage.faults();
  ASSERT_EQ(faults.size(), 2U);
  EXPECT_EQ(faults[0].first.where.line, 5U);
  EXPECT_EQ(faults[0].count, 3U);
  EXPECT_THAT(to_string(faults[1].first),
              testing::StartsWith("a.yaml:6:9: 'go_to' needs a point or an entity"));
}

TEST(StageHearing, AConstantRangeHearsJustWhatAComputedOneDoes) {
  // A constant range lets the runtime pass over listeners that are far from every noise.
  Rehearsal scene({{"scene.yaml", R"(
map: {size: [300, 200]}
steering: straight
populations: {owl: {brain: a.yaml, count: 150}, mouse: {brain: b.yaml, count: 8, speed: 9}})"},
                   {"a.yaml", R"(
blackboard: {reach: 15.0}
senses: {quick: {hearing: {range: 15, fade: 1}}, plain: {hearing: {range: reach, fade: 1}}})"},
                   {"b.yaml", "behaviors: {main: {wander: 20, noise: 'random(0.2, 5)'}}"}});
  int remembering = 0;
  for (int look = 0; look < 40; ++look) {
    scene.run(0.15);
    for (const Agent owl : scene.all("owl")) {
      ASSERT_EQ(scene.get<float>(owl, "quick.strength"), scene.get<float>(owl, "plain.strength"));
      ASSERT_EQ(scene.get<int>(owl, "quick.count"), scene.get<int>(owl, "plain.count"));
      remembering += scene.get<int>(owl, "quick.count") > 0 ? 1 : 0;
    }
  }
  EXPECT_GT(remembering, 300);
  EXPECT_LT(remembering, 5000);
}

TEST(CrowdSteering, FindsTheWayOutOfADeadEnd) {
  Rehearsal scene({{"scene.yaml", R"(
map:
  size: [60, 60]
  obstacles: [{at: [40, 30], size: [1, 41]}, {at: [[25, 10], [25, 50]], size: [30, 1]}]
populations: {walker: {brain: a.yaml, at: [35, 30], speed: 5}})"},
                   {"a.yaml", once("{go_to: [45, 30]}")}});
  EXPECT_NEAR(scene.finish("go_to"), 17.5, 2);
  EXPECT_EQ(scene.counts("go_to").succeeded, 1U);
}

TEST(CrowdSteering, TwoGroupsPassThroughADoorWithoutOverlapping) {
  Rehearsal scene({{"scene.yaml", R"(
map: {size: [40, 20], obstacles: [{at: [[20, 4], [20, 16]], size: [1, 8]}]}
populations:
  west: {brain: a.yaml, at: [[4, 4], [4, 8], [4, 12], [4, 16]], speed: 2}
  east: {brain: a.yaml, at: [[36, 4], [36, 8], [36, 12], [36, 16]], speed: 2})"},
                   {"a.yaml", once("{go_to: 'vec3(40 - position.x, 0, position.z)'}")}});
  std::vector<Agent> all = scene.all("west");
  for (const Agent agent : scene.all("east")) all.push_back(agent);
  float nearest = 99;
  for (int tick = 0; tick < 30 * 60; ++tick) {
    scene.stage.tick();
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        nearest = std::min(nearest, distance(scene.position(all[i]), scene.position(all[j])));
      }
    }
  }
  EXPECT_EQ(scene.counts("go_to").succeeded, 8U);
  EXPECT_GT(nearest, 0.75F);
}

}  // namespace
}  // namespace wits::stage
