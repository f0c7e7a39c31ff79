#include <atomic>
#include <thread>

#include "capi/rig.hpp"

namespace wits::test {
namespace {

constexpr wits_type an_int{WITS_KIND_INT};
constexpr wits_parameter one_int[] = {{"n", nullptr, an_int}};

template <const char* const* word>
void say(const wits_call* call) {
  CApi::of(call).log.push_back(*word + (" " + std::to_string(call->tick)));
}
constexpr const char* ended = "end";
constexpr const char* halted = "halt";

TEST_F(CApi, InstructionsStartStopAndComplete) {
  const wits_parameter parameters[] = {{"to", nullptr, {WITS_KIND_VEC3}},
                                       {"speed", "1.5", {WITS_KIND_FLOAT}}};
  add(action("walk", WITS_FORM_INSTRUCTION, nullptr, parameters));
  start(R"(
blackboard: {afraid: false}
actions: {shout: {words: string}, sulk: }
behaviors:
  main:
    priority:
      - {if: afraid, shout: "'help'"}
      - {walk: [1, 0, 2]}
      - sulk
)");
  EXPECT_THAT(step(), ElementsAre("walk (1, 0, 2) 1.5"));
  const wits_ticket walk = frame.instructions[0].ticket;
  set("afraid", wits_bool(true));
  EXPECT_THAT(step(), ElementsAre("stop walk", "shout help"));
  const wits_result results[] = {
      {walk, WITS_SUCCESS}, {frame.instructions[1].ticket, WITS_SUCCESS}, {walk, 9}};
  EXPECT_EQ(wits_complete(runtime, results, 3), WITS_ERROR_OUT_OF_RANGE);
  EXPECT_EQ(wits_complete(runtime, results, 2), WITS_ERROR_STALE_TICKET);
  set("afraid", wits_bool(false));
  EXPECT_THAT(step(), ElementsAre("walk (1, 0, 2) 1.5"));
  EXPECT_OK(complete(frame.instructions[0].ticket, WITS_SKIPPED));
  EXPECT_THAT(step(), ElementsAre("sulk"));
  EXPECT_OK(wits_despawn(runtime, &agent, 1));
  EXPECT_FALSE(wits_alive(runtime, agent));
  EXPECT_THAT(step(), ElementsAre("stop sulk"));
}

TEST_F(CApi, AnActionHasOneIdInEveryBrain) {
  start("actions: [a, b]\nbehaviors: {main: {parallel: [a, b]}}");
  const wits_brain other = make("actions: [b, a]\nbehaviors: {main: {parallel: [a, b]}}");
  ASSERT_OK(wits_spawn(runtime, other, &agent, 1));
  EXPECT_THAT(step(), ElementsAre("a", "b", "a", "b"));
  wits_brain its;
  EXPECT_OK(wits_brain_of(runtime, agent, &its));
  EXPECT_EQ(its.id, other.id);
}

TEST_F(CApi, ACallbackHasStateSleepsAndHearsOfItsEnd) {
  wits_action_desc dig = action(
      "dig", WITS_FORM_CALLBACK,
      [](const wits_call* call) -> wits_status {
        int& depth = *static_cast<int*>(call->state);
        of(call).log.push_back(std::to_string(depth) + (call->starting ? " first" : ""));
        return ++depth > call->arguments[0].as.number ? WITS_SUCCESS
                                                      : wits_call_sleep_seconds(call, 0.5);
      },
      one_int);
  const int first_depth = 10;
  dig.initial_state = &first_depth;
  dig.state_size = sizeof first_depth;
  dig.prerequisite = [](const wits_call* call) -> wits_readiness {
    return call->tick == 0 ? WITS_WAIT : WITS_READY;
  };
  dig.on_end = say<&ended>;
  dig.on_halt = say<&halted>;
  add(dig);
  start("behaviors: {main: {dig: 11}}");
  step(5);
  EXPECT_OK(wits_despawn(runtime, &agent, 1));
  EXPECT_THAT(log, ElementsAre("10 first", "11", "end 3", "10 first", "halt 5"));
}

TEST_F(CApi, AControlTicksItsChildren) {
  wits_action_desc turns = action("turns", WITS_FORM_CALLBACK, [](const wits_call* call) {
    auto& turn = *static_cast<std::uint8_t*>(call->state);
    EXPECT_EQ(wits_call_child_status(call, 0), WITS_NO_STATUS);
    EXPECT_EQ(wits_call_halt_child(call, 2), WITS_ERROR_OUT_OF_RANGE);
    wits_call_tick_child(call, turn++ % call->child_count);
    return wits_status{WITS_SUCCESS};
  });
  turns.state_size = 1;
  turns.keep_state = true;
  turns.max_children = UINT32_MAX;
  add(turns);
  start("actions: [a, b]\nbehaviors: {main: {turns: [a, b]}}");
  EXPECT_THAT(step(3), ElementsAre("a", "stop a", "b", "stop b", "a", "stop a"));
}

TEST_F(CApi, BatchedActionsUpdateEachAgentsOwnState) {
  using Glide = std::array<std::uint32_t, 3>;
  wits_action_desc glide =
      action("glide", WITS_FORM_BATCHED, [](const wits_call* call) -> wits_status {
        *static_cast<Glide*>(call->state) = {call->agent.index, 0, call->agent.index + 1};
        return WITS_RUNNING;
      });
  glide.state_size = sizeof(Glide);
  glide.update = [](void*, wits_agent who, void* state) -> wits_status {
    Glide& own = *static_cast<Glide*>(state);
    EXPECT_EQ(own[0], who.index);
    return --own[2] == 0 ? WITS_SUCCESS : WITS_RUNNING;
  };
  glide.on_end = say<&ended>;
  add(glide);
  start("loop: false\nbehaviors: {main: glide}");
  wits_agent more[2];
  ASSERT_OK(wits_spawn(runtime, brain, more, 2));
  step(5);
  EXPECT_THAT(log, ElementsAre("end 1", "end 2", "end 3"));
}

TEST_F(CApi, ConditionsFunctionsAndConstantsServeExpressions) {
  add(action(
      "above", WITS_FORM_CONDITION,
      [](const wits_call* call) -> wits_status {
        double number = 0;
        EXPECT_EQ(wits_call_random(call, &number), WITS_ERROR_INVALID);
        of(call).log.emplace_back("asked");
        return call->arguments[0].as.number > 2 ? WITS_SUCCESS : WITS_FAILURE;
      },
      one_int));
  wits_action_desc stars = action(
      "stars", WITS_FORM_FUNCTION,
      [](const wits_call* call) -> wits_status {
        const std::string text(static_cast<std::size_t>(call->arguments[0].as.number), '*');
        const wits_value value = wits_string(text.c_str());
        return wits_call_return(call, &value) == WITS_OK ? WITS_SUCCESS : WITS_FAILURE;
      },
      one_int);
  stars.result = {WITS_KIND_STRING};
  stars.pure = true;
  add(stars);
  const wits_value bonus = wits_int(2);
  EXPECT_OK(wits_add_constant(actions, "BONUS", &bonus));
  start(R"(
blackboard: {n: 3}
actions: {show: {text: string}}
behaviors: {main: {reactive_sequence: [{above: n}, {show: stars(n + BONUS)}]}}
)");
  EXPECT_THAT(step(4), ElementsAre("show *****"));
  EXPECT_EQ(log.size(), 1U);
  set("n", wits_int(0));
  EXPECT_THAT(step(), ElementsAre("stop show"));
}

TEST_F(CApi, ACallbackActsThroughItsCall) {
  const wits_parameter parameters[] = {{"into", nullptr, an_int, WITS_DIRECTION_IN_OUT}};
  add(action(
      "breed", WITS_FORM_INSTANT,
      [](const wits_call* call) -> wits_status {
        CApi& host = of(call);
        wits_value value = wits_int(static_cast<int>(call->arguments[0].as.number) + 1);
        EXPECT_EQ(wits_call_output(call, 0, &value), WITS_OK);
        EXPECT_EQ(wits_call_get(call, host.key("age"), &value), WITS_OK);
        EXPECT_EQ(wits_call_set(call, host.key("global.oldest"), &value), WITS_OK);
        const wits_setting setting{host.key("age"), value};
        const wits_event event{.name = wits_symbol_of("birth"), .broadcast = true};
        const wits_noise noise{.loudness = -1};
        EXPECT_EQ(wits_call_spawn(call, host.brain, &setting, 1), WITS_OK);
        EXPECT_EQ(wits_call_send(call, &event), WITS_OK);
        EXPECT_EQ(wits_call_despawn(call, call->agent), WITS_OK);
        EXPECT_EQ(wits_call_make_noise(call, &noise), WITS_ERROR_OUT_OF_RANGE);
        EXPECT_EQ(wits_get(host.runtime, call->agent, host.key("age"), &value),
                  WITS_ERROR_IN_CALLBACK);
        EXPECT_EQ(wits_get_shared(host.runtime, 0, host.key("global.oldest"), &value), WITS_OK);
        return WITS_SUCCESS;
      },
      parameters));
  options.log = [](void* user, const wits_diagnostic* fault) {
    of(user).log.emplace_back(fault->message);
  };
  start(
      "blackboard: {age: 4}\nglobal: {oldest: 0}\nevents: {birth: }\nbehaviors: {main: {breed: "
      "age}}");
  step();
  ASSERT_EQ(frame.spawned_count, 1U);
  ASSERT_EQ(frame.despawned_count, 1U);
  EXPECT_EQ(frame.spawned[0].parent.index, frame.despawned[0].index);
  agent = frame.spawned[0].agent;
  EXPECT_EQ(get("age") + get("global.oldest") + get("birth.pending"), "551");
  EXPECT_THAT(log, ElementsAre(HasSubstr("loudness -1")));
}

TEST_F(CApi, AFrameOutlastsTheHooksOfADespawn) {
  wits_action_desc split = action("split", WITS_FORM_CALLBACK, [](const wits_call* call) {
    EXPECT_EQ(wits_call_spawn(call, of(call).brain, nullptr, 0), WITS_OK);
    return wits_status{WITS_RUNNING};
  });
  split.on_halt = [](const wits_call* call) {
    for (int i = 0; i < 100; ++i) wits_call_spawn(call, of(call).brain, nullptr, 0);
  };
  add(split);
  start("behaviors: {main: split}");
  step();
  ASSERT_EQ(frame.spawned_count, 1U);
  ASSERT_OK(wits_despawn(runtime, &agent, 1));
  EXPECT_TRUE(wits_alive(runtime, frame.spawned[0].agent));
  EXPECT_EQ(frame.spawned[0].parent.generation, agent.generation);
}

TEST_F(CApi, AReasonerGivesAPlan) {
  add(action("barista", WITS_FORM_REASONER, [](const wits_call* call) -> wits_status {
    const wits_value arguments[] = {wits_int(2), wits_string("mocha")};
    EXPECT_EQ(wits_call_add_step(call, "brew", arguments, 2, 1), WITS_OK);
    EXPECT_EQ(wits_call_add_step(call, "drink", nullptr, 0, 3), WITS_OK);
    return WITS_SUCCESS;
  }));
  start(R"(
actions: {brew: {cups: int, sort: string}, drink: }
behaviors: {main: {reason: {reasoner: barista, actions: [brew, drink]}}}
)");
  EXPECT_THAT(step(3), ElementsAre("brew 2 mocha"));
  wits_counters counters;
  EXPECT_OK(wits_read_counters(runtime, &counters, sizeof counters));
  EXPECT_EQ(counters.jobs_finished, 1U);
  const wits_plan* plans = nullptr;
  std::size_t count = 0;
  ASSERT_OK(wits_plans_of(runtime, agent, &plans, &count));
  ASSERT_EQ(count, 1U);
  EXPECT_STREQ(plans[0].text, "brew(2, mocha), drink x3");
  EXPECT_EQ(plans[0].state, WITS_PLAN_RUNNING);
  EXPECT_EQ(plans[0].steps[1].count, 3U);
  EXPECT_EQ(spelt(plans[0].steps[0].arguments[1]), "mocha");
}

TEST_F(CApi, RuleBrainsDecideInTheWorker) {
  start(R"(
name: guard
blackboard: {health: 100, stance: string}
behaviors:
  main:
    rules:
      sensors: [health]
      actuators: [stance]
      program: 'setOnActuator(stance(guard,objectIndex(I),"bold")) :- health(guard,_,100), currentBrainID(I).'
)");
  wits_text text;
  EXPECT_OK(wits_fact_template(brain, &text));
  EXPECT_THAT(text.data, HasSubstr("health(guard,"));
  EXPECT_OK(wits_check_rules(brain));
  step(2);
  EXPECT_EQ(get("stance"), "bold") << faults();
  const wits_decision* decisions = nullptr;
  std::size_t count = 0;
  ASSERT_OK(wits_decisions_of(runtime, agent, &decisions, &count));
  ASSERT_EQ(count, 1U);
  ASSERT_EQ(decisions[0].answer_count, 1U);
  EXPECT_THAT(decisions[0].answer[0], HasSubstr("\"bold\""));
}

TEST_F(CApi, ThreadsAndTheHostsAllocatorChangeNoResult) {
  static std::atomic<std::size_t> held;
  static std::atomic<int> tasks;
  add(action("roll", WITS_FORM_INSTANT, [](const wits_call* call) -> wits_status {
    wits_value value = wits_double(0);
    wits_call_random(call, &value.as.number);
    return wits_call_set(call, of(call).key("n"), &value) == WITS_OK ? WITS_SUCCESS : WITS_FAILURE;
  }));
  const auto play = [&](std::uint64_t seed) {
    options.seed = seed;
    start("blackboard: {n: double}\nbehaviors: {main: roll}");
    std::vector<wits_agent> herd(2100);
    EXPECT_OK(wits_spawn(runtime, brain, herd.data(), herd.size()));
    const std::uint32_t interval = 2;
    EXPECT_OK(wits_set_intervals(runtime, &agent, 1, &interval));
    step(2);
    return hash();
  };
  const std::uint64_t alone = play(1);
  EXPECT_NE(play(2), alone);
  options.threads = 3;
  EXPECT_EQ(play(1), alone);
  options.run_tasks = [](void*, std::uint32_t count, wits_task_fn task, void* work) {
    std::vector<std::jthread> threads;
    for (; count != 0; ++tasks) threads.emplace_back(task, work, --count);
  };
  options.allocate = [](void*, std::size_t size, std::size_t alignment) {
    held += size;
    return operator new(size, std::align_val_t(alignment));
  };
  options.deallocate = [](void*, void* memory, std::size_t size, std::size_t alignment) {
    held -= size;
    operator delete(memory, std::align_val_t(alignment));
  };
  EXPECT_EQ(play(1), alone);
  EXPECT_GE(tasks, 6);

  wits_snapshot snapshot{};
  EXPECT_OK(wits_take_snapshot(runtime, &snapshot));
  EXPECT_OK(wits_destroy_runtime(runtime));
  EXPECT_GT(held, 0U);
  EXPECT_OK(wits_destroy_snapshot(snapshot));
  EXPECT_EQ(held, 0U);
}

}  // namespace
}  // namespace wits::test
