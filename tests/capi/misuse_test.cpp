#include <stdexcept>

#include "capi/rig.hpp"

namespace wits::test {
namespace {

/// Gives each function the handles that it has, null pointers, and 1 for every number.
class Careless : public CApi {
 public:
  void TestBody() override {}

  void make_all() {
    start("blackboard: {n: 0}");
    EXPECT_OK(wits_take_snapshot(runtime, &snapshot_));
    EXPECT_OK(wits_start_recorder(runtime, nullptr));
    step();
    EXPECT_OK(wits_take_recording(runtime, &recording_));
    key_ = key("n");
  }
  void destroy_all() {
    EXPECT_OK(wits_destroy_recording(recording_));
    EXPECT_OK(wits_destroy_snapshot(snapshot_));
    EXPECT_OK(wits_destroy_runtime(runtime));
    EXPECT_OK(wits_destroy_brain(brain));
    EXPECT_OK(wits_destroy_actions(actions));
  }

  /// Its error; WITS_ERROR_NULL for a function that gives none.
  template <class Return, class... Parameters>
  wits_error call(Return (*function)(Parameters...)) {
    [[maybe_unused]] const Return result = function(argument(static_cast<Parameters*>(nullptr))...);
    if constexpr (std::is_same_v<Return, wits_error>) return result;
    return WITS_ERROR_NULL;
  }

  bool gives_instance = true;

 private:
  template <class T>
  T argument(T* /*type*/) {
    if constexpr (std::is_arithmetic_v<T>) return 1;
    return T{};
  }
  wits_instance* argument(wits_instance** /*type*/) { return gives_instance ? &wits : nullptr; }
  wits_actions argument(wits_actions* /*type*/) { return actions; }
  wits_brain argument(wits_brain* /*type*/) { return brain; }
  wits_runtime argument(wits_runtime* /*type*/) { return runtime; }
  wits_agent argument(wits_agent* /*type*/) { return agent; }
  wits_key argument(wits_key* /*type*/) { return key_; }
  wits_snapshot argument(wits_snapshot* /*type*/) { return snapshot_; }
  wits_recording argument(wits_recording* /*type*/) { return recording_; }

