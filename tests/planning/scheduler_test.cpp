#include "planning/yard.hpp"

namespace wits::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Two reasoners side by side. The doorbell's starts when `rings` is set.
class Scheduling : public testing::Test {
 protected:
  Yard house(const std::string& doorbell_priority = "2") {
    Actions actions;
    actions.instruction("brew", {{"cups", Kind::int32}, {"blend", Kind::string}});
    actions.instruction("drink");
    actions.instruction("answer").prerequisite([this] { return readiness; });
    add_reasoner(actions, "coffee",
                 [this](Context& agent, Plan& plan) { return coffee(agent, plan); });
    add_reasoner(actions, "doorbell", [](Context&, Plan& plan) {
      plan.add("answer");
      return Status::success;
    });
    return Yard(R"(
loop: false
blackboard: {rings: false}
behaviors:
  main:
    parallel:
      - reason: {reasoner: coffee, actions: [brew, drink], priority: 1}
      - force_success:
          - wait_until: rings
          - reason: {reasoner: doorbell, actions: answer, retries: 0, priority: )" +
                    doorbell_priority + "}",
                actions);
  }

  Yard ringing_while_brewing(const std::string& priority = "2") {
    Yard yard = house(priority);
    yard.endless = {"brew"};
    yard.run_until("brew");
    yard.endless.clear();
    yard.set("rings", true);
    yard.step(2);
    return yard;
  }

  Readiness readiness = Readiness::ready;
  Reasoner coffee = [](Context&, Plan& plan) {
    plan.add("brew", {2, "mocha"});
    plan.add("drink");
    plan.add("drink");
    return Status::success;
  };
};

TEST_F(Scheduling, AReasonersPlanHasArgumentsAndCounts) {
  Yard yard = house();
  yard.step();
  EXPECT_EQ(to_string(yard.report().steps), "brew(2, mocha), drink x2");
  yard.step();
  ASSERT_EQ(yard.runtime.instructions().size(), 1U);
  EXPECT_THAT(yard.runtime.instructions()[0].arguments, ElementsAre(Value(2), Value("mocha")));
  yard.step(4);
  EXPECT_THAT(yard.log, ElementsAre("brew", "drink", "drink"));
}

TEST_F(Scheduling, AHigherPlanHaltsALowerOneWhichThenPlansAgain) {
  Yard yard = ringing_while_brewing();
  EXPECT_EQ(yard.report(0).why, "a plan of higher priority took over");
  EXPECT_EQ(yard.finish(), Status::success);
  EXPECT_THAT(yard.log, ElementsAre("brew", "stop brew", "answer", "brew", "drink", "drink"));
  EXPECT_EQ(yard.runtime.job_counters().replans, 1U);
}

TEST_F(Scheduling, AnEqualOrLowerPlanWaits) {
  for (const char* priority : {"1", "0"}) {
    Yard yard = house(priority);
    yard.run_until("brew");
    yard.set("rings", true);
    yard.step(2);
    EXPECT_EQ(yard.report(1).state, PlanReport::State::waiting);
    EXPECT_EQ(yard.finish(), Status::success);
    EXPECT_THAT(yard.log, ElementsAre("brew", "drink", "drink", "answer"));
  }
}

TEST_F(Scheduling, OfTwoPlansThatArriveTogetherTheHigherStartsFirst) {
  Yard yard = house();
  yard.set("rings", true);
  EXPECT_EQ(yard.finish(), Status::success);
  EXPECT_THAT(yard.log, ElementsAre("answer", "brew", "drink", "drink"));
}

TEST_F(Scheduling, APlanThatSkipsOrAbortsPreemptsNothing) {
  for (const Readiness given : {Readiness::skip, Readiness::abort}) {
    readiness = given;
    const Yard yard = ringing_while_brewing();
    EXPECT_THAT(yard.log, ElementsAre("brew"));
    EXPECT_EQ(yard.report(1).state, PlanReport::State::idle);
    EXPECT_EQ(yard.report(1).why, given == Readiness::skip ? "" : "'answer' failed");
  }
}

TEST_F(Scheduling, AStepThatWaitsHoldsTheScheduler) {
  readiness = Readiness::wait;
  Yard yard = ringing_while_brewing();
  yard.step(5);
  EXPECT_THAT(yard.log, ElementsAre("brew", "stop brew"));
  readiness = Readiness::ready;
  yard.step();
  EXPECT_EQ(yard.log.back(), "answer");
}

TEST_F(Scheduling, AReasonerMayTakeManyStepsOrGiveUp) {
  int calls = 0;
  coffee = [&](Context&, Plan&) { return ++calls < 4 ? Status::running : Status::failure; };
  Yard yard = house();
  yard.step(3);
  EXPECT_EQ(calls, 3);
  EXPECT_EQ(yard.report().state, PlanReport::State::thinking);
  EXPECT_EQ(yard.finish(), Status::failure);
  EXPECT_EQ(yard.report().why, "the reasoner found no plan");
  EXPECT_EQ(yard.runtime.job_counters().requested, 1U);
}

TEST_F(Scheduling, AReasonersMistakeIsAFault) {
  const auto fault_of = [&](std::string_view action, std::initializer_list<Value> arguments) {
    coffee = [&](Context&, Plan& plan) { return plan.add(action, arguments), Status::success; };
    Yard yard = house();
    EXPECT_EQ(yard.finish(), Status::failure);
    return yard.faults;
  };
  EXPECT_THAT(fault_of("dance", {}), HasSubstr("an action that 'actions' does not list"));
  EXPECT_THAT(fault_of("brew", {1}), HasSubstr("must give 'brew' 2 arguments"));
  EXPECT_THAT(fault_of("brew", {0.5, "x"}), HasSubstr("argument 1 of 'brew' is no int"));
  EXPECT_THAT(
      to_string(try_brain("behaviors: {main: {reason: {reasoner: x, actions: y}}}").diagnostics()),
      HasSubstr("there is no reasoner 'x'"));
}

TEST(SkippedSteps, APlanThatOnlySkipsRunsOutOfRetries) {
  Actions actions;
  actions.add("fetch", [] {}).prerequisite([] { return Readiness::skip; });
  Yard yard(R"(blackboard: {has_axe: false}
action_sets: {tools: {actions: {get_axe: {effects: has_axe = true, do: fetch}}}}
behaviors: {main: {plan: {goal: has_axe, actions: tools}}})",
            actions);
  EXPECT_EQ(yard.finish(), Status::failure);
}

}  // namespace
}  // namespace wits::test
