#pragma once

#include <chrono>

#include "stage/keep/recorded_scene.hpp"

namespace wits::cli {

struct ShowingRequest {
  std::string scene;
  stage::SceneOptions scene_options;
  std::optional<std::uint64_t> seed;
  std::string load;
  std::string save;
  std::string record;
  std::optional<std::uint64_t> keyframe_steps;
  bool watch = false;
};

/// A scene's run with the files around it: those that it is loaded from, watches and writes.
class Showing {
 public:
  explicit Showing(ShowingRequest request, ReadFile read = read_file)
      : request_(std::move(request)), files_(std::move(read)) {}

  /// Loads the scene, and any save, and begins any recording. It has a stage unless this fails.
  Diagnostics open(const stage::StageOptions& options);
  [[nodiscard]] stage::Stage& stage() { return *stage_; }
  /// Between ticks: if it watches and a file was edited, reloads the scene and says how that went.
  void look_for_edits();
  /// Loads the scene again, as it was asked for. It may be called on any thread.
  [[nodiscard]] Result<stage::Scene> load_scene(const ReadFile& read) const;
  [[nodiscard]] const WatchedFiles::Contents& files() const { return files_.contents(); }
  [[nodiscard]] const stage::StageOptions& options() const { return options_; }
  /// Ends the recording, and saves.
  Diagnostics close();

 private:
  [[nodiscard]] Diagnostics check_outputs() const;
  Result<stage::Scene> load_scene_as(stage::SceneOptions saved,
                                     std::span<const std::string> changes);
  Result<stage::Stage> load_saved();

  ShowingRequest request_;
  stage::StageOptions options_;
  WatchedFiles files_;
  std::optional<stage::Stage> stage_;
  std::optional<Recorder> recorder_;
  std::chrono::steady_clock::time_point next_look_;
};

/// From now on, Ctrl-C or a request to terminate only makes `is_interrupted` true, once.
void catch_interruption();
bool is_interrupted();

}  // namespace wits::cli
