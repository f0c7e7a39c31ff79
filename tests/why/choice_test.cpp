#include "why/subject.hpp"

namespace wits::test {
namespace {

const std::string guard = R"(
blackboard: {health: 50.0, potions: 0, order: symbol}
behaviors:
  main:
    force: order
    inertia: 1
    utility:
      - {name: drink, hold: 1, if: potions > 0, rank: 1}
      - name: rest
        hold: 2
        cooldown: 10s
        considerations: [{input: health, range: [100, 0], curve: {power: 2}}]
      - {name: patrol, hold: 3, weight: 0.1}
      - {name: attack, hold: 4, targets: bandit, within: 30})";

const Reason& scores_in(const Explanation& explanation) {
  return *std::ranges::find(explanation.reasons, "scores", &Reason::topic);
}

TEST(WhyUtility, GivesTheScoresTheMarginAndEachCurve) {
  Subject subject(guard);
  subject.step(2);
  EXPECT_THAT(
      subject.why(),
      says("'rest' with 0.25, 0.15 ahead of 'patrol'", "0.25 health is 50: power from 100 to 0",
           "drink 0 is out, as potions > 0 is false", "attack 0 has no target"));
  const Explanation explanation = *why(subject.runtime, subject.agent);
  const ScoreFactor& factor = scores_in(explanation).scores.at(0).factors.at(0);
  ASSERT_EQ(factor.samples.size(), 33U);
  EXPECT_NEAR(factor.samples[16], factor.output, 1e-6);
  EXPECT_NEAR(factor.samples[8], 0.0625, 1e-6);
}

TEST(WhyUtility, SaysWhatKeptEachOptionOut) {
  Subject subject(guard);
  const Agent bandit = subject.runtime.spawn(subject.brain_of("tags: [bandit]"));
  subject.runtime.place(bandit, {40, 0, 0});
  subject.step();
  EXPECT_THAT(subject.why_not("patrol"), says("is not running: 'patrol' lost by 0.15"));
  EXPECT_THAT(subject.why_not("drink"), says("potions > 0 is false", "potions = 0"));
  EXPECT_THAT(subject.why_not("attack"), says("has no target: 1 farther than 30"));
  subject.set("potions", 1);
  subject.step();
  EXPECT_THAT(subject.why_not("patrol"), says("has rank 0, below 1"));
  subject.step();
  EXPECT_THAT(subject.why_not("rest"), says("cools down for another 9 s"));
  subject.set("order", Symbol("patrol"));
  subject.step();
  EXPECT_THAT(subject.why_not("drink"), says("was overruled by force", "'patrol' is forced on it"));
}

TEST(WhyUtility, ScoresAnAgentThatNobodyWatched) {
  Subject subject(guard, false);
  subject.step();
  EXPECT_THAT(subject.why(), says("'rest' scores 0.25 now", "patrol 0.1 lost by 0.15"));
}

TEST(WhyUtility, ShowsTheNumberThatWasDrawn) {
  Subject subject(R"(
blackboard: {got: 0.0}
behaviors:
  main: {score: got, every: 100s, utility: [{hold: 1, considerations: [random()]}]})");
  subject.step();
  const Explanation explanation = *why(subject.runtime, subject.agent);
  EXPECT_EQ(scores_in(explanation).scores.at(0).score, subject.get(subject.agent, "got").number());
}

const std::string woodcutter = R"(
blackboard: {has_axe: false, wood: 0, shop_open: true, note: string}
action_sets:
  work:
    actions:
      get_axe: {if: shop_open, effects: has_axe = true, cost: 2, do: {wait: 2s}}
      chop: {needs: has_axe, effects: wood += 1, do: {wait: 2s}}
      gather: {effects: wood += 1, cost: 9, if: shop_open}
behaviors:
  main:
    priority:
      - {if: note != '', hold: 1}
      - plan: {goal: wood >= 2, actions: work, why: note, backoff: 5s})";

TEST(WhyPlan, GivesThePlanWithItsCostAndProgress) {
  Subject subject(woodcutter);
  subject.step();
  EXPECT_THAT(subject.why(), says("the plan costs 4"));
  subject.step();
  EXPECT_THAT(subject.why_not("chop"), says("it is step 2 of the plan, which is at step 1"));
  subject.step(2);
  EXPECT_THAT(subject.why(), says("the plan costs 4, and is at step 2 of 2", "done get_axe\n",
                                  "> chop x2\n", "step 'chop': wait 2s, since tick 4"));
  EXPECT_THAT(subject.why_not("chop"), says("'chop' is running, since tick 4"));
  EXPECT_THAT(subject.why_not("get_axe"), says("it was step 1 of the plan, and is done"));
  EXPECT_THAT(subject.why_not("gather"), says("the plan does not need 'gather'"));
}

TEST(WhyPlan, NamesTheJobThatWroteAKey) {
  Subject subject(woodcutter);
  subject.set("shop_open", false);
  subject.step(3);
  EXPECT_THAT(subject.why(), says("set at tick 1 by the job of plan in 'main'"));
}

TEST(WhyPlan, GivesTheMissingConditionAndCountsFailures) {
  Subject subject(R"(
blackboard: {has_axe: false, wood: 0}
action_sets: {work: {actions: {chop: {needs: has_axe, effects: wood += 1}}}}
behaviors: {main: {priority: [{plan: {goal: wood > 0, actions: work, backoff: 5s}}, {hold: 1}]}})");
  count_plan_failures(subject.runtime);
  subject.runtime.spawn(*subject.runtime.brain(subject.agent));
  subject.step(3);
  EXPECT_THAT(subject.why(), says("it has no plan, as nothing achieves 'has_axe'"));
  EXPECT_THAT(subject.why_not("chop"), says("nothing achieves 'has_axe'"));
  const std::vector<PlanFailure> failures = plan_failures(subject.runtime);
  ASSERT_EQ(failures.size(), 1U);
  EXPECT_EQ(failures[0].why, "nothing achieves 'has_axe'");
  EXPECT_EQ(failures[0].count, 2U);
  EXPECT_EQ(failures[0].first_tick, 2U);
}

}  // namespace
}  // namespace wits::test
