#include <gmock/gmock.h>

#include "stage/rehearsal.hpp"

namespace wits::stage {
namespace {

Rehearsal workshop(std::vector<std::string> settings, const StageOptions& run = {}) {
  Files files;
  for (const std::string name :
       {"scene.yaml", "bicycle.ttl", "worker.brain.yaml", "staged_worker.brain.yaml",
        "part.brain.yaml", "bench.brain.yaml", "rack.brain.yaml", "cleaner.brain.yaml"}) {
    files[name] = *read_file(WITS_SOURCE_DIR "/examples/workshop/" + name);
  }
  files["bicycle.ttl"] += "# wits: 1\n";
  settings.emplace_back("steering=straight");
  return Rehearsal(files, {.settings = std::move(settings)}, run);
}

TEST(Workshop, EachBicycleTakesThreePartsThatWereCarried) {
  Rehearsal scene = workshop({"fumbles=0", "cleaners=0"});
  scene.run(50);
  const double assembled = scene.metric("assembled").value_or(0);
  EXPECT_GE(assembled, 2);
  EXPECT_EQ(scene.counts("assemble").succeeded, assembled);
  EXPECT_GE(scene.counts("take").succeeded, 3 * assembled);
  EXPECT_GE(scene.counts("carry").succeeded, scene.counts("take").succeeded);
  EXPECT_EQ(scene.metric("failed_grasps"), 0);
  EXPECT_EQ(scene.metric("moved_parts"), 0);
  EXPECT_TRUE(scene.stage.faults().empty());
}

TEST(Workshop, RecoversFromFailedGraspsAndMovedParts) {
  Rehearsal scene = workshop({"fumbles=0.4", "cleaners=3"});
  scene.run(70);
  EXPECT_GT(scene.counts("grasp").failed, 0U);
  EXPECT_GT(scene.counts("walk").halted, 0U);
  EXPECT_GT(scene.metric("moved_parts"), 0);
  EXPECT_GE(scene.metric("assembled"), 2);
  EXPECT_TRUE(scene.stage.faults().empty());
}

TEST(Workshop, IsTheSameOnAnyNumberOfThreads) {
  Rehearsal alone = workshop({});
  Rehearsal together = workshop({}, {.threads = 3});
  alone.run(15);
  together.run(15);
  EXPECT_EQ(alone.stage.state_hash(), together.stage.state_hash());
}

TEST(Workshop, AMotionThatTheStageLacksFails) {
  Rehearsal scene(
      {{"scene.yaml", "map: {size: [9, 9]}\npopulations: {a: {brain: a.yaml, count: 1}}\n"},
       {"a.yaml", once("{selector: [{instruct: 'SELECT * {}', motion: Fly}, play]}")}});
  scene.run(0.5);
  EXPECT_EQ(scene.counts("play").started, 1U);
  ASSERT_EQ(scene.stage.faults().size(), 1U);
  EXPECT_EQ(scene.stage.faults()[0].first.message, "the stage has no motion 'Fly'");
}

}  // namespace
}  // namespace wits::stage
