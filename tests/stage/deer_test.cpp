#include <gtest/gtest.h>

#include <set>

#include "stage/rehearsal.hpp"

namespace wits::stage {
namespace {

std::string deer_scene() { return *read_file(WITS_SOURCE_DIR "/examples/deer/scene.yaml"); }

/// The example itself, from the project's root.
Files deer_files() {
  Files files{{"scene.yaml", deer_scene()}};
  for (const std::string name : {"deer.brain.yaml", "wolf.brain.yaml", "dead_tree.brain.yaml"}) {
    files[name] = *read_file(WITS_SOURCE_DIR "/examples/deer/" + name);
  }
  return files;
}

/// One deer with the example's brain and actions, in a clearing. A `wolf` only stands and stares.
class Deer : public testing::Test {
 protected:
  static Files clearing() {
    Files files = deer_files();
    files["scene.yaml"] = R"(
settings: {safe_distance: 25.0}
map: {size: [100, 100]}
populations:
  deer: {brain: deer.brain.yaml, at: [50, 50], speed: 1.2}
  wolf: {brain: still.yaml}
  hunter: {brain: wolf.brain.yaml}
objects: {screen: {size: [0.5, 0.5], solid: true}}
)" + deer_scene().substr(deer_scene().find("\nactions:"));
    files["still.yaml"] = once("{wait: 999}");
    return files;
  }

  void SetUp() override { scene.run(0.1); }

  /// A point so far in front of the deer.
  Vec3 ahead(float metres) {
    return scene.position(deer) + scene.get<Vec3>(deer, "facing") * metres;
  }

  Vec3 snap_a_twig(float metres = 4) {
    const Vec3 at = ahead(metres);
    scene.stage.runtime().make_noise({at});
    scene.run(0.1);
    return at;
  }

  Rehearsal scene{clearing()};
  Agent deer = scene.first("deer");
};

TEST_F(Deer, WandersEatsAndIdlesWhenLeftAlone) {
  std::set<std::string> seen;
  for (int i = 0; i < 240; ++i) {
    scene.run(0.5);
    seen.insert(scene.doing(deer));
  }
  seen.erase("");
  EXPECT_EQ(seen, (std::set<std::string>{"eat", "idle", "wander"}));
}

TEST_F(Deer, OneNoiseStartlesItAndThenItCalms) {
  snap_a_twig();
  EXPECT_EQ(scene.doing(deer), "startle");
  scene.run(20);
  EXPECT_EQ(scene.counts("startle").started, 1U);
  EXPECT_EQ(scene.counts("startle").succeeded, 1U);
  EXPECT_EQ(scene.counts("flee").started, 0U);
}

TEST_F(Deer, ADistantNoiseGoesUnheard) {
  snap_a_twig(25);
  EXPECT_EQ(scene.counts("startle").started, 0U);
}

TEST_F(Deer, RepeatedNoiseMakesItRunUntilSafe) {
  snap_a_twig();
  const Vec3 danger = snap_a_twig();
  EXPECT_EQ(scene.doing(deer), "flee");
  EXPECT_EQ(scene.counts("startle").halted, 1U);
  scene.finish("flee");
  EXPECT_NEAR(distance(scene.position(deer), danger), 25.5, 0.5);
  scene.run(5);
  EXPECT_EQ(scene.counts("flee").started, 1U);
  EXPECT_EQ(scene.counts("startle").started, 1U);
}

TEST_F(Deer, ANoiseLongAfterTheLastOnlyStartles) {
  snap_a_twig();
  scene.run(15);
  snap_a_twig();
  EXPECT_EQ(scene.counts("startle").started, 2U);
  EXPECT_EQ(scene.counts("flee").started, 0U);
}

TEST_F(Deer, AWolfInSightMakesItRunUntilSafe) {
  const Agent wolf = scene.stage.place("wolf", ahead(8));
  scene.run(0.3);
  EXPECT_EQ(scene.doing(deer), "flee");
  snap_a_twig();
  EXPECT_EQ(scene.doing(deer), "flee");
  scene.finish("flee");
  EXPECT_EQ(scene.counts("flee").succeeded, 1U);
  EXPECT_GE(distance(scene.position(deer), scene.position(wolf)), 25);
}

TEST_F(Deer, AWolfBehindItOrHiddenGoesUnseen) {
  while (scene.doing(deer) != "eat") scene.stage.tick();
  scene.stage.place("wolf", ahead(-6));
  scene.stage.place("screen", ahead(4));
  scene.stage.place("wolf", ahead(8));
  scene.run(2);
  EXPECT_EQ(scene.counts("flee").started, 0U);
}

TEST_F(Deer, DyingInterruptsEvenFleeing) {
  scene.stage.place("wolf", ahead(8));
  scene.run(0.5);
  scene.stage.runtime().send(deer, Symbol("bite"));
  scene.run(0.1);
  EXPECT_EQ(scene.doing(deer), "die");
  EXPECT_EQ(scene.counts("flee").halted, 1U);
  snap_a_twig();
  scene.run(2);
  EXPECT_EQ(scene.counts("die").succeeded, 1U);
  EXPECT_FALSE(scene.stage.runtime().alive(deer));
  EXPECT_EQ(scene.metric("deer"), 0);
  EXPECT_EQ(scene.metric("kills"), 1);
}

TEST_F(Deer, WolvesHuntItDown) {
  for (int i = 0; i < 12; ++i)
    scene.stage.place("hunter", scene.position(deer) + turned({5, 0, 0}, i));
  EXPECT_LT(scene.finish("die"), 8);
  EXPECT_GT(scene.counts("chase").succeeded, 0U);
}

TEST(DeerHerd, ShowsEveryBehaviourAndAccountsForEveryAction) {
  Rehearsal herd(deer_files());
  herd.run(herd.stage.scene().ticks * tick_seconds);
  for (const char* name : {"wander", "eat", "idle", "startle", "flee", "die"}) {
    const ActionCounts counts = herd.counts(name);
    std::uint64_t running = 0;
    for (const Agent deer : herd.all("deer")) running += herd.doing(deer) == name ? 1 : 0;
    EXPECT_GT(counts.succeeded, 0U) << name;
    EXPECT_EQ(counts.started, counts.succeeded + counts.failed + counts.halted + running) << name;
  }
  EXPECT_GT(herd.metric("deer"), 180);
  EXPECT_TRUE(herd.stage.faults().empty());
}

TEST(DeerHerd, TheHashDependsOnTheSeedAndNotOnThreads) {
  // The second herd fills more than one of the blocks that threads share out.
  for (const std::uint32_t agents : {60, 2500}) {
    const auto hash = [&](std::uint64_t seed, std::uint32_t threads) {
      Rehearsal herd(deer_files(), {agents}, {seed, threads});
      herd.run(2);
      EXPECT_GT(herd.counts("flee").started + herd.counts("wander").succeeded, 0U);
      return herd.stage.state_hash();
    };
    const std::uint64_t alone = hash(1, 1);
    EXPECT_EQ(hash(1, 2), alone);
    EXPECT_EQ(hash(1, 7), alone);
    EXPECT_NE(hash(2, 1), alone);
  }
}

}  // namespace
}  // namespace wits::stage
