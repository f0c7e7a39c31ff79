#include "scene_backdrop.hpp"
#include "server/http/guard.hpp"
#include "server/studio/core/site.hpp"
#include "shows.hpp"
#include "stage/keep/saved_stage.hpp"

namespace wits::studio {

Result<RecordingShow> RecordingShow::open(const std::string& path,
                                          std::optional<std::uint16_t> port) {
  const Result<Recording> recording = Recording::open(path);
  const Result<Replay> replay = recording ? Replay::start(*recording) : recording.diagnostics();
  if (!replay) return replay.diagnostics();
  const Diagnostics& warnings = recording.diagnostics();
  Subject subject{.name = std::filesystem::path(path).filename().string(), .source = "recording"};
  std::shared_ptr<const Backdrop> backdrop = std::make_shared<Backdrop>();

  // A game's recording has no stage.
  if (const Result<stage::SavedStage> saved = stage::read_stage(replay->host_data())) {
    Result<stage::Scene> scene = stage::scene_of(*recording, &subject.recorded_files);
    if (!scene) return scene.diagnostics();
    subject.name = scene->name;
    subject.folder = std::filesystem::path(scene->where.file_name()).parent_path().string();
    subject.tick_seconds = stage::tick_seconds;
    backdrop = std::make_shared<SceneBackdrop>(*std::move(scene), saved->map.obstacles, 1);
  }
  subject.recorded = Footage{*recording, backdrop, http::new_token()};
  Result<std::unique_ptr<Site>> site = Site::open(std::move(subject), port);
  if (!site) return site.diagnostics();
  RecordingShow show;
  show.site_ = *std::move(site);
  return {std::move(show), warnings};
}

std::string RecordingShow::address() const { return site_->address(); }

}  // namespace wits::studio
