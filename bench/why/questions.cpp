// Questions about a ten-minute recording of the deer example with 1,000 deer, and what watching and
// profiling add to a step.

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <filesystem>

#include "stage/play/stage.hpp"
#include "stage/scene/load.hpp"
#include "wits/profile.hpp"
#include "wits/recording.hpp"
#include "wits/why.hpp"

namespace why_bench {
namespace {

using namespace wits;

constexpr std::uint32_t herd = 1000;
constexpr std::uint64_t ten_minutes = 36'000;

Result<stage::Stage> open_herd() {
  Result<stage::Scene> scene =
      stage::load_scene(WITS_SOURCE_DIR "/examples/deer", {.agents = herd});
  return scene ? stage::Stage::open(*std::move(scene)) : scene.diagnostics();
}

/// Those of the first deer that still live.
std::vector<Agent> first_deer(const Runtime& runtime) {
  std::vector<Agent> deer;
  for (Agent agent{0, 1}; agent.index < 16 * herd; ++agent.index) {
    if (const auto brain = runtime.brain(agent); brain && brain->name() == "deer")
      deer.push_back(agent);
  }
  return deer;
}

struct RecordedHerd {
  RecordedHerd() {
    Result<stage::Stage> stage = open_herd();
    Result<Recorder> recorder =
        stage ? Recorder::start(stage->runtime(), {.path = path}) : stage.diagnostics();
    if (!recorder) return;
    for (std::uint64_t tick = 0; tick < ten_minutes; ++tick) stage->tick();
    if (recorder->finish().ok()) survivors = first_deer(stage->runtime());
  }
  RecordedHerd(const RecordedHerd&) = delete;
  ~RecordedHerd() {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
  }

  std::string path = (std::filesystem::temp_directory_path() /
                      ("wits-bench-why-" + std::to_string(getpid()) + ".rec"))
                         .string();
  std::vector<Agent> survivors;
};

/// Each iteration opens the file and asks about another deer at another tick.
void ask(benchmark::State& state, const char* why_not) {
  static const RecordedHerd recorded;
  if (recorded.survivors.empty()) return state.SkipWithError("the herd could not be recorded");
  std::uint64_t asked = 0;
  std::size_t reasons = 0;
  double longest = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const std::clock_t began = std::clock();
    const Result<Recording> recording = Recording::open(recorded.path);
    Question question{.agent = recorded.survivors[asked * 37 % recorded.survivors.size()].index,
                      .tick = ten_minutes - asked * 7919 % ten_minutes};
    if (why_not != nullptr) question.why_not = why_not;
    const Result<Explanation> answer =
        recording ? why(*recording, question) : recording.diagnostics();
    if (!answer || !answer.diagnostics().empty())
      return state.SkipWithError(to_string(answer.diagnostics()).c_str());
    reasons += answer->reasons.size();
    longest = std::max(longest, 1e3 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC);
    ++asked;
  }
  state.SetItemsProcessed(state.iterations());
  state.counters["longest_ms"] = longest;
  state.SetLabel(std::to_string(reasons) + " reasons");
}

enum class Looking : std::uint8_t { nobody, watching_one, profiling_a_sample, profiling_all };

/// Wits's share of the same 3,000 ticks.
void step(benchmark::State& state, Looking looking) {
  Result<stage::Stage> stage = open_herd();
  if (!stage) return state.SkipWithError(to_string(stage.diagnostics()).c_str());
  stage->tick();
  Runtime& runtime = stage->runtime();
  if (looking == Looking::watching_one) watch(runtime, first_deer(runtime).front());
  if (looking >= Looking::profiling_a_sample)
    start_profile(runtime, {.sample = looking == Looking::profiling_all ? 1U : 100U});
  for ([[maybe_unused]] auto iteration : state)
    state.SetIterationTime(std::chrono::duration<double>(stage->tick().wits).count());
  state.SetItemsProcessed(state.iterations() * herd);
  state.SetLabel(std::to_string(stage->state_hash()));
}

void as_questions(benchmark::internal::Benchmark* entry) {
  entry->Iterations(40)->Unit(benchmark::kMillisecond);
}
void as_steps(benchmark::internal::Benchmark* entry) { entry->Iterations(3000)->UseManualTime(); }

BENCHMARK_CAPTURE(ask, why, nullptr)->Name("why/recording")->Apply(as_questions);
BENCHMARK_CAPTURE(ask, why_not, "flee")->Name("why/recording_not")->Apply(as_questions);
BENCHMARK_CAPTURE(step, off, Looking::nobody)->Name("why/step/off")->Apply(as_steps);
BENCHMARK_CAPTURE(step, one, Looking::watching_one)->Name("why/step/watching_one")->Apply(as_steps);
BENCHMARK_CAPTURE(step, some, Looking::profiling_a_sample)
    ->Name("why/step/profiling_a_sample")
    ->Apply(as_steps);
BENCHMARK_CAPTURE(step, all, Looking::profiling_all)
    ->Name("why/step/profiling_all")
    ->Apply(as_steps);

}  // namespace
}  // namespace why_bench
