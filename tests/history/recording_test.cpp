#include "wits/recording.hpp"

#include "history/game.hpp"
#include "recording/replay/kinds.hpp"
#include "runtime/save/description.hpp"
#include "support/folder.hpp"
#include "wits/plans.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;

const std::string counting = R"(
blackboard: {count: 0, pace: 1, idle: 0}
behaviors:
  main: {sequence: [{set: count += pace}, {wait: 2s}]}
)";

Replay replay_of(const Recording& recording, std::uint32_t threads = 1) {
  Result<Replay> replay = Replay::start(recording, threads);
  if (!replay) throw std::runtime_error(to_string(replay.diagnostics()));
  return *std::move(replay);
}

/// Plays to the end, and tells of any difference or problem.
std::string play_out(Replay& replay) {
  while (replay.step()) {
  }
  const std::optional<Difference>& found = replay.difference();
  return to_string(replay.diagnostics()) +
         (found ? join(found->tick, " ", found->agent.index, " ", found->key, ": ", found->message)
                : "");
}

TEST(Recording, ReplaysAllThatTheHostsCodeDidOnAnyThreads) {
  std::atomic<int> outside = 0;  // What only the game knows, and differs from run to run.
  Game game({.threads = 2, .line_of_sight = [&](Vec3, Vec3) { return ++outside % 3 != 0; }});
  const Brain kitten = game.brain("blackboard: {age: 0}\nevents: [mew]", "kitten");
  game.actions.function("luck", [&](Context& agent) { return ++outside % 7 + agent.random(); });
  game.actions.function("twice", [](int number) { return 2 * number; });
  game.actions.add("breed", [&](Context& agent, Key<> diary) {
    agent.set(diary, Value(std::to_string(++outside)));
    if (outside % 200 == 0)
      agent.spawn(kitten, std::array{Setting{kitten.key("age"), outside % 9}});
    if (outside % 300 == 0) agent.broadcast(Symbol("mew"));
  });
  add_reasoner(game.actions, "whim", [&](Context&, Plan& plan) {
    plan.add("walk", {++outside % 5});
    return outside % 2 == 0 ? Status::success : Status::running;
  });
  const Brain cat = game.brain(R"(
blackboard: {diary: "", sum: 0.0, pace: 1}
senses: {eyes: {vision: {of: cat, range: 1.5, every: 4}}}
behaviors:
  main:
    selector:
      - {if: twice(pace) > 4, reason: {reasoner: whim, actions: [walk]}}
      - sequence: [{set: sum += luck() + eyes.count}, {breed: diary}, {wait: 3s}]
)");
  Recorder recorder = *Recorder::start(game.runtime, {.keyframe_steps = 5});
  std::vector<Agent> cats(1100);
  for (Agent& one : cats) one = game.runtime.spawn(cat);
  for (int step = 0; step < 12; ++step) {
    for (const Agent one : cats)
      game.runtime.place(one, {static_cast<float>(one.index), 0, 0.1F * static_cast<float>(step)});
    game.runtime.set(cats[step], cat.key<int>("pace"), 3);
    game.runtime.despawn(cats[500 + step]);
    game.step();
  }
  for (const std::uint32_t threads : {1, 3}) {
    Replay replay = replay_of(*recorder.recording(), threads);
    EXPECT_EQ(play_out(replay), "");
    EXPECT_EQ(replay.runtime().state_hash(), game.runtime.state_hash());
  }
}

TEST(Recording, RealTimeJobsArriveWhenTheyDid) {
  Game game({.jobs = {.seconds_per_step = 2e-5}});
  const Brain brain = game.brain(planning_brain);
  Recorder recorder = *Recorder::start(game.runtime, {.keep_seconds = 1e6, .keyframe_steps = 7});
  for (int step = 0; step < 60; ++step) {
    if (step % 5 == 0) game.runtime.spawn(brain);
    game.step();
  }
  ASSERT_GT(game.runtime.job_counters().cache_hits, 0);
  Replay replay = replay_of(*recorder.recording());
  for (const std::uint64_t from : {0, 30}) {
    ASSERT_TRUE(replay.seek(from).ok());
    EXPECT_EQ(play_out(replay), "");
    EXPECT_EQ(replay.runtime().state_hash(), game.runtime.state_hash());
  }
}

class CountingRun : public testing::Test {
 protected:
  /// Gives the hash at each tick.
  std::vector<std::uint64_t> run(int steps) {
    std::vector<std::uint64_t> hashes{game.runtime.state_hash()};
    for (int step = 0; step < steps; ++step) {
      game.step();
      game.runtime.set(cats[0], brain.key<int>("pace"), step);
      hashes.push_back(game.runtime.state_hash());
    }
    return hashes;
  }

  Game game;
  Brain brain = game.brain(counting);
  std::array<Agent, 2> cats{game.runtime.spawn(brain), game.runtime.spawn(brain)};
  Folder folder;
};

