#include "runtime/yaml_rig.hpp"
#include "wits/experts.hpp"

namespace wits::test {
namespace {

class Events : public RuntimeTest {
 public:
  const std::string keys =
      "tags: [t]\nblackboard: {id: 0, herd: 0, friend: entity}\nevents: {call: {type: string, "
      "capacity: 3}}\n";
  const Brain listener = load(
      keys + "behaviors: {main: {repeat: -1, do: [{receive: call}, {say: id .. call.value}]}}");
  const Symbol call{"call"};

  /// Four listeners ten apart, in two herds, and a caller beside the first.
  std::string hear(const std::string& send) {
    runtime = Runtime();
    const std::vector<Agent> listeners = spawn(listener, 4);
    for (int i = 0; i < 4; ++i) {
      set(listeners[i], "id", i);
      set(listeners[i], "herd", i % 2);
      runtime.place(listeners[i], {10.0F * static_cast<float>(i), 0, 0});
    }
    const Agent caller =
        spawn(keys + "loop: false\nbehaviors: {main: {send: call, value: \"'!'\"" + send + "}}");
    set(caller, "friend", listeners[3]);
    std::string heard = step(2);
    EXPECT_EQ(get(caller, "call.pending"), 0);
    EXPECT_EQ(get(listeners[3], "call.from").entity(), heard.ends_with("3!") ? caller : Agent());
    return heard;
  }
};

TEST_F(Events, ReachThoseTheyAreForInTheNextStep) {
  EXPECT_EQ(hear(""), "|0! 1! 2! 3!");
  EXPECT_EQ(hear(", to: friend"), "|3!");
  EXPECT_EQ(hear(", within: 10"), "|0! 1!");
  EXPECT_EQ(hear(", group: herd"), "|0! 2!");
  EXPECT_EQ(hear(", to: none"), "|");
}

TEST_F(Events, WaitInOrderAndAFullMailboxDropsTheOldest) {
  const Agent agent = runtime.spawn(listener);
  step();
  for (const char* word : {"a", "b", "c"}) EXPECT_EQ(runtime.send(agent, call, word), Error::none);
  EXPECT_EQ(runtime.broadcast(call, "d"), Error::none);
  EXPECT_EQ(get(agent, "call.pending"), 3);
  EXPECT_EQ(step(2), "0b 0c 0d|");
}

TEST_F(Events, FromTheHostAreChecked) {
  const Agent agent = runtime.spawn(listener);
  EXPECT_EQ(runtime.send(agent, Symbol("cal"), "a"), Error::unknown_event);
  EXPECT_EQ(runtime.send(agent, call, 3), Error::wrong_type);
  EXPECT_EQ(runtime.send(agent, call), Error::wrong_type);
  EXPECT_EQ(runtime.broadcast(call, 3), Error::wrong_type);
  EXPECT_EQ(step(), "");
}

TEST_F(Events, FromCallbacksArriveInAgentOrder) {
  const Agent agent = runtime.spawn(listener);
  actions.add("shout", [&](Context& caller) {
    const std::string word = std::to_string(caller.id().index % 1024);
    word == "1" ? caller.broadcast(call, word) : caller.send(agent, call, word);
    caller.send({5, 1}, call, "to nobody");
  });
  spawn(load("loop: false\nbehaviors: {main: shout}"), 3);
  EXPECT_EQ(step(2), "|00 01 02");
}

TEST_F(Events, OfAnotherTypeAreAFault) {
  runtime.spawn(listener);
  spawn("events: {call: int}\nbehaviors: {main: {send: call, value: 1}}");
  EXPECT_THAT(faults(), HasSubstr("t.yaml:3:20: a message 'call' was not delivered"));
}

using Experts = RuntimeTest;

TEST_F(Experts, OnlyTheMostImportantAboveZeroRuns) {
  const Agent agent = spawn(R"(
blackboard: {a: 0.0, b: -1.0}
experts:
  first: {importance: a, do: [{say: 1}, fail, {say: 2}]}
  second: {importance: b, do: [{say: 3}]}
behaviors: {main: {hold: 0}})");
  EXPECT_EQ(step(2), "+0|");
  set(agent, "b", 0.5);
  EXPECT_EQ(step(2), "3|3");
  set(agent, "a", 0.5);
  EXPECT_EQ(step(), "1 2");
  set(agent, "a", std::nan(""));
  EXPECT_EQ(step(), "3");
}

TEST_F(Experts, WhatTheyQueuedRunsToItsEndAndTheTreeSeesItAtOnce) {
  spawn(R"(
blackboard: {worry: 1, alarm: false}
experts:
  one: {importance: worry, do: [{set: worry = 0}, [{wait: 2}, {set: alarm = true}]]}
behaviors: {main: {if: alarm, hold: tick}})");
  EXPECT_EQ(step(4), "||+2|");
}

TEST_F(Experts, InCxxChooseWhatToQueue) {
  std::vector<std::size_t> advice = {1, 1};
  double importance = 0;
  add_expert(builder, "choosy",
             {[&](Context&) { return importance; },
              [&](Context&, const Expert::Queue& queue) {
                for (const std::size_t position : advice) queue(position);
              },
              {action("say", {0}), action("say", {1})}});
  add_expert(builder, "plain",
             {[](Context&) { return 1.0; }, {}, {action("say", {2}), action("say", {3})}});
  runtime.spawn(built(builder.build()));
  EXPECT_EQ(step(), "2 3");
  importance = 2;
  EXPECT_EQ(step(), "1");
  advice = {7, 0, 8, 1};
  EXPECT_THAT(faults(), HasSubstr("the expert has no action"));
  EXPECT_EQ(notes(), "0 1");
}

}  // namespace
}  // namespace wits::test
