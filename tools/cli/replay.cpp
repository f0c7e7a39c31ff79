#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "command.hpp"
#include "console.hpp"
#include "stage/play/stage.hpp"
#include "wits/recording.hpp"

namespace wits::cli {
namespace {

struct ReplayRequest {
  std::string recording;
  std::optional<std::uint64_t> threads;
};

Json difference_json(const Difference& difference) {
  return {{"tick", difference.tick},
          {"agent", difference.agent ? Json(difference.agent.index) : Json()},
          {"key", difference.key.empty() ? Json() : Json(difference.key)},
          {"message", difference.message}};
}

void print_difference(const Difference& difference) {
  fmt::print("It first differs in the step after tick {}", difference.tick);
  if (difference.agent) fmt::print(", for agent {}", difference.agent.index);
  if (!difference.key.empty()) fmt::print(", in the key '{}'", difference.key);
  fmt::print(": {}\n", difference.message);
}

Exit replay_recording(const ReplayRequest& request, bool json) {
  const Result<Recording> recording = Recording::open(request.recording);
  Result<Replay> replay =
      recording ? Replay::start(*recording, static_cast<std::uint32_t>(request.threads.value_or(1)))
                : recording.diagnostics();
  if (!replay) return conclude(replay.diagnostics(), json);
  report(recording.diagnostics());
  const Runtime& runtime = replay->runtime();
  std::uint64_t steps = 0;
  for (Progress progress("Tick"); replay->step(); ++steps)
    progress.update(runtime.tick(), recording->last_tick());
  if (!replay->diagnostics().ok()) return conclude(replay->diagnostics(), json);

  // A scene's hash covers its stage too, which the recording holds only at its keyframes.
  const bool is_at_keyframe = recording->keyframes().back() == runtime.tick();
  const std::string hash = fmt::format(
      "{:016x}",
      stage::Stage::state_hash(runtime, is_at_keyframe ? replay->host_data() : std::string()));
  const std::optional<Difference>& difference = replay->difference();
  if (json) {
    print_json({{"ticks", runtime.tick()},
                {"state_hash", hash},
                {"first_difference", difference ? Json(difference->tick) : Json()},
                {"first_tick", recording->first_tick()},
                {"difference", difference ? difference_json(*difference) : Json()}});
  } else {
    fmt::print("Replayed {}, from tick {} to {}; state hash {}\n", counted(steps, "step"),
               recording->first_tick(), runtime.tick(), hash);
    difference ? print_difference(*difference)
               : fmt::print("Every step went as it was recorded.\n");
  }
  return difference ? Exit::no : Exit::done;
}

}  // namespace

Command replay_command() {
  const auto request = std::make_shared<ReplayRequest>();
  return {
      "replay",
      "Run a recording again, and compare every step",
      "wits replay deer.rec",
      {{"RECORDING", "", "A file from 'wits run --record', or from a game", &request->recording},
       {"--threads", "T", "Threads that share a step (default 1); results are the same",
        Count{&request->threads, 1, 256}}},
      [request](bool json) { return replay_recording(*request, json); }};
}

}  // namespace wits::cli
