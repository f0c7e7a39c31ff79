#include "runtime/yaml_rig.hpp"
#include "support/dice.hpp"

namespace wits::test {
namespace {

using Waking = RuntimeTest;

TEST_F(Waking, AGuardIsAskedOnlyWhenItsKeysChange) {
  actions.condition("is_low", [this](int energy) {
    note("ask");
    return energy < 5;
  });
  const Agent agent = spawn(R"(
blackboard: {energy: 9, other: 0}
behaviors: {main: {priority: [[{is_low: energy}, {hold: 1}], {wait: 100s}]}})");
  EXPECT_EQ(step(3), "ask||");
  set(agent, "other", 1);
  set(agent, "energy", 9);
  EXPECT_EQ(step(), "");
  set(agent, "energy", 8);
  EXPECT_EQ(step(2), "ask|");
  set(agent, "energy", 1);
  EXPECT_EQ(step(2), "ask +1|");
}

TEST_F(Waking, AFunctionThatTakesTheContextIsPolled) {
  bool danger = false;
  actions.function("in_danger", [&](Context&) { return danger; });
  spawn("behaviors: {main: {priority: [{if: in_danger(), hold: 1}, {hold: 2}]}}");
  EXPECT_EQ(step(2), "+2|");
  danger = true;
  EXPECT_EQ(step(), "+1 -2");
}

TEST_F(Waking, ASleepMayOutlastSixteenBitsOfStepsOrMilliseconds) {
  actions.add("nap", [this](Context& agent, int ticks) {
    note(std::to_string(agent.tick()));
    return agent.sleep_ticks(ticks);
  });
  spawn("behaviors: {main: {parallel: [{nap: 65536}, {nap: 70001}, [{wait: 69s}, {say: tick}]]}}");
  for (int i = 0; i < 70'010; ++i) runtime.step(0.001);
  EXPECT_EQ(notes(), "0 0 65536 69000 70001");
}

TEST_F(Waking, AnActionMaySleepForEver) {
  actions.add("rest", [this](Context& agent, bool by_ticks) {
    note("rest");
    return by_ticks ? agent.sleep_ticks(std::numeric_limits<std::int64_t>::max())
                    : agent.sleep_seconds(std::numeric_limits<double>::infinity());
  });
  step();
  spawn("behaviors: {main: {if: tick > 0, parallel: [{rest: true}, {rest: false}]}}");
  EXPECT_EQ(step(3, 86'400), "rest rest||");
}

TEST_F(Waking, AWaitEndsInTheFirstStepThatReachesItHoweverLongStepsAre) {
  const Brain brain = load(R"(
loop: false
blackboard: {span: double, ended: {type: double, value: -1}}
behaviors: {main: [{wait: span}, {set: ended = time}]})");
  Dice dice(3);
  for (const double longest_step : {0.05, 3.9, 4.1, 40.0, 70.0, 86'400.0}) {
    runtime = Runtime();
    const std::vector<Agent> agents = spawn(brain, 70);
    for (const Agent agent : agents) set(agent, "span", dice.real(0, 40 * longest_step));
    std::vector<double> times;
    for (double dt = 0; runtime.time() < 41 * longest_step; dt = dice.real(0, longest_step)) {
      step(1, dt);
      times.push_back(runtime.time());
    }
    for (const Agent agent : agents) {
      const double end = get(agent, "span").number() * (1 - 1e-6);
      ASSERT_EQ(get(agent, "ended").number(), *std::ranges::lower_bound(times, end))
          << longest_step;
    }
  }
}

TEST_F(Waking, AStepRefusesALengthThatIsNone) {
  for (const double dt : {-1.0, 86'401.0, std::nan("")})
    EXPECT_EQ(runtime.step(dt), Error::out_of_range);
  EXPECT_EQ(runtime.tick(), 0U);
}

TEST_F(Waking, IntervalsAreSpreadEvenlyOverTheSteps) {
  int calls = 0;
  actions.add("think", [&](Context& agent) {
    ++calls;
    EXPECT_EQ(agent.dt(), 0.5 * 4);
  });
  const std::vector<Agent> agents = spawn(load("behaviors: {main: think}"), 1200);
  // Every fourth index, which a spread by index would put into one step.
  for (const Agent agent : agents) {
    agent.index % 4 == 0 ? runtime.set_interval(agent, 4) : runtime.despawn(agent);
  }
  for (int i = 0; i < 9; ++i) {
    step(1, 0.5);
    EXPECT_EQ(std::exchange(calls, 0), 75);
  }
  EXPECT_EQ(runtime.set_interval(agents[0], 0), Error::out_of_range);
  EXPECT_EQ(runtime.set_interval(agents[0], 256), Error::out_of_range);
}

TEST_F(Waking, ADistantAgentSeesChangesOnItsOwnTicks) {
  const Agent agent = spawn(
      "blackboard: {go: false}\nbehaviors: {main: {if: go, do: [{say: tick}, {wait: 1}, {hold: "
      "tick}]}}");
  runtime.set_interval(agent, 3);
  step();
  set(agent, "go", true);
  EXPECT_EQ(step(6), "||3|||+6");
}

TEST_F(Waking, ATraceNamesEachNodeOfTheTracedAgentAlone) {
  const Brain brain =
      load("blackboard: {go: true}\nbehaviors: {main: {if: go, do: [succeed, {hold: 1}]}}");
  const Agent agent = spawn(brain, 3)[1];
  runtime.set_tracing(agent, true);
  const auto traced = [&] {
    step();
    std::string text;
    for (const TraceEvent& event : runtime.trace()) {
      EXPECT_EQ(event.agent, agent);
      const std::string& kind = brain.nodes()[event.node].kind;
      text += event.what == TraceEvent::What::entered  ? kind + "("
              : event.what == TraceEvent::What::halted ? "halt " + kind + ","
                                                       : std::string(to_string(event.status)) + ")";
    }
    return text;
  };
  EXPECT_EQ(traced(), "guard(sequence(succeed(success)action(running)running)running)");
  EXPECT_EQ(traced(), "guard(sequence(action(running)running)running)");
  set(agent, "go", false);
  EXPECT_EQ(traced(), "guard(halt action,halt sequence,failure)");
  runtime.set_tracing(agent, false);
  EXPECT_EQ(traced(), "");
}

}  // namespace
}  // namespace wits::test
