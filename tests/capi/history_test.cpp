#include "capi/rig.hpp"
#include "support/folder.hpp"

namespace wits::test {
namespace {

constexpr const char* walker = R"(
blackboard: {afraid: false, goal: "'north'"}
actions: {walk: {to: string}, flee: }
behaviors:
  main:
    priority:
      - {if: afraid, do: flee}
      - walk: goal
)";

TEST_F(CApi, ASnapshotRollsBack) {
  start(walker);
  step();
  wits_snapshot snapshot{};
  for (int round = 0; round < 2; ++round) {
    ASSERT_OK(wits_take_snapshot(runtime, &snapshot));
    const std::uint64_t before = hash();
    set("afraid", wits_bool(true));
    EXPECT_THAT(step(), ElementsAre("stop walk", "flee"));
    EXPECT_OK(wits_restore(runtime, snapshot));
    EXPECT_EQ(hash(), before);
  }
}

TEST_F(CApi, ASaveResumesItsInstructions) {
  const Folder folder;
  const std::string path = folder.path("one.save");
  start(walker);
  step();
  const std::uint64_t saved = hash();
  wits_text save;
  ASSERT_OK(wits_save_runtime(runtime, text_of("level 2"), &save));
  EXPECT_OK(wits_write_save(&wits, path.c_str(), save));

  ASSERT_OK(wits_create_runtime(&wits, nullptr, &runtime));
  ASSERT_OK(wits_read_save(&wits, path.c_str(), &save));
  wits_text data;
  EXPECT_OK(wits_host_data_of(&wits, save, &data));
  EXPECT_EQ(string_of(data), "level 2");
  wits_loaded loaded;
  EXPECT_EQ(
      wits_load_runtime(runtime, {save.data, save.size - 1}, &brain, 1, &loaded, sizeof loaded),
      WITS_ERROR_DIAGNOSTICS);
  ASSERT_OK(wits_load_runtime(runtime, save, &brain, 1, &loaded, sizeof loaded));
  EXPECT_EQ(hash(), saved);
  EXPECT_STREQ(loaded.host_data.data, "level 2");
  ASSERT_EQ(loaded.instruction_count, 1U);
  EXPECT_OK(complete(loaded.instructions[0].ticket));
  EXPECT_THAT(spelt(loaded.instructions, 1, loaded.arguments), ElementsAre("walk north"));
}

TEST_F(CApi, ALoadedAgentTellsItsCallbacks) {
  wits_action_desc hold =
      action("hold", WITS_FORM_CALLBACK, [](const wits_call* call) -> wits_status {
        *static_cast<char*>(call->state) = 'x';
        return WITS_RUNNING;
      });
  hold.state_size = 1;
  hold.on_load = [](const wits_call* call) {
    of(call).log.emplace_back(1, *static_cast<char*>(call->state));
  };
  add(hold);
  start("behaviors: {main: hold}");
  step();
  wits_text save;
  wits_loaded loaded;
  ASSERT_OK(wits_save_agent(runtime, agent, {}, &save));
  ASSERT_OK(wits_load_agent(runtime, save, brain, &loaded, sizeof loaded));
  EXPECT_TRUE(wits_alive(runtime, loaded.agent) && loaded.agent.index != agent.index);
  EXPECT_THAT(log, ElementsAre("x"));
}

TEST_F(CApi, ReloadingKeepsAgentsAndTheirKeys) {
  start(walker);
  step();
  const wits_brain edited = make(
      "blackboard: {goal: string}\nactions: {ride: {to: string}}\nbehaviors: {main: {ride: goal}}");
  ASSERT_OK(wits_reload(runtime, &brain, &edited, 1));
  EXPECT_EQ(get("goal"), "north");
  EXPECT_EQ(wits_set_bool(runtime, agent, key("afraid"), true), WITS_ERROR_UNKNOWN_KEY);
  EXPECT_OK(wits_destroy_brain(brain));
  EXPECT_THAT(step(), ElementsAre("stop walk", "ride north"));
}

TEST_F(CApi, ARecordingReplaysCallbacksAndTellsWhy) {
  const Folder folder;
  const std::string path = folder.path("run.recording");
  const wits_parameter output[] = {{"into", nullptr, {WITS_KIND_BOOL}, WITS_DIRECTION_OUT}};
  wits_action_desc listen = action(
      "listen", WITS_FORM_CALLBACK,
      [](const wits_call* call) -> wits_status {
        if (++*static_cast<int*>(call->state) < 3) return wits_call_sleep_ticks(call, 2);
        const wits_value heard = wits_bool(true);
        wits_call_output(call, 0, &heard);
        return WITS_SUCCESS;
      },
      output);
  listen.state_size = sizeof(int);
  add(listen);
  start(
      "blackboard: {afraid: false}\nactions: [flee]\nbehaviors: {main: {priority: [{if: afraid, "
      "do: flee}, {listen: afraid}]}}");
  wits_recorder_desc desc;
  ASSERT_OK(wits_default_recorder_desc(&desc, sizeof desc));
  desc.about = text_of("forest");
  desc.host_data = [](void*, wits_text* data) { *data = text_of("weather"); };
  ASSERT_OK(wits_start_recorder(runtime, &desc));
  EXPECT_EQ(wits_start_recorder(runtime, &desc), WITS_ERROR_DIAGNOSTICS);
  EXPECT_THAT(step(8), ElementsAre("flee"));
  wits_recording recording;
  ASSERT_OK(wits_take_recording(runtime, &recording));
  wits_runtime replay;
  ASSERT_OK(wits_start_replay(recording, 1, &replay));
  ASSERT_OK(wits_take_recording(runtime, &recording));
  EXPECT_OK(wits_follow_replay(replay, recording));
  EXPECT_OK(wits_stop_recorder(runtime));
  EXPECT_OK(wits_write_recording(recording, path.c_str()));
  EXPECT_OK(wits_recording_from_bytes(&wits, text_of(folder.read("run.recording")), &recording));
  ASSERT_OK(wits_open_recording(&wits, path.c_str(), &recording));
  wits_recording_info about;
  ASSERT_OK(wits_describe_recording(recording, &about, sizeof about));
  EXPECT_EQ(string_of(about.about) + std::to_string(about.last_tick), "forest8");

  ASSERT_OK(wits_start_replay(recording, 1, &replay));
  EXPECT_EQ(wits_step(replay, 1), WITS_ERROR_INVALID);
  EXPECT_OK(wits_seek_replay(replay, 2));
  for (bool stepped = true; stepped;) ASSERT_OK(wits_step_replay(replay, &stepped));
  EXPECT_EQ(hash(replay), hash());
  wits_replay_info info;
  ASSERT_OK(wits_describe_replay(replay, &info, sizeof info));
  EXPECT_STREQ(info.difference, "");
  EXPECT_STREQ(info.host_data.data, "weather");
  runtime = replay;
  ASSERT_OK(wits_brain_of(replay, agent, &brain));
  EXPECT_EQ(get("afraid"), "true");

  wits_text text;
  ASSERT_OK(wits_why_recorded(recording, agent.index, 2, "flee", false, WITS_FORMAT_TEXT, &text));
  EXPECT_THAT(text.data, HasSubstr("afraid"));
}

TEST_F(CApi, AnAgentTellsWhyAndWhatItRuns) {
  start(walker);
  EXPECT_OK(wits_watch(runtime, agent, true));
  EXPECT_OK(wits_set_tracing(runtime, agent, true));
  EXPECT_OK(wits_count_plan_failures(runtime));
  step();
  wits_brain_info info;
  ASSERT_OK(wits_describe_brain(brain, &info, sizeof info));
  ASSERT_GT(frame.trace_count, 2U);
  EXPECT_EQ(frame.trace[frame.trace_count - 1].what, WITS_TRACE_RETURNED);
  const std::uint32_t* leaves = nullptr;
  std::size_t count = 0;
  ASSERT_OK(wits_running_leaves(runtime, agent, &leaves, &count));
  ASSERT_EQ(count, 1U);
  EXPECT_STREQ(info.nodes[leaves[0]].target, "walk");

  wits_text text;
  ASSERT_OK(wits_why(runtime, agent, nullptr, WITS_FORMAT_TEXT, &text));
  EXPECT_THAT(text.data, HasSubstr("walk"));
  ASSERT_OK(wits_why(runtime, agent, "flee", WITS_FORMAT_JSON, &text));
  EXPECT_THAT(text.data, HasSubstr(R"("text":"afraid","value":"false")"));
  EXPECT_EQ(wits_why(runtime, agent, "fele", WITS_FORMAT_TEXT, &text), WITS_ERROR_DIAGNOSTICS);
  ASSERT_OK(wits_mind_json(runtime, agent, &text));
  EXPECT_THAT(text.data, HasSubstr(R"("is":"running")"));
  ASSERT_OK(wits_plan_failures_json(runtime, &text));
  EXPECT_STREQ(text.data, "[]");
}

TEST_F(CApi, AProfileCountsTicks) {
  start("behaviors: {main: {check: tick >= 0}}");
  ASSERT_OK(wits_start_profile(runtime, 1, 100));
  step(3);
  const wits_node_profile* nodes = nullptr;
  std::size_t count = 0;
  ASSERT_OK(wits_profile_nodes(runtime, brain, &nodes, &count));
  ASSERT_GE(count, 1U);
  EXPECT_EQ(nodes[count - 1].succeeded, 3U);
  wits_text text;
  ASSERT_OK(wits_profile_json(runtime, &text));
  EXPECT_THAT(text.data, HasSubstr(R"("steps":3)"));
  ASSERT_OK(wits_profile_trace_json(runtime, &text));
  EXPECT_THAT(text.data, HasSubstr(R"("cat":"step")"));
  EXPECT_OK(wits_stop_profile(runtime));
  ASSERT_OK(wits_profile_nodes(runtime, brain, &nodes, &count));
  EXPECT_EQ(count, 0U);
}

TEST_F(CApi, StudioReloadsAnEditOnDiskAcrossThreads) {
  const Folder folder;
  const std::string root = folder.path();
  log = {folder.write("a.brain.yaml", "wits: 1\nactions: [walk]\nbehaviors: {main: walk}\n")};
  ASSERT_OK(wits_load_brain(&wits, log[0].c_str(), actions, &brain));
  start(brain);
  wits_studio_desc desc;
  ASSERT_OK(wits_default_studio_desc(&desc, sizeof desc));
  desc.port = 0;
  desc.folder = root.c_str();
  desc.user = this;
  desc.reload = [](void* user, wits_read_fn read, void* read_user) {
    CApi& game = of(user);
    EXPECT_EQ(wits_destroy_runtime(game.runtime), WITS_ERROR_IN_CALLBACK);
    EXPECT_EQ(wits_step(game.runtime, 1), WITS_ERROR_IN_CALLBACK);
    EXPECT_EQ(wits_close(&game.wits), WITS_ERROR_IN_CALLBACK);
    wits_brain_desc edited = game.brain_desc();
    edited.path = game.log[0].c_str();
    edited.read = read;
    edited.user = read_user;
    const wits_brain earlier = std::exchange(game.brain, game.make(edited));
    return wits_reload(game.runtime, &earlier, &game.brain, 1);
  };
  wits_text address;
  ASSERT_OK(wits_attach_studio(runtime, &desc, &address));
  EXPECT_THAT(address.data, testing::StartsWith("http://127.0.0.1:"));
  EXPECT_EQ(wits_attach_studio(runtime, &desc, &address), WITS_ERROR_DIAGNOSTICS);
  EXPECT_THAT(step(), ElementsAre("walk"));

  folder.write("a.brain.yaml", "wits: 1\nactions: [ride]\nbehaviors: {main: ride}\n");
  Lines seen;
  for (int tries = 0; seen.empty() && tries < 6000; ++tries) {
    usleep(10'000);
    seen = step();
  }
  EXPECT_THAT(seen, ElementsAre("stop walk", "ride"));
  bool changed = true;
  EXPECT_OK(wits_brain_changed(brain, &changed));
  EXPECT_FALSE(changed);
  EXPECT_OK(wits_detach_studio(runtime));
  EXPECT_OK(wits_attach_studio(runtime, &desc, &address));
}

}  // namespace
}  // namespace wits::test
