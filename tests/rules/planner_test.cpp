#include "rules/desk.hpp"
#include "wits/why.hpp"

namespace wits::test {
namespace {

class RulePlans : public RulesTest {
 public:
  RulePlans() {
    // Its prerequisite says what its argument does; "wait" until the gate opens.
    builder.actions.add("gated", [this](std::string_view word) { note(std::string(word)); })
        .parameters({"says"})
        .prerequisite([this](std::string_view word) {
          if (word == "wait" && !open) return Readiness::wait;
          return word == "skip"    ? Readiness::skip
                 : word == "abort" ? Readiness::abort
                                   : Readiness::ready;
        });
  }

  /// Two brains for ever. Each plans `gated` for each of its words, and then `hold`, unless the
  /// list is empty.
  Agent rivals(int priority_of_second) {
    const auto brain = [](const std::string& name, int priority) {
      return "  " + name + "_brain:\n    rules:\n      forever: true\n      priority: " +
             std::to_string(priority) + "\n      sensors: {word: " + name +
             "}\n      actions: [gated, stay]\n      program: |" + R"(
        applyAction(N,"Gated") :- word(_,_,N,W), W != "stay".
        actionArgument(N,"Says",W) :- word(_,_,N,W), W != "stay".
        applyAction(N,"Stay") :- word(_,_,N,"stay").
        actionArgument(N,"Who",)" +
             name + ") :- word(_,_,N,\"stay\").\n";
    };
    return spawn(R"(blackboard: {first: ["'stay'"], second: list<string>, done: false}
behaviors:
  main: {parallel: [first_brain, second_brain]}
  stay: {parameters: {who: string}, if: "!done", hold: who}
)" + brain("first", 0) +
                 brain("second", priority_of_second));
  }

  void plan_second(Agent agent, std::initializer_list<Value> words) {
    set(agent, "second", *OwnedValue::list(Kind::string, std::span(words.begin(), words.size())));
  }

