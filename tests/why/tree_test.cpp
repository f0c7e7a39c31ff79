#include "why/subject.hpp"

namespace wits::test {
namespace {

using testing::Not;

const std::string sentry = R"(
name: sentry
blackboard: {fear: 0.0, ammo: 3, mood: symbol}
behaviors:
  main:
    priority:
      - {if: fear > 0.5 && ammo == 0, use: flee}
      - {if: fear > 0.5, name: fight, hold: ammo}
      - cooldown: 5s
        do: {say: "'yawn'"}
      - sequence: [{check: ammo > 0}, {wait: 8s}, {name: reload, say: "'done'"}]
  flee: {hold: "'run'"})";

TEST(Why, GivesTheChainWithItsGuardsAndWhoWroteTheirKeys) {
  Subject subject(sentry);
  subject.step(2);
  subject.set("fear", 0.75F);
  subject.step(3);
  EXPECT_THAT(subject.why(),
              says("Agent 0 (sentry) at tick 5: ", "main: priority, at branch 2 of 4, since tick 2",
                   "not 'flee': fear > 0.5 && ammo == 0 is false", "ammo == 0 is false\n",
                   "ammo = 3, as it was at the start", "fear > 0.5 is true",
                   "fear = 0.75, set at tick 2 by the host", "since tick 3 brain.yaml:7"));
}

TEST(Why, LeavesOutWhatAShortCircuitPassedOver) {
  Subject subject(sentry);
  subject.step(2);
  EXPECT_THAT(subject.why_not("flee"), AllOf(says("fear > 0.5 is false\n"), Not(says("ammo = 3"))));
}

TEST(Why, TellsHowThingsStandForAnAgentThatNobodyWatched) {
  Subject subject(sentry, false);
  subject.step(4);
  EXPECT_THAT(subject.why(), says("wait 8s", "6 s left", "fear > 0.5 is false now", "fear = 0\n",
                                  "it cools down for another 2 s"));
  EXPECT_THAT(subject.why(), Not(says("since")));
  watch(subject.runtime, subject.agent);
  subject.step();
  EXPECT_THAT(subject.why(), says("wait 8s, since before tick 5"));
}

TEST(WhyNot, NamesAGuardARivalACooldownOrASequence) {
  Subject subject(sentry);
  subject.step(2);
  EXPECT_THAT(subject.why_not("fight"), says("'fight' is not running: fear > 0.5 is false"));
  EXPECT_THAT(subject.why_not("cooldown"), says("it cools down for another 4 s"));
  EXPECT_THAT(subject.why_not("reload"), says("it comes after 'wait 8s', since tick 2"));
  subject.set("fear", 1.0F);
  subject.set("ammo", 0);
  subject.step();
  EXPECT_THAT(subject.why_not("fight"), says("'flee' outranks it, since tick 3"));
  EXPECT_THAT(subject.why_not("reload"),
              says("'flee' outranks it", "besides, ammo > 0 is false now"));
  EXPECT_THAT(subject.why_not("flee"), says("'flee' is running, since tick 3"));
  EXPECT_THAT(subject.why_not("0"), says("'0' is running"));
}

TEST(WhyNot, RefusesWhatItCannotAnswer) {
  Subject subject(sentry);
  EXPECT_THAT(subject.why(), says("has not had its first tick"));
  EXPECT_THAT(subject.why_not("flea"), says("has nothing called 'flea'; did you mean 'flee'?"));
  for (const char* const name : {"", "999", "4294967295", "99999999999999999999", "-1"})
    EXPECT_THAT(subject.why_not(name), says("has nothing called"));
  subject.runtime.despawn(subject.agent);
  subject.step();
  EXPECT_THAT(subject.why(), says("there is no agent 0 at tick 1"));
  EXPECT_EQ(watch(subject.runtime, subject.agent), Error::stale_agent);
  EXPECT_FALSE(mind_of(subject.runtime, subject.agent));
}

TEST(Why, RefusesInsideAStep) {
  Subject subject;
  subject.builder.actions.add("ask", [&] { subject.note(subject.why()); });
  subject.begin("behaviors: {main: ask}");
  EXPECT_THAT(subject.step(), says("ask between steps"));
}

TEST(Why, TellsWhyNothingRuns) {
  Subject subject("blackboard: {gold: 1}\nbehaviors: {main: [{check: gold > 2}, {hold: 1}]}");
  subject.step(3);
  EXPECT_THAT(subject.why(), says("'main' ended with failure", "gold > 2 is false", "gold = 1"));
  EXPECT_THAT(subject.why_not("hold"), says("is not running: gold > 2 is false"));
}

TEST(Why, ShowsWhatADrawOrTheHostGaveWithoutAskingAgain) {
  Subject subject;
  int calls = 0;
  subject.builder.actions.function("height", [&calls] { return ++calls * 10; });
  subject.begin("behaviors: {main: [{check: height() > 5 && chance(1)}, {hold: 1}]}");
  subject.step();
  EXPECT_THAT(subject.why(), says("height() is 10"));
  EXPECT_EQ(calls, 1);
}

TEST(Why, FollowsAStateMachine) {
  Subject subject(R"(
blackboard: {noise: 0}
behaviors:
  main:
    states:
      calm: {transitions: [{to: alert, if: noise > 2}]}
      alert:
        update: {hold: 1}
        transitions: [{to: panic, if: noise > 8}]
      panic: {update: {hold: 2}})");
  subject.step();
  EXPECT_THAT(subject.why(), says("state 'calm', since tick 1"));
  subject.set("noise", 5);
  subject.step(3);
  EXPECT_THAT(subject.why(),
              says("went from 'calm' to 'alert', as noise > 2 is true",
                   "noise = 5, set at tick 1 by the host", "state 'alert', since tick 2"));
  EXPECT_THAT(subject.why_not("panic"),
              says("the machine is in state 'alert'", "entered from state 'alert' if noise > 8",
                   "noise > 8 is false now"));
}

TEST(Why, TracesAKeyToTheExpertThatWonAndTheSenseBehindIt) {
  Subject subject(R"(
blackboard: {alarmed: false}
senses: {ears: {hearing: {range: 10}}}
experts:
  listener: {importance: "ears.sensed && !alarmed ? 2 : 0", do: {set: alarmed = true}}
  dreamer: {importance: "alarmed ? 0 : 1", do: succeed}
behaviors: {main: {priority: [{if: alarmed, hold: 1}, {hold: 2}]}})");
  subject.step(2);
  subject.runtime.make_noise({{1, 0, 0}, 1});
  subject.step(1, 0.01);
  subject.step(2, 0.01);
  EXPECT_THAT(subject.why(),
              says("alarmed = true, set at tick 3 by set in the expert 'listener' brain.yaml:4",
                   "'listener' won with importance 2, over 'dreamer' with 1",
                   "ears.sensed = true, set at tick 3 by the sense 'ears'"));
  EXPECT_THAT(subject.why_not("dreamer"), says("its importance is 0"));
}

TEST(Why, NamesTheOtherAgentThatWroteOrSent) {
  Subject subject(R"(
events: [shout]
global: {war: false}
behaviors: {main: {priority: [{if: global.war && shout.pending, hold: 1}, {hold: 2}]}})");
  subject.step();
  subject.runtime.spawn(subject.brain_of(R"(
name: king
events: [shout]
global: {war: false}
behaviors:
  main: [{use: declare}, {send: shout}, {hold: 0}]
  declare: {set: global.war = true})"));
  subject.step(2);
  EXPECT_THAT(
      subject.why(),
      says("global.war = true, set at tick 2 by set in 'declare' of agent 1024 (king) brain.yaml:6",
           "shout.pending = 1, set at tick 2 by a message from agent 1024 (king) brain.yaml:5"));
}

TEST(Why, ForgetsTheFutureAfterARestore) {
  Subject subject(sentry);
  subject.step(2);
  Snapshot snapshot;
  subject.runtime.snapshot(snapshot);
  subject.set("fear", 1.0F);
  subject.step(2);
  subject.runtime.restore(snapshot);
  EXPECT_THAT(subject.why(), AllOf(says("wait 8s"), Not(says("the host"))));
}

TEST(Mind, GivesEachNodesStatusAndTheRunningLeaves) {
  Subject subject(R"(
blackboard: {gold: 1}
behaviors:
  main:
    parallel: [{hold: 1}, {selector: [fail, [succeed, {wait: 9s}, {say: 1}]]}])");
  subject.step(2);
  using Is = NodeState::Is;
  const Mind mind = mind_of(subject.runtime, subject.agent).value();
  std::vector<Is> states;
  for (const NodeState& node : mind.nodes) states.push_back(node.is);
  EXPECT_THAT(states, testing::ElementsAre(Is::running, Is::running, Is::running, Is::failed,
                                           Is::running, Is::succeeded, Is::running, Is::unseen));
  EXPECT_EQ(mind.keys.at(0).value, "1");
  std::vector<std::uint32_t> leaves;
  EXPECT_EQ(running_leaves(subject.runtime, subject.agent, leaves), Error::none);
  EXPECT_THAT(leaves, testing::ElementsAre(1, 6));
}

}  // namespace
}  // namespace wits::test
