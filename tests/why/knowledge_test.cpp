#include "why/subject.hpp"

namespace wits::test {
namespace {

TEST(WhyOfKnowledge, AKeyIsTracedToTheQueryThatGaveIt) {
  Subject subject(R"(
blackboard: {price: 0, seller: string}
beliefs:
  derive: {price: "SELECT ?price { ?who <urn:asks> ?price }"}
behaviors:
  main:
    - update: INSERT DATA { <urn:ann> <urn:asks> 3 }
    - {query: "SELECT ?seller { ?seller <urn:asks> 3 }", into: seller}
    - {if: price > 0 && seller != '', hold: 1})");
  subject.step(2);
  EXPECT_THAT(subject.why(),
              says("price = 3, set at tick 1 by its derivation brain.yaml:3\n"
                   " the query found 1 row\n bindings:\n ?price\n",
                   "seller = 'urn:ann', set at tick 1 by query in 'main' brain.yaml:7\n"
                   " the query found 1 row\n bindings:\n ?seller\n <urn:ann>\n"));
}

TEST(WhyOfKnowledge, AKeyIsTracedToTheAnswerThatGaveIt) {
  Subject subject(R"(
blackboard: {health: 5, stance: string}
behaviors:
  main:
    - rules:
        sensors: [health]
        actuators: [stance]
        program: "weak :- health(_,_,H), H < 9. setOnActuator(stance(N,I,flee)) :- weak, health(N,I,_)."
    - {if: stance == 'flee', hold: 1})");
  subject.step(3);
  EXPECT_THAT(subject.why(), says("stance = 'flee', set at tick 1 by the job of rules in 'main'",
                                  "the program has an answer", "setOnActuator(stance("));
}

constexpr const char* porter = R"(
blackboard: {tired: true}
motions:
  Carry: {sequence: [{instruct: "SELECT * {}", motion: Lift}, {hold: 2}]}
  Lift: {hold: 1}
  Rest: {hold: 3}
behaviors:
  main:
    priority:
      - {if: "!tired", instruct: "SELECT * {}", motion: Carry}
      - {instruct: "SELECT ('Rest' AS ?MotionType) {}"})";

TEST(WhyOfKnowledge, MotionsAreKnownByTheirTypes) {
  Subject subject(porter);
  subject.step();
  EXPECT_THAT(subject.why(), says("motion 'Rest': hold"));
  EXPECT_THAT(subject.why_not("Rest"), says("'Rest' is running"));
  EXPECT_THAT(subject.why_not("Carry"), says("'Carry' is not running: ", "!tired is false"));
  EXPECT_THAT(subject.why_not("Cary"), says("did you mean 'Carry'"));
  subject.set("tired", false);
  subject.step();
  EXPECT_THAT(subject.why(), says("instruct Carry", "motion 'Carry': sequence", "motion 'Lift'"));
}

TEST(WhyOfKnowledge, AMotionWithinItselfGoesToTheHost) {
  Subject subject(R"(
motions: {Turn: {instruct: "SELECT * {}", motion: Turn}}
behaviors: {main: {instruct: "SELECT * {}", motion: Turn}})");
  subject.step();
  ASSERT_EQ(subject.runtime.instructions().size(), 1U);
  EXPECT_EQ(subject.runtime.instructions()[0].name, "motion");
}

TEST(WhyInWords, AnArgumentIsToldWithWhatGaveIt) {
  Subject subject(R"(
blackboard: {from: entity}
actions: {wave: {at: entity}}
behaviors: {main: {wave: from}})");
  BrainBuilder nameless;
  nameless.tags = {"well"};
  subject.set("from", subject.runtime.spawn(Subject::built(nameless.build())));
  subject.step();
  EXPECT_THAT(subject.why(),
              says("'at' is agent 1024 (well), the value of from", "set at tick 0 by the host"));
}

}  // namespace
}  // namespace wits::test
