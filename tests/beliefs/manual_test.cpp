// The code in docs/beliefs.md.

#include "beliefs/believer.hpp"
#include "support/documents.hpp"

namespace wits::test {
namespace {

using BeliefsPage = BeliefTest;

TEST_F(BeliefsPage, TheGuestOrdersSoupWhenHungry) {
  const std::vector<Example> examples = manual_examples();
  const auto first = std::ranges::find_if(
      examples, [](const Example& one) { return one.text.find("inn:likes") != std::string::npos; });
  ASSERT_NE(first, examples.end());
  const Agent guest = spawn(first->text.substr(first->text.find("blackboard")));
  step();
  EXPECT_FALSE(holds(guest, "?self inn:ordered ?dish"));
  set(guest, "hunger", 1.0F);
  step();
  EXPECT_TRUE(holds(guest, "?self inn:ordered inn:soup"));
}

TEST_F(BeliefsPage, AHostServesMotionsCallsAndStores) {
  beliefs::add_service(actions, "weather",
                       [](const beliefs::Call&, const beliefs::Respond& respond) {
                         respond({.body = {"<urn:t:sky> <urn:t:is> 'grey' ."}});
                       });
  const Agent agent = believer("[{instruct: 'SELECT * {}', motion: Wave}, {call: weather}]");
  step();
  for (const Instruction& instruction : runtime.instructions()) {
    if (const std::optional<beliefs::Motion> motion = beliefs::motion_of(instruction)) {
      const beliefs::Graph result{"<urn:t:me> <urn:t:did> '" + motion->type + "' ."};
      EXPECT_TRUE(beliefs::complete(runtime, instruction.ticket, Status::success, result));
    }
  }
  step(2);
  EXPECT_TRUE(holds(agent, ":me :did 'Wave' . :sky :is 'grey'"));

  const beliefs::Store mind(runtime, agent);
  EXPECT_TRUE(mind.add({"<urn:t:barn> a <urn:t:Fire> ."}).ok());
  EXPECT_TRUE(*mind.ask("ASK { ?place a <urn:t:Fire> }"));
}

/// The example's brain, with a co-simulator that only says that each motion has ended.
TEST_F(BeliefsPage, TheWorkshopsWorkerNeedsNoStage) {
  beliefs::SceneChanges scene{.objects = {{"b", "Bench", {}, {{"type", "Bench"}}}}};
  float away = 0;
  for (const std::string kind : {"frame", "wheel", "seat"}) {
    scene.objects.push_back({kind + "1", kind, {++away, 0, 0}, {{"type", "Part"}, {"kind", kind}}});
  }
  ASSERT_TRUE(beliefs::change_scene(runtime, scene).ok());
  const Agent worker =
      runtime.spawn(built(load_brain(WITS_SOURCE_DIR "/examples/workshop/worker.brain.yaml")));
  std::vector<std::string> motions;
  for (int i = 0; i < 100 && get(worker, "global.assembled").number() == 0; ++i) {
    step(1, 0.1);
    for (const Instruction& instruction : runtime.instructions()) {
      beliefs::Motion motion = beliefs::motion_of(instruction).value_or(beliefs::Motion());
      motions.push_back(motion.type + " " + motion.properties["TargetID"]);
      runtime.complete(instruction.ticket, motions.size() == 2 ? Status::failure : Status::success);
    }
  }
  ASSERT_EQ(motions.size(), 15U);
  EXPECT_THAT(std::vector(motions.begin(), motions.begin() + 6),
              ElementsAre("Locomotion/Walk frame1", "Pose/Grasp frame1", "Locomotion/Walk frame1",
                          "Pose/Grasp frame1", "Object/Carry b", "Object/Move b"));
  EXPECT_EQ(motions.back(), "Object/Assemble b");
}

}  // namespace
}  // namespace wits::test