  bool open = false;
};

TEST_F(RulePlans, FollowThinkEnginesAtoms) {
  const Agent agent = spawn(rule_brain(R"(loop: false
actions: {move_to: {target_id: entity, at: vec3, speed: 1.5, hurry: {type: bool, optional: true}}, rest: })",
                                       "actions: [move_to, rest]", R"(
applyAction(20,rest). applyAction(-3,"MoveTo"). applyAction(soon,"rest").
actionArgument(-3,"TargetID",I) :- currentBrainID(I).
actionArgument(-3,at,(4,2)).
:~ applyAction(_,rest). [5@1])"));
  step();
  const PlanReport report = plans_of(runtime, agent).at(0);
  ASSERT_EQ(report.steps.size(), 2U);
  EXPECT_EQ(report.steps[1].action, "rest");
  EXPECT_EQ(report.cost, 5);
  step();
  const std::span<const Value> arguments = runtime.instructions()[0].arguments;
  EXPECT_EQ(arguments[0].entity(), agent);
  EXPECT_EQ(to_string(arguments[1]) + to_string(arguments[2]), "(4, 0, 2)1.5");
  EXPECT_FALSE(arguments[3].is_set());
}

TEST_F(RulePlans, ReportWhatCannotBeRun) {
  const std::map<std::string, std::pair<std::string, std::string>> cases{
      {"applyAction(1,fly).", {"the answer applies fly, which 'actions' does not list", ""}},
      {"applyAction(1,go). actionArgument(1,n,far).",
       {"the argument 'n' of 'go' cannot take the answer: 'far' is not of type int", ""}},
      {"applyAction(1,go). actionArgument(1,m,2).", {"warning: 'go' has no parameter m", "+go(0)"}},
      {"applyAction(1,go). actionArgument(2,n,2).",
       {"warning: no applyAction goes with", "+go(0)"}},
      {":- not a. {a}0.", {"no answer", ""}}};
  for (const auto& [program, expected] : cases) {
    Desk desk;
    desk.spawn(rule_brain("loop: false\nactions: {go: {n: int}}", "actions: go", program));
    EXPECT_THAT(desk.faults(), HasSubstr(expected.first));
    desk.step();
    EXPECT_EQ(desk.orders(), expected.second);
  }
}

TEST_F(RulePlans, SkipWaitAndAbort) {
  const Agent agent = rivals(1);
  set_to(agent, "first", "list<string>");
  plan_second(agent, {"skip", "a", "wait", "b", "abort", "never"});
  EXPECT_EQ(step(4), "|a||");
  open = true;
  EXPECT_EQ(step(), "wait b");
  EXPECT_EQ(solves(), 2U) << "the same facts give the same plan again without a solve";
}

TEST_F(RulePlans, AStrictlyHigherPlanPreEmptsAndTheLowerIsMadeAnew) {
  const Agent agent = rivals(1);
  EXPECT_EQ(step(3), "||+first");
  plan_second(agent, {"stay"});
  EXPECT_EQ(step(3), "|+second -first|");
  plan_second(agent, {"other"});
  EXPECT_EQ(step(3), "||") << "a brain never pre-empts itself";
  plan_second(agent, {});
  set_to(agent, "first", "[\"'anew'\"]");
  set(agent, "done", true);
  EXPECT_THAT(step(4), testing::MatchesRegex("-second\\|+anew.*"));
}

TEST_F(RulePlans, OneThatIsEmptySkippedOrAbortedPreEmptsNothing) {
  const Agent agent = rivals(1);
  step(3);
  for (const char* word : {"skip", "abort"}) {
    plan_second(agent, {"skip", word});
    EXPECT_EQ(step(6), "|||||");
  }
}

TEST_F(RulePlans, OneThatAlwaysAbortsKeepsNoLowerPlanFromStarting) {
  plan_second(rivals(1), {"abort"});
  EXPECT_EQ(step(4), "||+first|");
}

TEST_F(RulePlans, AnEqualPlanWaitsAndIsReplacedByItsNext) {
  const Agent agent = rivals(0);
  step(3);
  for (const char* word : {"old", "new"}) {
    plan_second(agent, {word});
    EXPECT_EQ(step(3), "||");
  }
  EXPECT_EQ(to_string(plans_of(runtime, agent)[1].steps), "gated(new)");
  set(agent, "done", true);
  EXPECT_THAT(step(2), testing::MatchesRegex("-first[ |]new.*"));
}

TEST_F(RulePlans, GiveTheirFactsAnswerAndPlanAsReasons) {
  const Agent agent = rivals(1);
  watch(runtime, agent);
  step(4);
  EXPECT_THAT(to_string(*why(runtime, agent)),
              testing::AllOf(HasSubstr("word(t,objectIndex(1),0,\"stay\")"),
                             HasSubstr("applyAction(0,\"Stay\")"), HasSubstr("stay(first)")));
}

TEST_F(RulePlans, NoneRunsIfAnActuatorCannotTakeItsAnswer) {
  const Agent agent =
      spawn(rule_brain("loop: false\nblackboard: {n: 0}", "actions: [gated]\n      actuators: [n]",
                       "applyAction(0,gated). actionArgument(0,says,ran). "
                       "setOnActuator(n(t,objectIndex(1),many))."));
  EXPECT_THAT(faults(), HasSubstr("is not of type int"));
  EXPECT_THAT(step(3), testing::Not(HasSubstr("ran")));
  EXPECT_EQ(runtime.status(agent), Status::failure);
}

TEST_F(RulePlans, ABrainThatListsNoActionsSaysSo) {
  spawn(rule_brain("blackboard: {n: 0}", "sensors: [n]", "applyAction(0,gated)."));
  EXPECT_THAT(faults(), HasSubstr("warning: nothing carries out applyAction(0,gated); list"));
}

TEST_F(RulePlans, GiveTheTriggerThatTheyWaitForAsAReason) {
  for (const std::string kind : {"actions: [gated]", "actuators: [rings]"}) {
    const Agent agent =
        spawn(rule_brain("blackboard: {rings: 0}", "when: rings > 0\n      " + kind));
    watch(runtime, agent);
    step(3);
    EXPECT_THAT(to_string(*why(runtime, agent)), HasSubstr("rings > 0 is false")) << kind;
  }
}

TEST_F(RulePlans, AnEmptyPlanLetsTheAgentSleep) {
  const Agent agent = rivals(1);
  step(5);
  const std::uint64_t requested = runtime.job_counters().requested;
  step(20);
  EXPECT_EQ(runtime.job_counters().requested, requested);
  EXPECT_EQ(decision(agent, 1).state, State::satisfiable);
}

}  // namespace
}  // namespace wits::test
