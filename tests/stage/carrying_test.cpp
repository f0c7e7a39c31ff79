#include <gmock/gmock.h>

#include "stage/rehearsal.hpp"

namespace wits::stage {
namespace {

/// A porter at (10, 10) that runs `steps` on the box at `box_at`, which is `eyes.target`.
Rehearsal porter(const std::string& steps, const std::string& box_at = "[11, 10]") {
  return Rehearsal(
      {{"scene.yaml",
        "map: {size: [40, 20]}\npopulations:\n  porter: {brain: a.yaml, at: [10, 10], speed: 4}\n"
        "objects:\n  box: {brain: box.yaml, radius: 0.2, at: " +
            box_at + "}\n"},
       {"box.yaml", "published: {carrier: entity}\n"},
       {"a.yaml", once("[{wait_until: eyes.sensed}, " + steps + "]",
                       "senses: {eyes: {vision: {of: box, range: 60}}}")}});
}

TEST(Carrying, AnObjectGoesWithItsCarrierUntilItIsPutDown) {
  Rehearsal scene = porter(
      "{pick_up: eyes.target}, {go_to: [30, 10]}, {put_down: [30, 10.5]}, {go_to: [10, 10]}");
  const Agent box = scene.first("box");
  scene.run(2);
  EXPECT_EQ(scene.get<Agent>(box, "carrier"), scene.first("porter"));
  EXPECT_LT(distance(scene.position(box), scene.position(scene.first("porter"))), 0.1F);
  scene.finish("go_to", 2);
  EXPECT_EQ(scene.get<Agent>(box, "carrier"), Agent{});
  EXPECT_EQ(scene.get<Vec3>(box, "position"), (Vec3{30, 0, 10.5F}));
}

TEST(Carrying, FailsOutOfReachAndWithFullOrEmptyHands) {
  Rehearsal far = porter("{pick_up: eyes.target}", "[20, 10]");
  far.run(1);
  EXPECT_EQ(far.counts("pick_up").failed, 1U);

  Rehearsal near = porter(
      "{invert: put_down}, {pick_up: eyes.target}, {invert: {pick_up: eyes.target}}, "
      "{invert: {put_down: [20, 10]}}, put_down");
  near.run(1);
  EXPECT_EQ(near.counts("pick_up").failed, 1U);
  EXPECT_EQ(near.counts("put_down").failed, 2U);
  EXPECT_EQ(near.counts("put_down").succeeded, 1U);
}

TEST(Carrying, EitherMayLeaveTheStage) {
  Rehearsal dropped = porter("{pick_up: eyes.target}, {go_to: [20, 10]}, despawn");
  dropped.run(5);
  EXPECT_EQ(dropped.get<Agent>(dropped.first("box"), "carrier"), Agent{});
  EXPECT_NEAR(dropped.position(dropped.first("box")).x, 20, 1);

  Rehearsal eaten = porter("{pick_up: eyes.target}, {take: eyes.target}, put_down");
  eaten.run(2);
  EXPECT_EQ(eaten.counts("take").succeeded, 1U);
  EXPECT_EQ(eaten.counts("put_down").failed, 1U);
}

}  // namespace
}  // namespace wits::stage
