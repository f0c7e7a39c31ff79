// What Studio, with a browser's requests, adds to a tick on the thread that makes it.

#include <benchmark/benchmark.h>

#include <array>
#include <ctime>
#include <thread>

#include "core/text.hpp"
#include "server/http/client.hpp"
#include "server/studio/scene/shows.hpp"
#include "stage/scene/load.hpp"

namespace {

using Clock = std::chrono::steady_clock;
using wits::stage::Stage;

double microseconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
}

/// Asks as the page does: for 30 frames a second, 5 times for its panels, and once for the
/// timeline.
class Browser {
 public:
  Browser(const std::string& address, std::uint32_t agent)
      : origin_(address.substr(0, address.find("/#"))),
        token_(address.substr(address.find('=') + 1)),
        thread_([this, agent](const std::stop_token& stop) { poll(stop, agent); }) {}

  std::atomic<int> answers = 0;
  std::atomic<int> failures = 0;

 private:
  void poll(const std::stop_token& stop, std::uint32_t agent) {
    const wits::http::Client client(*wits::http::HostList::parse({origin_.substr(7)}));
    const auto get = [&](const std::string& route) {
      const auto reply = client.send(
          {"GET", origin_ + "/api/" + route, {{"Authorization", "Bearer " + token_}}, {}, 60});
      ++(reply && reply->status == 200 ? answers : failures);
    };
    for (int turn = 0; !stop.stop_requested(); ++turn) {
      const auto next = Clock::now() + std::chrono::microseconds(33'333);
      get("frame");
      if (turn % 6 == 0) {
        for (const char* route : {"state", "values", "agent"})
          get(wits::join(route, "?agent=", agent));
      }
      if (turn % 30 == 0) get(wits::join("history?agent=", agent));
      std::this_thread::sleep_until(next);
    }
  }

  std::string origin_;
  std::string token_;
  std::jthread thread_;
};

wits::Result<Stage> open_scene(const std::string& example, std::int64_t agents) {
  auto scene = wits::stage::load_scene(WITS_SOURCE_DIR "/examples/" + example,
                                       {static_cast<std::uint32_t>(agents)});
  return scene ? Stage::open(*std::move(scene)) : scene.diagnostics();
}

/// Two equal stages each tick 60 times a second, in turn, and Studio is attached to the second.
void attach_studio(benchmark::State& state, const std::string& example) {
  std::array stages{open_scene(example, state.range(0)), open_scene(example, state.range(0))};
  if (!stages[0]) return state.SkipWithError(to_string(stages[0].diagnostics()).c_str());
  const auto show = wits::studio::SceneShow::open(*stages[1], {.port = 0});
  if (!show) return state.SkipWithError(to_string(show.diagnostics()).c_str());
  const auto& bodies = stages[1]->state().bodies;
  const auto selected = std::ranges::find_if(bodies, [&](const wits::stage::Body& body) {
    return body.agent && body.archetype == stages[1]->scene().main;
  });
  const Browser browser((*show)->address(), selected->agent.index);

  const auto elsewhere = [] {
    return microseconds_on(CLOCK_PROCESS_CPUTIME_ID) - microseconds_on(CLOCK_THREAD_CPUTIME_ID);
  };
  const double elsewhere_before = elsewhere();
  std::array<double, 2> spent{};
  for ([[maybe_unused]] const auto run : state) {
    for (std::size_t side = 0; side < stages.size(); ++side) {
      const auto next = Clock::now() + std::chrono::microseconds(8333);
      const double began = microseconds_on(CLOCK_THREAD_CPUTIME_ID);
      if (side == 1) (*show)->attend();
      stages[side]->tick();
      spent[side] += microseconds_on(CLOCK_THREAD_CPUTIME_ID) - began;
      std::this_thread::sleep_until(next);
    }
  }
  const auto ticks = static_cast<double>(state.iterations());
  state.counters["plain_tick_us"] = spent[0] / ticks;
  state.counters["attached_tick_us"] = spent[1] / ticks;
  state.counters["added_percent"] = 100 * (spent[1] / spent[0] - 1);
  state.counters["other_threads_us"] = (elsewhere() - elsewhere_before) / ticks;
  state.counters["answers"] = browser.answers.load();
  state.SetItemsProcessed(state.iterations() * state.range(0));
  if (browser.failures != 0 || stages[0]->state_hash() != stages[1]->state_hash())
    state.SkipWithError("a request failed, or Studio changed the run");
}

BENCHMARK_CAPTURE(attach_studio, deer, "deer")->Name("studio/deer")->Arg(10'000)->Iterations(900);
BENCHMARK_CAPTURE(attach_studio, mall, "mall")->Name("studio/mall")->Arg(10'000)->Iterations(600);

}  // namespace
