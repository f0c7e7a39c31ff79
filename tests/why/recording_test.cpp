#include "wits/recording.hpp"
#include "why/subject.hpp"

namespace wits::test {
namespace {

const std::string hermit = R"(
blackboard: {fear: 0.0, faith: 0}
global: {storm: false}
behaviors:
  main:
    priority:
      - {if: fear > 0.5 || global.storm, name: hide, wait: 2s}
      - utility:
          - {name: pray, hold: 1, commit: true, weight: faith}
          - {name: nap, wait: 3s, weight: 0.5})";

/// Among 2,500 agents, so that only a few hundred ticks are replayed on the off chance.
Recording record_hermit(Subject& subject, const std::function<void(int)>& before_tick) {
  const Brain stone = subject.brain_of("name: stone");
  for (int i = 0; i < 2500; ++i) subject.runtime.spawn(stone);
  Result<Recorder> recorder =
      Recorder::start(subject.runtime, {.keep_seconds = 1e9, .keyframe_steps = 200});
  for (int tick = 1; tick <= 1600; ++tick) {
    before_tick(tick);
    subject.step();
  }
  return *recorder->recording();
}

TEST(WhyOfRecording, FindsDecisionsAndWritesBeforeEarlierKeyframes) {
  Subject subject(hermit);
  const Recording recording = record_hermit(subject, [&](int tick) {
    if (tick == 7) subject.set("faith", 2);
    // These change, and change back, between two keyframes.
    if (tick == 410 || tick == 420) subject.set("fear", tick == 410 ? 1.0F : 0.0F);
    if (tick == 230 || tick == 240) subject.set("global.storm", tick == 230);
  });
  const std::string told = Subject::told(why(recording, {.agent = 0, .tick = 1600}));
  EXPECT_THAT(told, says("fear = 0, set at tick 419 by the host",
                         "global.storm = false, set at tick 239 by the host",
                         "faith = 2, set at tick 6 by the host", "chose 'pray' with 2",
                         "hold, since tick 420"));
  EXPECT_THAT(told, testing::StartsWith(subject.why()));
  EXPECT_THAT(Subject::told(why(recording, {.agent = 0, .tick = 411, .why_not = "pray"})),
              says("'hide' outranks it, since tick 410", "fear = 1, set at tick 409 by the host"));
  EXPECT_EQ(mind_of(recording, 0, 411)->nodes.at(1).is, NodeState::Is::running);

  EXPECT_THAT(Subject::told(why(recording, {.agent = 0, .tick = 0})), says("first tick"));
  EXPECT_THAT(Subject::told(why(recording, {.agent = 0, .tick = 1601})), says("from 0 to 1600"));
  EXPECT_THAT(Subject::told(why(recording, {.agent = 5, .tick = 9})),
              says("there is no agent 5 at tick 9", "brain: 0; stone: 1024 to 3523"));
  EXPECT_THAT(Subject::told(why(recording, {.agent = 0, .tick = 9, .why_not = "prey"})),
              says("did you mean 'pray'?"));
}

TEST(WhyOfRecording, OwnsUpToWhatItPassedOverUnlessThorough) {
  Subject subject(hermit, false);
  subject.set("faith", 2);
  watch(subject.runtime, subject.agent);
  const Recording recording = record_hermit(subject, [&](int tick) {
    subject.set("fear", tick % 2 == 0 ? 0.1F : 0.2F);  // It wakes, and goes on praying.
  });
  EXPECT_THAT(Subject::told(why(recording, {.agent = 0, .tick = 1600})),
              says("hold, since tick 1 ", "were compared only at keyframes"));
  EXPECT_EQ(Subject::told(why(recording, {.agent = 0, .tick = 1600, .thorough = true})),
            subject.why());
}

}  // namespace
}  // namespace wits::test
