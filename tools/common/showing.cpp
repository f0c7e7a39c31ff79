#include "showing.hpp"

#include <fmt/core.h>

#include <csignal>
#include <filesystem>

#include "console.hpp"
#include "stage/scene/load.hpp"
#include "wits/rules.hpp"
#include "wits/save.hpp"

namespace wits::cli {
namespace {

volatile std::sig_atomic_t interrupted = 0;

void note_interruption(int signal) {
  interrupted = 1;
  std::signal(signal, SIG_DFL);
}

}  // namespace

void catch_interruption() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, note_interruption);
}

bool is_interrupted() { return interrupted != 0; }

/// Finds out before a long run what would keep its results from being written.
Diagnostics Showing::check_outputs() const {
  namespace fs = std::filesystem;
  Diagnostics problems;
  std::error_code ignored;
  const auto is_same = [&](const std::string& a, const std::string& b) {
    return !b.empty() && fs::weakly_canonical(fs::absolute(a, ignored), ignored) ==
                             fs::weakly_canonical(fs::absolute(b, ignored), ignored);
  };
  for (const std::string* const path : {&request_.save, &request_.record}) {
    if (path->empty()) continue;
    const auto is_source = [&](const auto& file) { return is_same(*path, file.first); };
    if (!fs::is_directory(fs::absolute(*path, ignored).parent_path(), ignored)) {
      problems.error(in_file(*path), "its folder does not exist", "check the path");
    } else if (fs::is_directory(*path, ignored)) {
      problems.error(in_file(*path), "this is a folder", "name a file");
    } else if (std::ranges::any_of(files_.contents(), is_source)) {
      problems.error(in_file(*path), "this is one of the scene's own files", "name another");
    } else if (path == &request_.record &&
               (is_same(*path, request_.save) || is_same(*path, request_.load))) {
      problems.error(in_file(*path), "the recording and the save would be one file",
                     "name another");
    }
  }
  return problems;
}

Result<stage::Scene> Showing::load_scene(const ReadFile& read) const {
  Result<stage::Scene> scene = stage::load_scene(request_.scene, request_.scene_options, read);
  if (!scene) return scene;
  Diagnostics problems = scene.diagnostics();
  for (const Brain& brain : scene->brains()) problems.add(rules::check(brain, options_.solver));
  if (!problems.ok()) return problems;
  return {*std::move(scene), problems};
}

/// Of the saved settings, it leaves out those that the scene no longer takes.
Result<stage::Scene> Showing::load_scene_as(stage::SceneOptions saved,
                                            std::span<const std::string> changes) {
  saved.equip = request_.scene_options.equip;
  request_.scene_options = saved;
  request_.scene_options.settings.insert(request_.scene_options.settings.end(), changes.begin(),
                                         changes.end());
  Result<stage::Scene> scene = load_scene(files_.reader());
  const auto is_refused = [&](const std::string& setting) {
    const auto is_about = [&](const Diagnostic& one) {
      return one.where.file_name() == "--set " + setting;
    };
    return !scene && std::any_of(scene.diagnostics().begin(), scene.diagnostics().end(), is_about);
  };
  const auto refused = std::ranges::find_if(saved.settings, is_refused);
  if (refused == saved.settings.end()) return scene;
  Diagnostics warning;
  warning.warning(in_file(request_.load),
                  fmt::format("the scene no longer takes the saved setting '{}'", *refused));
  report(warning);
  saved.settings.erase(refused);
  return load_scene_as(std::move(saved), changes);
}

/// The scene is loaded as it was for the save, with any further settings.
Result<stage::Stage> Showing::load_saved() {
  const Result<std::string> save = read_save(request_.load);
  Result<stage::SceneOptions> saved =
      save ? stage::Stage::scene_options_of(*save) : save.diagnostics();
  if (!saved) return placed_in(request_.load, saved.diagnostics());
  const stage::SceneOptions& asked = request_.scene_options;
  Diagnostics problems;
  if (asked.agents && asked.agents != saved->agents) {
    problems.error(in_file(request_.load), "this was saved with another number of agents",
                   "leave --agents out");
    return problems;
  }
  // A flag that is only repeated leaves its setting as the run has left it.
  std::vector<std::string> changes = asked.settings;
  std::erase_if(changes, [&](const std::string& one) {
    return std::ranges::count(saved->settings, one) != 0;
  });
  Result<stage::Scene> scene = load_scene_as(*saved, changes);
  if (!scene) return scene.diagnostics();
  problems = scene.diagnostics();
  Result<stage::Stage> stage = stage::Stage::load(*std::move(scene), *save, options_);
  problems.add(placed_in(request_.load, stage.diagnostics()));
  if (!stage) return problems;
  for (const std::string& change : changes)
    stage->reset_setting(change.substr(0, change.find('=')));
  if (request_.seed && request_.seed != stage->seed()) {
    problems.warning(in_file(request_.load),
                     fmt::format("the run goes on with its own seed, {}", stage->seed()));
  }
  return {*std::move(stage), problems};
}

Diagnostics Showing::open(const stage::StageOptions& options) {
  options_ = options;
  Diagnostics problems;
  const auto open_afresh = [&]() -> Result<stage::Stage> {
    Result<stage::Scene> scene = load_scene(files_.reader());
    problems = scene.diagnostics();
    return scene ? stage::Stage::open(*std::move(scene), options_) : scene.diagnostics();
  };
  Result<stage::Stage> stage = request_.load.empty() ? open_afresh() : load_saved();
  problems.add(stage.diagnostics());
  problems.add(check_outputs());
  if (!problems.ok()) return problems;
  stage_.emplace(*std::move(stage));
  if (request_.watch)
    fmt::print(stderr, "Watching {}; Ctrl-C ends the run\n",
               counted(files_.contents().size(), "file"));
  if (request_.record.empty()) return problems;
  RecorderOptions recording{.path = request_.record};
  recording.keyframe_steps =
      static_cast<std::uint32_t>(request_.keyframe_steps.value_or(recording.keyframe_steps));
  Result<Recorder> recorder = record(*stage_, files_.contents(), std::move(recording));
  problems.add(recorder.diagnostics());
  if (recorder) recorder_.emplace(*std::move(recorder));
  return problems;
}

void Showing::look_for_edits() {
  if (!request_.watch || std::chrono::steady_clock::now() < next_look_) return;
  next_look_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  if (!files_.changed()) return;
  Result<stage::Scene> scene = load_scene(files_.reader());
  Diagnostics problems = scene.diagnostics();
  if (scene) problems.add(stage_->reload(*std::move(scene)));
  report(problems);
  fmt::print(stderr, "{} at tick {}\n",
             problems.ok() ? "Reloaded" : "Not reloaded: the earlier brains go on",
             stage_->state().tick);
}

Diagnostics Showing::close() {
  Diagnostics problems = recorder_ ? recorder_->finish() : Diagnostics();
  if (request_.save.empty()) return problems;
  const Result<std::string> save = stage_->save();
  problems.add(save ? write_save(request_.save, *save)
                    : placed_in(request_.save, save.diagnostics()));
  return problems;
}

}  // namespace wits::cli
