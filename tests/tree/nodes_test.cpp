// What the manual says of each node, worked out by hand.

#include <gmock/gmock.h>

#include "support/counted_memory.hpp"
#include "support/rig.hpp"
#include "wits/states.hpp"
#include "wits/tree.hpp"

namespace wits::test {
namespace {

using namespace tree;
using testing::HasSubstr;

Node say(const char* word) { return action("say", {string_literal(word)}); }
Node hold(const char* word) { return action("hold", {string_literal(word)}); }
Node say_and_fail(const char* word) { return force_failure(say(word)); }

class Nodes : public testing::Test, public Rig {
 protected:
  Nodes() { builder.key("a", 0).key("b", 0); }
};

TEST_F(Nodes, SequenceResumesAndTheRootLoopsOnTheNextTick) {
  const Agent agent = start(sequence({say("x"), wait(2), say("y"), fail(), say("never")}));
  EXPECT_EQ(runtime.status(agent), std::nullopt);
  EXPECT_EQ(step(3), "x||y");
  EXPECT_EQ(runtime.status(agent), Status::failure);
  EXPECT_EQ(step(), "x");
  EXPECT_EQ(runtime.status(agent), Status::running);
}

TEST_F(Nodes, ARootThatDoesNotLoopRunsOnce) {
  builder.loop = false;
  const Agent agent = start(sequence({wait(1), say("x")}));
  EXPECT_EQ(step(4), "|x||");
  EXPECT_EQ(runtime.status(agent), Status::success);
}

TEST_F(Nodes, SelectorNeverGoesBack) {
  const Agent agent = start(selector({guard("a", say("first")), hold("second")}));
  EXPECT_EQ(step(), "+second");
  Rig::set(agent, "a", 1);
  EXPECT_EQ(step(), "");
}

TEST_F(Nodes, AHigherBranchStartsAndThenTheLowerIsHalted) {
  const Agent agent = start(priority({guard("a", hold("high")), hold("low")}));
  EXPECT_EQ(step(2), "+low|");
  Rig::set(agent, "a", 1);
  EXPECT_EQ(step(2), "+high -low|");
  Rig::set(agent, "a", 0);
  EXPECT_EQ(step(), "-high +low");
}

TEST_F(Nodes, RanksMayBeConstantOrComputed) {
  start(priority({say_and_fail("0"), ranked(2, say_and_fail("2")), ranked(-1, hold("-1")),
                  ranked(2, say_and_fail("2b"))}));
  EXPECT_EQ(step(), "2 2b 0 +-1");
}

TEST_F(Nodes, AChangeOfRankInterrupts) {
  const Agent agent = start(priority({ranked("a", hold("x")), ranked("b", hold("y"))}));
  EXPECT_EQ(step(), "+x");
  Rig::set(agent, "b", 1);
  EXPECT_EQ(step(), "+y -x");
  Rig::set(agent, "a", 1);
  EXPECT_EQ(step(), "+x -y");
}

TEST_F(Nodes, RandomFollowsItsWeights) {
  const Agent agent = start(random({weighted(3, tree::set("a += 1")), tree::set("b += 1"),
                                    weighted(0, say("never")), weighted(5, fail())}));
  EXPECT_EQ(step(2000).find("never"), std::string::npos);
  EXPECT_NEAR(get(agent, "a").number(), 1500, 80);
  EXPECT_EQ(get(agent, "a").number() + get(agent, "b").number(), 2000);
}

TEST_F(Nodes, RandomKeepsToItsBranchWhileThatRuns) {
  const Agent agent =
      start(guard("tick >= 0", random({weighted("1 - a", hold("x")), weighted("a", hold("y"))})));
  EXPECT_EQ(step(), "+x");
  Rig::set(agent, "a", 1);
  EXPECT_EQ(step(3), "||");
}

TEST_F(Nodes, ParallelHaltsTheRestOnceItIsDecided) {
  const Agent agent = start(parallel({hold("x"), wait(1), wait(2), fail()}, 2, 2));
  EXPECT_EQ(step(3), "+x||-x");
  EXPECT_EQ(runtime.status(agent), Status::success);
}

TEST_F(Nodes, RepeatAndRetryCount) {
  start(sequence({repeat(3, say("r")), invert(retry(2, say_and_fail("t"))), repeat(0, say("never")),
                  repeat(2, sequence({say("w"), wait(1)})), hold("end")}));
  EXPECT_EQ(step(3), "r r r t t w|w|+end");
}

TEST_F(Nodes, TimeoutHaltsAndCooldownRests) {
  start(selector({cooldown(3, say("x")), timeout("1500ms", hold("y"))}));
  EXPECT_EQ(step(5), "x|+y||-y|x");
}

TEST_F(Nodes, AWaitEndsOnTheStepThatPeopleCount) {
  start(sequence({wait("2s"), hold("over")}));
  EXPECT_EQ(step(120, 1.0F / 60), std::string(119, '|'));
  EXPECT_EQ(step(1, 1.0F / 60), "+over");
}

TEST_F(Nodes, AParameterStandsForAnExpressionOrAKey) {
  builder.behavior("count", sequence({tree::set("total += by"), action("say", {"total"})}),
                   {{"total"}, {"by", Kind::int32, "1"}});
  start(sequence(
      {use("count").with("total", "a"), use("count").with("total", "b").with("by", "a * 10")}));
  EXPECT_EQ(step(2), "1 10|2 30");
}

TEST_F(Nodes, AUsersNodeHasStateForEachAgentAndPlace) {
  const auto count = [this](int& calls) {
    note(std::to_string(++calls));
    return calls % 2 == 0 ? Status::success : Status::running;
  };
  builder.actions.add<int>("fresh", count);
  builder.actions.add<int>("kept", count).keep_state();
  const Agent first = start(parallel({action("fresh"), action("kept"), action("kept")}));
  EXPECT_EQ(step(3), "1 1 1|2 2 2|1 3 3");
  runtime.spawn(*runtime.brain(first));
  EXPECT_EQ(step(), "2 4 4 1 1 1");
}

TEST_F(Nodes, AUsersControlHaltsItsChildrenWhenItEnds) {
  builder.actions.add("twice", [](Context& agent, Children& children) {
    EXPECT_EQ(children.status(0).has_value(), !agent.starting());
    children.tick(0);
    return agent.starting() ? Status::running : children.tick(1);
  });
  start(action("twice", {}, {hold("x")}));
  EXPECT_EQ(step(), "+x");
  EXPECT_THAT(faults(), HasSubstr("ticked child 1"));
  EXPECT_EQ(notes(), "-x");
}

TEST_F(Nodes, ABatchedChildWaitsWhileItsParentSleeps) {
  builder.actions.add("slowly", [](Context& agent, Children& children) {
    children.tick(0);
    return agent.sleep_ticks(3);
  });
  builder.actions.batched<int>(
      "walk", [](int&) { return Status::running; },
      [this](Agent, int&) {
        note("on");
        return Status::running;
      });
  start(action("slowly", {}, {action("walk")}));
  EXPECT_EQ(step(5), "|||on|");
}

TEST_F(Nodes, AMachineEntersUpdatesAndExits) {
  using namespace states;
  const Agent agent = start(machine({
      state("one", {enter(sequence({say("in"), wait(1)})), update(say("up")),
                    states::exit(sequence({wait(1), say("out")})), transition("two", "a == 1")}),
      state("two", {update(wait(1)), transition("success").with("on", "success")}),
  }));
  EXPECT_EQ(step(3), "in|up|up");
  Rig::set(agent, "a", 1);
  EXPECT_EQ(step(3), "|out|");
  EXPECT_EQ(runtime.status(agent), Status::success);
}

TEST_F(Nodes, NestedMachinesExitFromTheInsideOut) {
  using namespace states;
  const Node inner = machine({state("in", {update(hold("x")), states::exit(hold("inner"))})});
  const Agent agent = start(machine(
      {state("out", {update(inner), states::exit(say("outer"))}), transition("failure", "a")}));
  EXPECT_EQ(step(), "+x");
  Rig::set(agent, "a", 1);
  EXPECT_EQ(step(), "-x +inner -inner outer");
  EXPECT_EQ(runtime.status(agent), Status::failure);
}

TEST_F(Nodes, TwoStatesCannotHandOverForEver) {
  using namespace states;
  start(machine({state("one", {enter(say("1")), transition("two")}),
                 state("two", {enter(say("2")), transition("one")})}));
  EXPECT_EQ(step(3), "1 2|1|2");
}

TEST_F(Nodes, ALoopThatNeverYieldsIsStoppedAndReported) {
  const Agent agent = start(retry(-1, repeat(-1, tree::set("a += 1"))));
  EXPECT_THAT(faults(), testing::AllOf(HasSubstr("nodes_test.cpp:"), HasSubstr("10000 turns")));
  EXPECT_EQ(runtime.status(agent), Status::failure);
  EXPECT_EQ(show(agent, "a"), "10001");
  EXPECT_THAT(faults(), HasSubstr("10000 turns"));
}

TEST_F(Nodes, ANodeWhoseArgumentFaultsFails) {
  builder.key("none_yet", Value::zero({Kind::int32, Shape::list}));
  const Text bad = "none_yet[0]";
  for (const Node& node :
       {check("none_yet[0] == 0"), wait(bad), wait_until(bad), guard("!none_yet[0]", succeed()),
        timeout(bad, succeed()), repeat(bad, succeed()), retry(bad, succeed()),
        parallel({succeed()}, bad), parallel({succeed()}, 1, bad), action("say", {bad})}) {
    const Agent agent = start(node);
    EXPECT_THAT(faults(), HasSubstr("there is no item 0"));
    EXPECT_EQ(runtime.status(agent), Status::failure) << runtime.brain(agent)->nodes()[0].kind;
    runtime.despawn(agent);
  }
  EXPECT_EQ(notes(), "");
}

TEST(Scratch, TurnsOfALoopShareTheirRoom) {
  const Node long_text = check("count(text .. 'x') > 0");
  for (const Node& node : {repeat(2000, long_text), random(std::vector(1000, fail()))}) {
    CountedMemory memory;
    Rig rig({.memory = &memory});
    rig.builder.key("text", std::string(5000, 'a'));
    rig.start(node);
    rig.step();
    EXPECT_LT(memory.bytes, 200'000U);
  }
}

}  // namespace
}  // namespace wits::test
