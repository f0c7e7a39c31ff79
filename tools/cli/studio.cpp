#include "studio.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <nlohmann/json.hpp>
#include <thread>

#include "console.hpp"

namespace wits::cli {
namespace {

/// The browser gets a session of its own, so that Ctrl-C here does not end it.
void open_in_browser(std::string address) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  std::string program = "xdg-open";
  const std::array<char*, 3> words{program.data(), address.data(), nullptr};
  pid_t child = 0;
  if (posix_spawnp(&child, words[0], &streams, &attributes, words.data(), environ) != 0)
    fmt::print(stderr, "There is no 'xdg-open' to start a browser, so open the address yourself\n");
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
}

void invite(const StudioRequest& request, const std::string& address) {
  std::fflush(stdout);
  fmt::print(stderr, "Studio is being served; Ctrl-C ends it\n");
  if (!request.no_open) open_in_browser(address);
}

std::optional<std::uint16_t> port_of(const StudioRequest& request) { return request.port; }

Exit show_recording(const std::string& path, const StudioRequest& request, bool json) {
  catch_interruption();
  const auto show = studio::RecordingShow::open(path, port_of(request));
  if (!show) return conclude(show.diagnostics(), json);
  report(show.diagnostics());
  json ? print_json({{"address", show->address()}}) : fmt::print("{}\n", show->address());
  invite(request, show->address());
  while (!is_interrupted()) std::this_thread::sleep_for(std::chrono::milliseconds(100));
  return Exit::done;
}

}  // namespace

Option no_open_option(StudioRequest& request) {
  return {"--no-open", "", "Print Studio's address, and start no browser", &request.no_open};
}

Option port_option(StudioRequest& request) {
  return {"--port", "P", "Studio's port; 0 takes any (default: 9487 if it is free)",
          Count{&request.port, 0, UINT16_MAX}};
}

Result<std::unique_ptr<studio::SceneShow>> open_studio(Showing& showing,
                                                       const StudioRequest& request,
                                                       const Diagnostics& warnings,
                                                       bool may_restart, bool json) {
  studio::SceneShowOptions options{port_of(request), request.paused, {}, warnings};
  for (const auto& file : showing.files()) options.paths.push_back(file.first);
  options.load = [&showing](const ReadFile& read) { return showing.load_scene(read); };
  if (may_restart) options.restart.emplace(showing.options()).seed = showing.stage().seed();
  options.tell = [](const Diagnostics& problems) {
    report(problems);
    fmt::print(stderr, "{}\n",
               problems.ok() ? "Reloaded" : "Not reloaded: the earlier brains go on");
  };
  auto show = studio::SceneShow::open(showing.stage(), std::move(options));
  if (!show) return show;
  fmt::print(json ? stderr : stdout, "{}\n", (*show)->address());
  invite(request, (*show)->address());
  return show;
}

Command studio_command() {
  struct Asked {
    std::string recording;
    StudioRequest studio;
  };
  const auto asked = std::make_shared<Asked>();
  return {"studio",
          "Open Studio on a recording",
          "wits studio deer.rec",
          {{"RECORDING", "", "A file from 'wits run --record', or from a game", &asked->recording},
           no_open_option(asked->studio),
           port_option(asked->studio)},
          [asked](bool json) { return show_recording(asked->recording, asked->studio, json); }};
}

}  // namespace wits::cli
