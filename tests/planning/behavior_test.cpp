#include "core/text.hpp"
#include "formats/brain/writer.hpp"
#include "planning/yard.hpp"

namespace wits::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string with_actions(const std::string& actions, const std::string& plan) {
  return R"(loop: false
actions: [work, other]
blackboard: {n: 0, m: 0, x: 0.0, done: false, key: true, why: string, route: list<int>}
global: {stock: 0}
action_sets:
  all:
    actions:
)" + actions +
         "\nbehaviors:\n  main: {plan: {actions: all, why: why, " + plan + "}}\n";
}

TEST(Replanning, AChangeThatBreaksTheRestHaltsTheStepAtOnce) {
  Yard yard(with_actions(R"(
      first: {effects: n = 1, do: work}
      second: {needs: n == 1 && key, effects: done = true}
      detour: {effects: done = true, cost: 9, do: other})",
                         "goal: done"));
  yard.endless = {"work"};
  yard.run_until("work");
  yard.set("m", 5);
  yard.step(3);
  EXPECT_THAT(yard.log, ElementsAre("work"));
  yard.set("key", false);
  yard.step();
  EXPECT_THAT(yard.log, ElementsAre("work", "stop work"));
  EXPECT_EQ(yard.finish(), Status::success);
  EXPECT_EQ(yard.log.back(), "other");
}

TEST(Replanning, AStepMayUseUpWhatItNeeds) {
  Yard yard(with_actions(
      "      drink: {needs: key, expects: [key = false, n += 1], do: [{set: key = false}, work, "
      "{set: n += 1}]}",
      "goal: n == 1"));
  EXPECT_EQ(yard.finish(), Status::success);
  EXPECT_EQ(yard.runtime.job_counters().replans, 0U);
}

TEST(Replanning, BacksOffAndAtLastFails) {
  Yard yard(with_actions("      try: {effects: done = true, do: work}",
                         "goal: done, retries: 4, backoff: 1s"));
  yard.failing = {"work"};
  std::vector<int> seconds;
  for (int attempt = 0; attempt < 5; ++attempt) {
    yard.run_until("work");
    seconds.push_back(static_cast<int>(yard.runtime.time() - 0.2 * attempt));
  }
  EXPECT_THAT(seconds, ElementsAre(0, 0, 1, 3, 7));
  EXPECT_EQ(yard.finish(), Status::failure);
  EXPECT_EQ(yard.get<std::string>("why"), "'try' failed");
}

TEST(Replanning, AnImpossibleGoalIsAskedForLessAndLess) {
  Yard yard(
      with_actions("      try: {needs: '!key', effects: done = true}", "goal: done").substr(12));
  yard.step(200);
  EXPECT_EQ(yard.get<std::string>("why"), "nothing achieves '!key'");
  EXPECT_LE(yard.runtime.job_counters().requested, 9U);
  yard.set("key", false);
  yard.step(45);
  EXPECT_TRUE(yard.get<bool>("done"));
  EXPECT_EQ(yard.get<std::string>("why"), "");
}

TEST(Planning, EachStepSeesWhatTheLastWroteToSharedKeys) {
  Yard yard(with_actions("      add: {effects: global.stock += 1}", "goal: global.stock == 4"));
  EXPECT_EQ(yard.finish(), Status::success);
  EXPECT_EQ(yard.get<int>("global.stock"), 4);
  EXPECT_EQ(yard.runtime.job_counters().plans, 1U);
}

TEST(Planning, StatementsSeeEachOtherAndFractionsAreEqualWithinTheTolerance) {
  Yard yard(with_actions("      go: {effects: [n += 1, m = n * 2, x += 0.1]}",
                         "goal: m == 6 && x == 0.3"));
  EXPECT_EQ(to_string(yard.think().steps), "go x3");
  EXPECT_EQ(yard.finish(), Status::success);
}

TEST(Planning, ALongPlanOfInstantStepsYields) {
  Yard yard(with_actions("      go: {effects: n += 1}", "goal: n == 600"));
  yard.step(2);
  EXPECT_LT(yard.get<int>("n"), 600);
  EXPECT_EQ(yard.finish(), Status::success);
}

TEST(Planning, SaysWhichLimitItHit) {
  Yard yard(with_actions("      go: {effects: n += 2}", "goal: n * n == 49, max_work: 5000"));
  EXPECT_EQ(yard.finish(), Status::failure);
  EXPECT_THAT(yard.get<std::string>("why"), HasSubstr("limit of work"));
}

TEST(Planning, ANegativeCostIsAFault) {
  Yard yard(with_actions("      go: {effects: done = true, cost: m - 1}", "goal: done"));
  EXPECT_EQ(yard.finish(), Status::failure);
  EXPECT_THAT(yard.faults, HasSubstr("the cost of 'go' is not a number from 0"));
}

TEST(Planning, AWeightBoundsTheCost) {
  const std::string actions = R"(
      one: {effects: n += 1}
      three: {effects: n += 3, cost: 2.5}
      mark: {needs: n >= 12, effects: done = true})";
  EXPECT_EQ(Yard(with_actions(actions, "goal: done")).think().cost, 11);
  Yard hasty(with_actions(actions, "goal: done, weight: 2"));
  EXPECT_THAT(hasty.think().cost, testing::AllOf(testing::Ge(11), testing::Le(22)));
}

