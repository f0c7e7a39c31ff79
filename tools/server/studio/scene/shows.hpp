#pragma once

// Studio on a scene that runs, and on a recording.

#include "stage/keep/recorded_scene.hpp"

namespace wits::studio {

class Site;

struct SceneShowOptions {
  std::optional<std::uint16_t> port;
  bool paused = false;
  /// What the scene was loaded from, and what that warned of.
  std::vector<std::string> paths;
  Diagnostics warnings;
  /// Loads the scene again. It is not called on the stepping thread.
  std::function<Result<stage::Scene>(const ReadFile&)> load;
  /// What a restart opens the stage with; without them there is none.
  std::optional<stage::StageOptions> restart;
  /// Told of each reload after a change on disk.
  std::function<void(const Diagnostics&)> tell;
};

/// Serves Studio for a stage, and tells whoever ticks that when to. A restart replaces the stage in
/// place.
class SceneShow {
 public:
  static Result<std::unique_ptr<SceneShow>> open(stage::Stage& stage, SceneShowOptions options);
  virtual ~SceneShow() = default;

  /// With the token.
  [[nodiscard]] virtual std::string address() const = 0;
  /// Call it before each tick. It runs Studio's errands until that is due, or until `gives_up`,
  /// which it asks ten times a second; then it gives false.
  virtual bool await_tick(const std::function<bool()>& gives_up) = 0;
  /// The same for a caller that sets its own pace and never pauses.
  virtual void attend() = 0;
};

/// Serves Studio for a recording until it is destroyed.
class RecordingShow {
 public:
  static Result<RecordingShow> open(const std::string& path, std::optional<std::uint16_t> port);

  [[nodiscard]] std::string address() const;

 private:
  std::shared_ptr<Site> site_;
};

}  // namespace wits::studio