TEST_F(CountingRun, AReplaySeeksBackAndAhead) {
  Runtime& runtime = game.runtime;
  const std::string path = folder.path("run.rec");
  Result<Recorder> recorder = Recorder::start(runtime, {.path = path, .keyframe_steps = 10});
  const std::vector<std::uint64_t> hashes = run(35);
  EXPECT_FALSE(Recorder::start(runtime));
  EXPECT_EQ(to_string(recorder->finish()), "");

  const Result<Recording> recording = Recording::open(path);
  Result<Replay> replay = Replay::start(*recording);
  EXPECT_EQ(to_string(recording.diagnostics()), "");
  EXPECT_THAT(recording->keyframes(), testing::ElementsAre(0, 10, 20, 30, 35));
  for (const std::uint64_t tick : {17, 19, 3, 35, 0, 20, 34}) {
    EXPECT_EQ(to_string(replay->seek(tick)), "");
    EXPECT_EQ(replay->runtime().state_hash(), hashes[tick]) << tick;
  }
  EXPECT_THAT(to_string(replay->seek(36)),
              HasSubstr("does not have tick 36; it goes from 0 to 35"));
}

TEST_F(CountingRun, ARingKeepsTheLastSeconds) {
  Recorder recorder = *Recorder::start(game.runtime, {.keep_seconds = 25, .keyframe_steps = 10});
  run(95);
  ASSERT_TRUE(recorder.recording()->write(folder.path("bug.rec")).ok());
  const Recording recording = *Recording::open(folder.path("bug.rec"));
  EXPECT_EQ(recording.first_tick(), 70);
  Replay replay = replay_of(recording);
  EXPECT_EQ(play_out(replay), "");
  EXPECT_EQ(replay.runtime().state_hash(), game.runtime.state_hash());
}

TEST_F(CountingRun, ADifferenceIsNamedByStepAgentAndKey) {
  Recorder recorder = *Recorder::start(game.runtime, {.keyframe_steps = 10});
  run(20);
  const auto spoil = [&](const char* key) {
    Replay replay = replay_of(*recorder.recording());
    replay.seek(4);
    replay.runtime().set(cats[1], replay.runtime().brain(cats[1])->key<int>(key), 5);
    return play_out(replay);
  };
  EXPECT_EQ(spoil("pace"), "6 1 count: it is '7', but was '3' in the recording");
  EXPECT_EQ(spoil("idle"), "9 1 idle: it is '5', but was '0' in the recording");
}

TEST_F(CountingRun, RollbacksLoadsAndReloadsAreReplayed) {
  Recorder recorder = *Recorder::start(game.runtime, {.keep_seconds = 1e6});
  Snapshot snapshot;
  run(3);
  game.runtime.snapshot(snapshot);
  run(9);
  game.runtime.restore(snapshot);
  const std::uint64_t second_time = run(4)[2];
  reload(game.runtime, brain, game.brain("global: {more: 1}" + counting));
  game.runtime.spawn(brain);
  run(5);
  Replay replay = replay_of(*recorder.recording());
  EXPECT_EQ(play_out(replay), "");
  EXPECT_EQ(replay.runtime().state_hash(), game.runtime.state_hash());
  replay.seek(5);
  EXPECT_EQ(replay.runtime().state_hash(), second_time);
  EXPECT_EQ(to_string(replay.seek(12)), "");
}

TEST_F(CountingRun, AFileThatIsCutOffOpensUpToItsLastWholeStep) {
  Recorder recorder =
      *Recorder::start(game.runtime, {.path = folder.path("a"), .keyframe_steps = 10});
  const std::vector<std::uint64_t> hashes = run(15);
  recorder.finish();
  const std::string bytes = folder.read("a");
  std::set<std::uint64_t> ends;
  for (std::size_t size = 0; size < bytes.size(); size += 3) {
    const Result<Recording> recording = Recording::from_bytes(bytes.substr(0, size));
    if (!recording) {
      ASSERT_TRUE(ends.empty());
      ASSERT_THAT(to_string(recording.diagnostics()), HasSubstr("cut short"));
    } else if (ends.insert(recording->last_tick()).second) {
      Replay replay = replay_of(*recording);
      EXPECT_EQ(play_out(replay), "");
      EXPECT_EQ(replay.runtime().state_hash(), hashes.at(recording->last_tick()));
    }
  }
  EXPECT_EQ(ends.size(), hashes.size());
}

TEST_F(CountingRun, AFlippedBitIsFound) {
  Recorder recorder =
      *Recorder::start(game.runtime, {.path = folder.path("a"), .keyframe_steps = 4});
  run(6);
  recorder.finish();
  const std::string bytes = folder.read("a");
  for (std::size_t at = 0; at < bytes.size(); at += 11) {
    std::string flipped = bytes;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    const Result<Recording> recording = Recording::from_bytes(flipped);
    Result<Replay> replay = recording ? Replay::start(*recording) : recording.diagnostics();
    ASSERT_THAT(replay ? play_out(*replay) : to_string(replay.diagnostics()),
                HasSubstr("is damaged"))
        << at;
  }
}

TEST(Recording, KnowsEveryKindOfNodeInTheManual) {
  const std::function<void(const Node&)> check = [&](const Node& node) {
    EXPECT_EQ(detail::find_described_kind(detail::described_name(*node.kind)), node.kind)
        << node.kind->name;
    for (const Node& child : node.children) check(child);
  };
  std::size_t behaviors = 0;
  for (const Example& example : manual_examples()) {
    if (example.word == "scene" || example.word == "scenario") continue;
    Files files = files_of_page(example.page);
    files["example.yaml"] = example.text;
    BrainBuilder builder;
    read_brain("example.yaml", builder, reader_of(files));
    for (const Node& faculty : builder.faculties) check(faculty);
    for (const BehaviorDeclaration& behavior : builder.behaviors) check(behavior.body);
    behaviors += builder.behaviors.size();
  }
  EXPECT_GT(behaviors, 10);
}

}  // namespace
}  // namespace wits::test
