// What recording adds to a step, and what saving and loading take, on the example scenes.

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <filesystem>

#include "stage/keep/recorded_scene.hpp"
#include "stage/scene/load.hpp"
#include "wits/save.hpp"

namespace {

using wits::stage::Stage;

wits::Result<Stage> open_example(const std::string& example, std::int64_t agents) {
  auto scene = wits::stage::load_scene(WITS_SOURCE_DIR "/examples/" + example,
                                       {static_cast<std::uint32_t>(agents)});
  return scene ? Stage::open(*std::move(scene)) : scene.diagnostics();
}

/// Two equal stages take turns, a simulated second each, and one of them is recorded to a file.
/// It counts Wits's share of a tick by the wall clock, keyframes and any waiting included.
void record_scene(benchmark::State& state, const std::string& example) {
  std::array stages{open_example(example, state.range(0)), open_example(example, state.range(0))};
  if (!stages[0]) return state.SkipWithError(to_string(stages[0].diagnostics()).c_str());
  const std::string path =
      std::filesystem::temp_directory_path() / ("wits-bench-" + std::to_string(getpid()) + ".rec");
  wits::Result<wits::Recorder> recorder = record(*stages[1], {}, {.path = path});
  if (!recorder) return state.SkipWithError(to_string(recorder.diagnostics()).c_str());
  std::array<std::chrono::duration<double, std::micro>, 2> spent{};
  for ([[maybe_unused]] const auto run : state) {
    for (std::size_t side = 0; side < stages.size(); ++side) {
      for (std::uint32_t tick = 0; tick < wits::stage::ticks_a_second; ++tick)
        spent[side] += stages[side]->tick().wits;
    }
  }
  const bool written = recorder->finish().ok();
  const auto steps = static_cast<double>(stages[0]->state().tick);
  state.counters["plain_step_us"] = spent[0].count() / steps;
  state.counters["recorded_step_us"] = spent[1].count() / steps;
  state.counters["added_percent"] = 100 * (spent[1] / spent[0] - 1);
  state.counters["bytes_per_agent_tick"] = static_cast<double>(std::filesystem::file_size(path)) /
                                           steps / static_cast<double>(state.range(0));
  state.SetItemsProcessed(static_cast<std::int64_t>(steps) * state.range(0));
  std::filesystem::remove(path);
  if (!written || stages[0]->state_hash() != stages[1]->state_hash())
    state.SkipWithError("recording failed, or changed the run");
}

template <bool loads>
void keep_deer(benchmark::State& state) {
  wits::Result<Stage> stage = open_example("deer", state.range(0));
  if (!stage) return state.SkipWithError(to_string(stage.diagnostics()).c_str());
  for (int tick = 0; tick < 300; ++tick) stage->tick();
  const std::string save = *wits::save_runtime(stage->runtime());
  std::vector<wits::Brain> brains = stage->scene().brains();
  brains.push_back(*stage->scene().globals);
  for ([[maybe_unused]] const auto run : state) {
    const bool done = loads ? static_cast<bool>(load_runtime(stage->runtime(), save, brains))
                            : static_cast<bool>(save_runtime(stage->runtime()));
    if (!done) state.SkipWithError("it failed");
  }
  state.counters["bytes_per_agent"] =
      static_cast<double>(save.size()) / static_cast<double>(state.range(0));
  state.SetItemsProcessed(state.iterations());
}

BENCHMARK_CAPTURE(record_scene, deer, "deer")
    ->Name("history/record/deer")
    ->Arg(1000)
    ->Arg(10'000)
    ->Iterations(30);
BENCHMARK_CAPTURE(record_scene, mall, "mall")
    ->Name("history/record/mall")
    ->Arg(10'000)
    ->Iterations(15);
BENCHMARK_CAPTURE(record_scene, town, "town")
    ->Name("history/record/town")
    ->Arg(10'000)
    ->Iterations(30);
BENCHMARK(keep_deer<false>)->Name("history/save")->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK(keep_deer<true>)->Name("history/load")->Arg(10'000)->Unit(benchmark::kMillisecond);

}  // namespace