TEST(Planning, ACostlyFactIsRefreshedOncePerPeriod) {
  int calls = 0;
  bool open = true;
  Actions actions;
  actions.function("path_is_open", [&](Context&) { return ++calls, open; });
  Yard yard(with_actions(R"(
      first: {effects: n = 1, do: work}
      second: {needs: n == 1 && key, effects: done = true}
    facts:
      key: {value: path_is_open(), every: 2s})",
                         "goal: done"),
            actions);
  yard.endless = {"work"};
  yard.step(50);
  EXPECT_EQ(calls, 3);
  open = false;
  yard.step(10);
  EXPECT_THAT(yard.log, ElementsAre("work"));
  yard.step();
  EXPECT_THAT(yard.log, ElementsAre("work", "stop work"));
}

/// The planner's reading of a condition is the brain's own: the fewest steps that make it true.
TEST(Planning, FollowsConditionsAsTheBrainEvaluatesThem) {
  for (const std::string condition :
       {"n > 2 || m < -7", "!(n < 3 && m > -9)", "1 < n <= 3 && m != -4", "!(0 <= n < 4)",
        "abs(m) >= 5", "min(n, 3) + max(m, -2) == 1", "(done ? n : 0) == 3",
        "clamp(n, 0, 4) / 2 == 2", "-m > 3 && !done", "n && !(n == 1 || n == 2)",
        "(n > 1) + (m < -5) == 2", "done != key && n"}) {
    const std::string script = "n += 1; m -= 2; done = !done";
    Yard walker(
        join("blackboard: {n: 0, m: 0, done: false, key: true}\nbehaviors:\n  main: {if: \"!(",
             condition, ")\", set: \"", script, "\"}"));
    walker.step(20);
    Yard yard(
        with_actions("      go: {effects: \"" + script + "\"}", "goal: \"" + condition + "\""));
    EXPECT_EQ(yard.think().cost, walker.get<int>("n")) << condition;
    EXPECT_EQ(yard.finish(), Status::success) << condition;
  }
}

TEST(Planning, APddlDomainIsAnActionSet) {
  Yard yard(R"(
loop: false
actions: {walk: {from: symbol, to: symbol}, take: {tool: symbol, place: symbol}, swing: }
action_sets:
  woods: {pddl: {domain: woodcutter.pddl, problem: firewood.pddl}}
behaviors:
  main: {plan: {actions: woods}}
  chop: {parameters: [place], do: swing}
)",
            {},
            {{"woodcutter.pddl", *read_file(WITS_SOURCE_DIR "/docs/pddl/woodcutter.pddl")},
             {"firewood.pddl", *read_file(WITS_SOURCE_DIR "/docs/pddl/firewood.pddl")}});
  EXPECT_EQ(yard.think().cost, 22);
  yard.set("has.axe", true);
  EXPECT_EQ(to_string(yard.think().steps),
            "(walk home forest), (chop forest) x2, (walk forest home)");
  EXPECT_EQ(yard.finish(), Status::success);
  EXPECT_THAT(yard.log, ElementsAre("walk", "swing", "swing", "walk"));
  EXPECT_EQ(yard.get<double>("wood"), 2);
}

TEST(Planning, IsWrittenAsItIsRead) {
  const std::string text =
      woodcutter_keys + woodcutting("rate: 2") +
      "behaviors: {main: {plan: {goal: wood == 3, actions: woodcutter}}}\nwits: 1";
  BrainBuilder builder;
  ASSERT_TRUE(read_brain("a.yaml", builder, reader_of({{"a.yaml", text}})).ok());
  const Result<std::string> written = formats::write_yaml_brain(builder);
  ASSERT_TRUE(written) << to_string(written.diagnostics());
  Yard again(written->substr(written->find('\n')));
  put_tools_and_tree(again);
  EXPECT_NEAR(again.think().cost, 80.59, 0.01);
}

TEST(PlanErrors, SayWhereAndWhy) {
  const auto problems = [](const std::string& actions, const std::string& plan = "goal: done") {
    return to_string(try_brain(with_actions("      " + actions, plan)).diagnostics());
  };
  EXPECT_THAT(problems("a: {needs: key then dome}"),
              HasSubstr("brain.yaml:8:27: there is no key 'dome'; did you mean 'done'?"));
  EXPECT_THAT(problems("a: {effect: n = 1}"), HasSubstr("did you mean 'effects'?"));
  EXPECT_THAT(problems("a: {effects: n == 1}"), HasSubstr("an effect must assign to one key"));
  EXPECT_THAT(problems("a: {effects: n = 'x'}"), HasSubstr("expected int"));
  EXPECT_THAT(problems("a: {needs: n = 1}"), HasSubstr("write == to compare"));
  EXPECT_THAT(problems("a: {needs: key then}"), HasSubstr("the expression ends"));
  EXPECT_THAT(problems("a: {cost: -1}"), HasSubstr("'a' costs -1"));
  EXPECT_THAT(problems("a: {effects: n += 1, needs: sqrt(n) > 2}"),
              HasSubstr("cannot follow 'sqrt(n)'"));
  EXPECT_THAT(problems("a: {effects: route = route}"), HasSubstr("cannot follow"));
  EXPECT_THAT(problems("a: {do: {plan: {goal: key, actions: all}}}"),
              HasSubstr("plans with that same set"));
  EXPECT_THAT(problems("a: {do: {plan: {goal: key, actions: al}}}"),
              HasSubstr("did you mean 'all'?"));
  EXPECT_THAT(problems("a:", "weight: 0.5"), HasSubstr("out of range"));
  EXPECT_THAT(problems("a:", "weight: 2"), HasSubstr("needs the argument 'goal'"));
  EXPECT_THAT(problems("a:\n  unused: {actions: {b: {needs: dome}}}"), HasSubstr("no key 'dome'"));
}

}  // namespace
}  // namespace wits::test
