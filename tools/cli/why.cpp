#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "command.hpp"
#include "console.hpp"
#include "insight/json.hpp"
#include "wits/recording.hpp"

namespace wits::cli {
namespace {

struct WhyRequest {
  std::string recording;
  std::optional<std::uint64_t> agent;
  std::optional<std::uint64_t> tick;
  std::string why_not;
  bool thorough = false;
};

Exit explain_decision(const WhyRequest& request, bool json) {
  const Result<Recording> recording = Recording::open(request.recording);
  if (!recording) return conclude(recording.diagnostics(), json);
  report(recording.diagnostics());
  Question question{.agent = static_cast<std::uint32_t>(request.agent.value_or(0)),
                    .tick = request.tick.value_or(recording->last_tick()),
                    .thorough = request.thorough};
  if (!request.why_not.empty()) question.why_not = request.why_not;
  const Result<Explanation> answer = why(*recording, question);
  const Diagnostics problems = placed_in(request.recording, answer.diagnostics());
  if (!answer) return conclude(problems, json);
  report(problems);
  if (json) {
    print_json(insight::json_of(*answer));
  } else {
    fmt::print("{}", to_string(*answer));
  }
  return Exit::done;
}

}  // namespace

Command why_command() {
  const auto request = std::make_shared<WhyRequest>();
  return {
      "why",
      "Explain what a recorded agent does at a tick, or why it does not do something",
      "wits why deer.rec --agent 1030 --tick 900 --not flee",
      {{"RECORDING", "", "A file from 'wits run --record', or from a game", &request->recording},
       {"--agent", "N", "The agent's index", Count{&request->agent, 0, UINT32_MAX}, true},
       {"--tick", "T", "After this many steps (default: the last)",
        Count{&request->tick, 0, INT64_MAX}},
       {"--not", "BEHAVIOR", "A behaviour, label, action, state, expert or node number",
        &request->why_not},
       {"--thorough", "", "Replay every stretch that could matter, however long that takes",
        &request->thorough}},
      [request](bool json) { return explain_decision(*request, json); }};
}

}  // namespace wits::cli
