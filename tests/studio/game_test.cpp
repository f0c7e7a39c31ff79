// Studio in a game of its own.

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "core/text.hpp"
#include "server/http/client.hpp"
#include "support/folder.hpp"
#include "wits/load.hpp"
#include "wits/recording.hpp"
#include "wits/save.hpp"
#include "wits/studio.hpp"

namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view counter = R"(wits: 1
name: counter
blackboard: {count: 0}
behaviors: {main: {sequence: [{set: count += 1}, hum]}}
)";

struct Game {
  Game() {
    actions.add("hum", [](wits::Context& agent) {
      return agent.starting() ? agent.sleep_seconds(0.05) : wits::Status::success;
    });
    brain = *wits::load_brain(path, actions);
    for (int i = 0; i < 5; ++i) last = runtime.spawn(*brain);
  }

  wits::Result<wits::Studio> attach() {
    wits::StudioOptions options{.name = "My game", .folder = folder.path()};
    options.reload = [this](const wits::ReadFile& read) {
      const auto edited = wits::load_brain(path, actions, read);
      if (!edited) return edited.diagnostics();
      wits::Diagnostics problems = wits::reload(runtime, *brain, *edited);
      if (problems.ok()) brain = *edited;
      return problems;
    };
    options.port = 0;
    return wits::Studio::attach(runtime, options);
  }

  void step(int steps) {
    for (; steps > 0; --steps) runtime.step(0.02);
  }

  /// Steps for as long as the client runs, on another thread.
  void play_during(const std::function<void()>& client) {
    std::atomic<bool> done = false;
    const std::jthread thread([&] {
      client();
      done = true;
    });
    for (; !done; std::this_thread::sleep_for(std::chrono::milliseconds(1))) step(1);
  }

  wits::test::Folder folder;
  std::string path = folder.write("counter.brain.yaml", counter);
  wits::Actions actions;
  std::optional<wits::Brain> brain;
  wits::Runtime runtime{wits::RuntimeOptions{.threads = 2}};
  wits::Agent last;
};

/// The body of the answer; it is a POST if it has a body itself.
std::string ask(const std::string& address, std::string_view route, const std::string& body = {}) {
  const std::string origin = address.substr(0, address.find("/#"));
  const auto reply =
      wits::http::Client(*wits::http::HostList::parse({origin.substr(7)}))
          .send({body.empty() ? "GET" : "POST",
                 wits::join(origin, "/api/", route),
                 {{"Authorization", "Bearer " + address.substr(address.find('=') + 1)}},
                 body,
                 120});
  return reply ? reply->body : to_string(reply.diagnostics());
}

TEST(StudioThreads, OneCallShowsAGameThatIsNotSteppingJustNow) {
  Game game;
  wits::Runtime& runtime = game.runtime;
  const auto studio = wits::Studio::attach(runtime, {.name = "My game", .port = 0});
  ASSERT_TRUE(studio);
  const std::string address = studio->address();
  EXPECT_THAT(ask(address, "state"), HasSubstr(R"("source":"game")"));
  EXPECT_THAT(ask(address, "scene"), HasSubstr(R"("actions":[{"name":"hum")"));
  EXPECT_EQ(ask(address, "frame").size(), 12U + 5 * 20);
  EXPECT_THAT(ask(address, "files"), HasSubstr("lacks the capability"));
  EXPECT_FALSE(wits::Studio::attach(runtime, {.port = 0}));
}

TEST(StudioThreads, PausingAndAskingChangeNoResult) {
  Game game;
  const auto studio = game.attach();
  game.play_during([address = studio->address()] {
    const std::string stopped = ask(address, "control", R"({"step": 20, "profile": true,
        "breakpoints": [{"brain": "counter", "node": 1, "agent": 3}]})");
    EXPECT_THAT(stopped, HasSubstr(R"("stop":{"breakpoint":0,"agent":3})"));
    EXPECT_THAT(ask(address, "why?agent=3"), HasSubstr("hum"));
    EXPECT_THAT(ask(address, "profile"), HasSubstr(R"("brain":"counter")"));
    EXPECT_EQ(ask(address, "state"), stopped);
    ask(address, "control", R"({"paused": false, "breakpoints": []})");
    EXPECT_THAT(ask(address, "agent?agent=3"), HasSubstr(R"("file":"counter.brain.yaml")"));
    EXPECT_THAT(ask(address, "history?agent=3"), HasSubstr(R"({"action":"hum","from":1,)"));
  });
  Game plain;
  plain.step(static_cast<int>(game.runtime.tick()));
  EXPECT_EQ(game.runtime.state_hash(), plain.runtime.state_hash());
}

TEST(StudioThreads, ADraftReloadsTheGamesBrain) {
  Game game;
  const auto studio = game.attach();
  game.play_during([address = studio->address()] {
    EXPECT_THAT(ask(address, "files"), HasSubstr("count += 1"));
    EXPECT_THAT(ask(address, "drafts", R"({"counter.brain.yaml": "wits: 1\nnonsense: 1"})"),
                HasSubstr(R"("applied":false)"));
    EXPECT_THAT(ask(address, "drafts", R"({"counter.brain.yaml":
        "wits: 1\nname: counter\nblackboard: {count: 0}\nbehaviors: {main: {set: count = -7}}"})"),
                HasSubstr(R"("applied":true)"));
  });
  game.step(2);
  EXPECT_EQ(game.runtime.get(game.last, game.brain->key<int>("count")), -7);
}

TEST(StudioThreads, ItSharesTheGamesRecorderAndOutlastsIt) {
  Game game;
  auto recorder = wits::Recorder::start(game.runtime, {.path = game.folder.path("game.rec")});
  game.step(10);
  const auto studio = game.attach();
  game.step(10);
  ASSERT_TRUE(recorder->finish().ok());
  EXPECT_THAT(ask(studio->address(), "values?tick=12"), HasSubstr(R"("tick":12,)"));
  EXPECT_EQ(wits::Recording::open(game.folder.path("game.rec"))->last_tick(), 20U);
  game.step(1);
  EXPECT_THAT(ask(studio->address(), "state"), HasSubstr(R"("first_tick":20,)"));
}

TEST(StudioThreads, AfterARollbackItShowsWhatHappenedLast) {
  Game game;
  const auto studio = game.attach();
  const std::string address = studio->address();
  const auto settle = [&] { game.play_during([&] { ask(address, "profile"); }); };
  wits::Snapshot early;
  game.step(5);
  game.runtime.snapshot(early);
  game.runtime.set(game.last, game.brain->key<int>("count"), -1000);
  game.step(20);
  settle();
  EXPECT_EQ(ask(address, "find?where=count%3C0&tick=10"), R"({"agents":[4]})");
  EXPECT_THAT(ask(address, "history?agent=4&series=key:count"), HasSubstr("-99"));
  game.runtime.restore(early);
  game.step(20);
  settle();
  EXPECT_EQ(ask(address, "find?where=count%3C0&tick=12"), R"({"agents":[]})");
  EXPECT_THAT(ask(address, "history?agent=4&series=key:count"), Not(HasSubstr("-99")));
}

TEST(StudioThreads, DetachingTurnsAwayWhoeverWaits) {
  Game game;
  std::optional studio(*game.attach());
  const std::string address = studio->address();
  const std::jthread waiting(
      [&] { EXPECT_THAT(ask(address, "profile"), Not(HasSubstr("steps"))); });
  ask(address, "state");
  studio.reset();
  game.step(1);
  EXPECT_TRUE(wits::Recorder::start(game.runtime));
}

}  // namespace
