#include <gmock/gmock.h>

#include "wits/load.hpp"
#include "wits/runtime.hpp"

namespace wits {
namespace {

TEST(XmlDeer, RunsWithTypedPortsOnPlainKeys) {
  std::vector<int> clips;
  Actions actions;
  actions.condition("AtLeast", [](int value, int least) { return value >= least; })
      .parameters({"value", "min"});
  actions.add("Chance", [](int percent) { return percent == 50; }).parameters({"percent"});
  actions.add("Clear", [](Context& agent, Key<int> key) { agent.set(key, 0); }).parameters({"key"});
  actions.add("Play", [&clips](int clip) { clips.push_back(clip); }).parameters({"clip"});
  actions.add("Wait", [](int, int) {}).parameters({"min", "max"});
  actions.add("Move", [](int, int, int) {}).parameters({"speed", "min", "max"});
  const Result<Brain> deer = load_brain("bench/deer/tree.xml", actions);
  ASSERT_TRUE(deer) << to_string(deer.diagnostics());
  ASSERT_EQ(deer->keys().size(), 3);
  for (const KeyInfo& key : deer->keys()) EXPECT_EQ(key.type, Kind::int32) << key.name;

  Runtime runtime;
  const Agent doe = runtime.spawn(*deer);
  runtime.step(1);
  runtime.set(doe, deer->key<int>("heard"), 2);
  runtime.step(1);
  EXPECT_THAT(clips, testing::ElementsAre(5, 2));
  EXPECT_EQ(runtime.get(doe, deer->key<int>("heard")), 0);
}

}  // namespace
}  // namespace wits
