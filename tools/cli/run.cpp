#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <thread>

#include "check.hpp"
#include "insight/json.hpp"
#include "profile_report.hpp"
#include "run_report.hpp"
#include "server/outside/transport.hpp"
#include "showing.hpp"
#include "stage/picture/picture.hpp"
#include "stage/scene/load.hpp"
#include "studio.hpp"

namespace wits::cli {
namespace {

/// The seconds that a step may think for in real-time mode.
constexpr double real_time_thinking = 0.0005;

struct RunRequest {
  ShowingRequest showing;
  StudioRequest studio;
  std::optional<std::uint64_t> agents;
  std::optional<std::uint64_t> ticks;
  std::optional<std::uint64_t> threads;
  std::string picture;
  std::vector<std::string> allowed_hosts;
  bool real_time = false;
  SolverOptions solver;
  bool profile = false;
  std::optional<std::uint64_t> profile_sample;
  std::string profile_trace;
};

/// Finds out before a long run what would keep its picture from being written.
Diagnostics check_picture_path(const std::string& path) {
  Diagnostics problems;
  std::error_code ignored;
  if (path.empty()) return problems;
  if (!has_suffix(path, ".svg")) {
    problems.error(in_file(path), "a picture is an SVG file", "end its name in .svg");
  } else if (!std::filesystem::is_directory(std::filesystem::absolute(path, ignored).parent_path(),
                                            ignored)) {
    problems.error(in_file(path), "the picture's folder does not exist", "check the path");
  }
  return problems;
}

/// A call's time-out counts simulated seconds, which must not race ahead of the peer.
void wait_a_tick_for(const outside::Transport& transport) {
  if (!transport.is_busy()) return;
  const net::Deadline end = net::after(1.0 / stage::ticks_a_second);
  while (transport.is_busy() && net::after(0) < end) {
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
}

RunTimes play(Showing& showing, const RunRequest& request, std::optional<stage::Trails>& trails,
              const outside::Transport& transport) {
  using Tick = std::chrono::duration<std::int64_t, std::ratio<1, stage::ticks_a_second>>;
  stage::Stage& stage = showing.stage();
  const bool paced = request.showing.watch || request.real_time;
  const std::uint64_t ticks =
      request.ticks.value_or(request.showing.watch ? stage::max_ticks : stage.scene().ticks);
  const auto began = std::chrono::steady_clock::now();
  RunTimes times;
  Progress progress("Tick");
  for (std::uint64_t tick = 0; tick < ticks && stage.ending() == nullptr && !is_interrupted();
       ++tick) {
    showing.look_for_edits();
    times.tick(stage);
    if (trails) trails->follow(stage);
    progress.update(tick + 1, ticks == stage::max_ticks ? 0 : ticks);
    if (paced) std::this_thread::sleep_until(began + Tick(tick + 1));
    if (!paced) wait_a_tick_for(transport);
  }
  return times;
}

/// Studio sets the pace, and without `--ticks` it outlasts the scene's end.
RunTimes play_in_studio(studio::SceneShow& show, stage::Stage& stage, const RunRequest& request,
                        std::optional<stage::Trails>& trails, const outside::Transport& transport) {
  RunTimes times;
  std::uint64_t made = 0;
  const auto is_over = [&] {
    return is_interrupted() ||
           (request.ticks && (made == *request.ticks || stage.ending() != nullptr));
  };
  for (; show.await_tick(is_over); ++made) {
    times.tick(stage);
    if (trails) trails->follow(stage);
    wait_a_tick_for(transport);
  }
  return times;
}

/// Gives whether a profile is wanted.
bool begin_observing(const RunRequest& request, Runtime& runtime) {
  constexpr std::size_t spans_in_a_trace = 200'000;
  count_plan_failures(runtime);
  const bool traces = !request.profile_trace.empty();
  if (!request.profile && !request.profile_sample && !traces) return false;
  start_profile(runtime, {static_cast<std::uint32_t>(request.profile_sample.value_or(1)),
                          traces ? spans_in_a_trace : 0});
  return true;
}

Exit run_scene(RunRequest request, bool json) {
  request.showing.scene_options.agents = request.agents;
  const auto allowed = http::HostList::parse(request.allowed_hosts);
  if (!allowed) return conclude(allowed.diagnostics(), json);
  outside::Transport transport(*allowed);
  if (!request.allowed_hosts.empty()) {
    request.showing.scene_options.equip = std::bind_front(&outside::Transport::add_to, &transport);
  }
  if (request.studio.is_wanted) request.showing.watch = false;  // Studio does that itself.
  if (request.studio.lacks_studio())
    return refuse({}, "--no-open, --port and --paused are for Studio", "add --studio", json);
  Showing showing(request.showing);
  if (request.studio.is_wanted || request.showing.watch || !request.showing.save.empty() ||
      !request.showing.record.empty())
    catch_interruption();
  Diagnostics opening = check_picture_path(request.picture);
  if (opening.ok()) {
    opening = showing.open({request.showing.seed.value_or(0),
                            static_cast<std::uint32_t>(request.threads.value_or(1)),
                            {.seconds_per_step = request.real_time ? real_time_thinking : 0},
                            request.solver});
  }
  if (!opening.ok()) return conclude(opening, json);
  report(opening);
  stage::Stage& stage = showing.stage();

  const bool profiled = begin_observing(request, stage.runtime());
  std::optional<stage::Trails> trails;
  if (!request.picture.empty()) trails.emplace(stage);
  RunTimes times;
  if (request.studio.is_wanted) {
    // A recording and a picture are of one run.
    const bool may_restart = request.showing.record.empty() && !trails;
    const auto show = open_studio(showing, request.studio, opening, may_restart, json);
    if (!show) return conclude(show.diagnostics(), json);
    times = play_in_studio(**show, stage, request, trails, transport);
  } else {
    times = play(showing, request, trails, transport);
  }
  if (const Diagnostics problems = showing.close(); !problems.ok()) return conclude(problems, json);
  const RunReport result{stage, times, stage.metrics()};
  report(fault_warnings(stage));
  report_plan_failures(plan_failures(stage.runtime()));
  const Profile profile = profile_of(stage.runtime());
  if (!request.profile_trace.empty()) {
    const Diagnostics problems = write_file(request.profile_trace, insight::chrome_trace(profile));
    if (!problems.ok()) return conclude(problems, json);
  }

  if (trails) {
    const Diagnostics problems = write_file(request.picture, draw_picture(stage, *trails));
    if (!problems.ok()) return conclude(problems, json);
  }
  if (json) {
    Json all = result.json();
    if (profiled) all["profile"] = insight::json_of(profile);
    for (std::size_t i = 0; i < profile.brains.size(); ++i)
      all["profile"]["brains"][i]["kind"] = kind_with(profile.brains[i].brain, stage.scene());
    print_json(all);
  } else {
    result.print();
    print_profile(profile, stage.scene());
  }
  return Exit::done;
}

}  // namespace

Command run_command() {
  constexpr std::uint64_t most_threads = 256;
  const auto request = std::make_shared<RunRequest>();
  return {
      "run",
      "Run a scene on the stage, at 60 ticks a simulated second",
      "wits run examples/deer --agents 1000 --seed 7 --picture deer.svg",
      {{"SCENE", "", "A scene's folder, or its scene.yaml", &request->showing.scene},
       {"--agents", "N", "The size of the main population; the map scales with it",
        Count{&request->agents, 1, stage::max_things}},
       {"--ticks", "N", "How long to run (default: the scene's 'seconds')",
        Count{&request->ticks, 0, stage::max_ticks}},
       {"--seed", "S", "Seeds everything that is random (default 0)",
        Count{&request->showing.seed}},
       {"--threads", "T", "Threads that share a step (default 1); results are the same",
        Count{&request->threads, 1, most_threads}},
       {"--set", "KEY=VALUE", "Change one of the scene's settings, or 'steering'",
        &request->showing.scene_options.settings},
       allow_host_option(request->allowed_hosts),
       {"--save", "F", "Save the runtime and the stage at the end", &request->showing.save},
       {"--load", "F", "Go on from a save, with its agents, seed and settings",
        &request->showing.load},
       {"--record", "F", "Record the run, for 'wits replay', 'why' and 'studio'",
        &request->showing.record},
       {"--keyframe-steps", "N", "Steps between a recording's snapshots (default 300)",
        Count{&request->showing.keyframe_steps, 1, stage::max_ticks}},
       {"--watch", "", "Keep pace with the clock until Ctrl-C, and reload files as they are edited",
        &request->showing.watch},
       {"--studio", "", "The same, and open Studio in a browser", &request->studio.is_wanted},
       no_open_option(request->studio),
       port_option(request->studio),
       {"--paused", "", "With --studio: begin paused", &request->studio.paused},
       {"--real-time", "", "Keep pace with the clock, and take answers when they are ready",
        &request->real_time},
       {"--keep-facts", "FOLDER", "Keep each rule decision's facts as a file for 'wits think'",
        &request->solver.keep_facts},
       {"--profile", "", "Time and count each behaviour and node", &request->profile},
       {"--profile-sample", "N", "The same, for one agent in N",
        Count{&request->profile_sample, 1, stage::max_things}},
       {"--profile-trace", "F.json", "The same, and write the first steps for Perfetto",
        &request->profile_trace},
       {"--picture", "F.svg", "Draw the map, paths and states at the end", &request->picture}},
      [request](bool json) { return run_scene(*request, json); }};
}

}  // namespace wits::cli