  wits_key key_{};
  wits_snapshot snapshot_{};
  wits_recording recording_{};
};

struct Export {
  std::string_view name;
  wits_error (*call)(Careless&);
};

#define WITS_EXPORT(name) {#name, [](Careless& host) { return host.call(name); }},
constexpr Export exports[] = {
#include "capi_exports.inc"
};

TEST(CMisuse, EveryFunctionRefusesNullHandles) {
  Careless host;
  host.actions = {};
  host.gives_instance = false;
  for (const auto& [name, call] : exports) EXPECT_NE(call(host), WITS_OK) << name;
}

TEST(CMisuse, EveryFunctionSurvivesNullPointers) {
  for (const auto& [name, call] : exports) {
    Careless host;
    host.make_all();
    EXPECT_NE(call(host), WITS_ERROR_INTERNAL) << name;
  }
}

TEST(CMisuse, EveryFunctionRefusesStaleHandles) {
  Careless host;
  host.make_all();
  host.destroy_all();
  host.gives_instance = false;
  for (const auto& [name, call] : exports) EXPECT_NE(call(host), WITS_OK) << name;
  EXPECT_EQ(wits_step(host.runtime, 1), WITS_ERROR_STALE_HANDLE);
  EXPECT_EQ(host.message(), "the runtime handle names something that was destroyed");
}

TEST(CMisuse, EveryFunctionRefusesAClosedInstance) {
  Careless host;
  host.make_all();
  ASSERT_EQ(wits_close(&host.wits), WITS_OK);
  for (const auto& [name, call] : exports) {
    if (name == "wits_open") continue;
    EXPECT_NE(call(host), WITS_OK) << name;
  }
  EXPECT_EQ(wits_step(host.runtime, 1), WITS_ERROR_CLOSED);
  EXPECT_EQ(host.message(), "the instance is not open");
}

TEST(CMisuse, NoFunctionChangesTheInstanceFromACallback) {
  Careless host;
  host.make_all();
  host.add(host.action("meddle", WITS_FORM_INSTANT, [](const wits_call* inside) -> wits_status {
    for (const auto& [name, call] : exports) {
      if (call(static_cast<Careless&>(CApi::of(inside))) == WITS_OK)
        CApi::of(inside).log.emplace_back(name);
    }
    return WITS_SUCCESS;
  }));
  host.start("behaviors: {main: meddle}");
  host.step();
  EXPECT_EQ(host.frame.tick, 1U);
  EXPECT_EQ(host.log, Lines());
}

TEST_F(CApi, OldHandlesStayStaleAfterReopening) {
  start("");
  const wits_runtime old = runtime;
  EXPECT_EQ(wits_open(&wits), WITS_ERROR_INVALID);
  wits_instance copy = wits;
  EXPECT_EQ(wits_close(&copy), WITS_ERROR_CLOSED);
  ASSERT_OK(wits_close(&wits));
  ASSERT_OK(wits_open(&wits));
  ASSERT_OK(wits_create_actions(&wits, &actions));
  start("");
  EXPECT_EQ(wits_step(old, 1), WITS_ERROR_STALE_HANDLE);
}

TEST_F(CApi, HandlesOfAnotherInstanceOrKindAreRefused) {
  start("blackboard: {n: 0}");
  Careless other;
  other.start("blackboard: {n: 0}");
  ASSERT_EQ(other.brain.id, brain.id);
  EXPECT_EQ(wits_spawn(runtime, other.brain, &other.agent, 1), WITS_ERROR_STALE_HANDLE);
  EXPECT_THAT(message(), HasSubstr("another instance"));
  EXPECT_EQ(wits_set_int(runtime, agent, other.key("n"), 1), WITS_ERROR_STALE_HANDLE);
  EXPECT_EQ(wits_step({&wits, brain.id}, 1), WITS_ERROR_STALE_HANDLE);
}

TEST_F(CApi, ACallThatWasKeptIsStale) {
  static const wits_call* kept = nullptr;
  add(action("keep", WITS_FORM_INSTANT, [](const wits_call* call) -> wits_status {
    kept = call;
    return WITS_SUCCESS;
  }));
  start("behaviors: {main: keep}");
  step();
  EXPECT_EQ(wits_call_fault(kept, "late"), WITS_ERROR_STALE_HANDLE);
  EXPECT_EQ(wits_call_sleep_ticks(kept, 1), WITS_FAILURE);
}

TEST_F(CApi, DescriptorsMayBeOlderOrNewerThanTheLibrary) {
  struct {
    wits_runtime_desc known;
    std::uint64_t later;
  } newer{{}, 5};
  ASSERT_OK(wits_default_runtime_desc(&newer.known, sizeof newer));
  EXPECT_OK(wits_create_runtime(&wits, &newer.known, &runtime));
  newer.later = 1;
  EXPECT_EQ(wits_create_runtime(&wits, &newer.known, &runtime), WITS_ERROR_INVALID);
  EXPECT_EQ(runtime.instance, nullptr);

  // An older header's struct ends before this field, so what lies there is not read.
  options.size = offsetof(wits_runtime_desc, keep_facts);
  options.keep_facts = reinterpret_cast<const char*>(&newer) + sizeof newer;
  start("");
  frame.agent_count = 77;
  EXPECT_OK(wits_read_frame(runtime, &frame, offsetof(wits_frame, agent_count)));
  EXPECT_EQ(frame.agent_count, 77U);

  options = {};
  EXPECT_EQ(wits_create_runtime(&wits, &options, &runtime), WITS_ERROR_INVALID);
  EXPECT_THAT(message(), HasSubstr("wits_default_"));
}

template <class Return, class... Parameters>
Return throws(Parameters... /*ignored*/) {
  throw std::runtime_error("broken");
}
wits_status succeeds(const wits_call* /*call*/) { return WITS_SUCCESS; }
wits_status runs(const wits_call* /*call*/) { return WITS_RUNNING; }

TEST_F(CApi, AnExceptionInAnActionIsAFaultAndFailsItsNode) {
  for (const wits_form form : {WITS_FORM_CALLBACK, WITS_FORM_INSTANT, WITS_FORM_CONDITION}) {
    add(action("bad", form, throws));
    start("actions: [instead]\nbehaviors: {main: {selector: [bad, instead]}}");
    EXPECT_EQ(wits_step(runtime, 1), WITS_ERROR_CALLBACK);
    EXPECT_THAT(faults(), HasSubstr("'bad' threw an exception: broken"));
    EXPECT_EQ(frame.instruction_count, 1U);
    step();
  }
}

TEST_F(CApi, AnExceptionInAnyOtherPartOfAnActionIsAnError) {
  std::vector descs(4, action("bad", WITS_FORM_CALLBACK, succeeds));
  descs[0].prerequisite = throws;
  descs[1].on_end = throws;
  descs[2].run = descs[3].run = runs;
  descs[2].on_halt = throws;
  descs[3].form = WITS_FORM_BATCHED;
  descs[3].update = throws;
  for (const wits_action_desc& desc : descs) {
    add(desc);
    start("behaviors: {main: bad}");
    const std::vector errors{wits_step(runtime, 1), wits_step(runtime, 1),
                             wits_despawn(runtime, &agent, 1)};
    EXPECT_THAT(errors, testing::Contains(WITS_ERROR_CALLBACK));
    step();
  }
  add(action("think", WITS_FORM_REASONER, throws));
  add(action("guess", WITS_FORM_FUNCTION, throws));
  for (const std::string node : {"reason: {reasoner: think, actions: [bad]}", "check: guess()"}) {
    start("behaviors: {main: {" + node + "}}");
    EXPECT_EQ(wits_step(runtime, 1), WITS_ERROR_CALLBACK);
    EXPECT_THAT(faults(), HasSubstr("broken"));
  }
}

TEST_F(CApi, ThreadsGoOnWhenTheHostsServicesThrow) {
  const wits_brain watcher = make(R"(
tags: [deer]
senses: {sight: {vision: {of: deer, range: 1}}}
blackboard: {none_at_all: list<int>, n: 0}
behaviors: {main: {set: "n = none_at_all[1]"}}
)");
  std::vector descs(4, options);
  descs[0].log = throws;
  descs[1].line_of_sight = throws;
  descs[2].run_tasks = throws;
  descs[2].threads = 2;
  descs[3].allocate = throws;
  descs[3].deallocate = throws;
  std::vector<wits_placement> herd(1100);
  for (const wits_runtime_desc& desc : descs) {
    wits_create_runtime(&wits, &desc, &runtime);
    for (std::size_t i = 0; i < herd.size(); ++i) {
      wits_spawn(runtime, watcher, &herd[i].agent, 1);
      herd[i].position.x = static_cast<float>(i);
    }
    wits_place(runtime, herd.data(), herd.size());
    EXPECT_EQ(wits_step(runtime, 1), WITS_ERROR_CALLBACK);
    wits_status last = WITS_NO_STATUS;
    EXPECT_OK(wits_status_of(runtime, &herd.back().agent, 1, &last));
    EXPECT_EQ(last, WITS_FAILURE);
    EXPECT_OK(wits_destroy_runtime(runtime));
  }
}

TEST_F(CApi, AFileReaderThatThrowsIsADiagnostic) {
  wits_brain_desc desc = brain_desc();
  desc.path = "a.yaml";
  desc.read = throws;
  EXPECT_EQ(wits_create_brain(&wits, &desc, &brain), WITS_ERROR_DIAGNOSTICS);
  EXPECT_THAT(message(), HasSubstr("a.yaml: the host's file reader threw"));
}

TEST_F(CApi, ResultsThatMeanNothingAreFaults) {
  add(action("odd", WITS_FORM_CALLBACK, [](const wits_call*) { return 4; }));
  add(action("slow", WITS_FORM_CONDITION, runs));
  add(action("mute", WITS_FORM_FUNCTION, succeeds));
  for (const auto& [node, fault] : {std::pair("odd", "'odd' gave the status 4"),
                                    {"slow", "'slow' gave the status 0"},
                                    {"{check: mute()}", "'mute' gave no value"}}) {
    start(std::string("behaviors: {main: ") + node + "}");
    step();
    EXPECT_THAT(faults(), HasSubstr(fault));
  }
}

TEST_F(CApi, AnActionThatContradictsItsFormIsRefused) {
  std::vector descs(6, action("odd", WITS_FORM_CONDITION, succeeds));
  descs[0].form = WITS_FORM_INSTRUCTION;
  descs[1].form = 99;
  descs[2].state_size = 4;
  descs[3].max_children = 1;
  descs[4].on_halt = throws;
  descs[5].result = {42, 0};
  for (const auto& desc : descs)
    EXPECT_EQ(wits_add_action(actions, &desc, nullptr), WITS_ERROR_INVALID);
}

}  // namespace
}  // namespace wits::test
