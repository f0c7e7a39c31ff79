#include "stage/keep/recorded_scene.hpp"

#include "stage/keep/saved_stage.hpp"
#include "stage/scene/load.hpp"

namespace wits::stage {
namespace {

constexpr std::string_view scene_magic = "wits scene 1";

Diagnostics error_about(const Location& where, std::string cause) {
  Diagnostics problems;
  problems.error(where, std::move(cause));
  return problems;
}

}  // namespace

Result<Recorder> record(const Stage& stage, const WatchedFiles::Contents& files,
                        RecorderOptions options) {
  detail::ArchiveWriter out;
  out.text(scene_magic);
  out.text(stage.scene().where.file_name());
  write_options(out, stage.scene().options);
  for (const auto& [path, contents] : files) {
    if (!contents) continue;
    out.text(path);
    out.text(*contents);
  }
  options.about = std::move(out).take();
  options.host_data = [&stage] { return stage.own_state(); };
  return Recorder::start(stage.runtime(), std::move(options));
}

Result<Scene> scene_of(const Recording& recording, WatchedFiles::Contents* used) {
  detail::ArchiveReader in(recording.about());
  if (in.text() != scene_magic)
    return error_about({}, "this is a recording of a game, not of a scene");
  const std::string path(in.text());
  const SceneOptions options = read_options(in);
  std::map<std::string_view, std::string_view> files;
  while (!in.at_end()) {
    const std::string_view name = in.text();
    files[name] = in.text();
  }
  return load_scene(path, options, [&](const std::string& name) -> Result<std::string> {
    const auto found = files.find(name);
    if (found == files.end())
      return error_about(in_file(name), "the recording does not hold this file");
    if (used != nullptr) (*used)[name] = found->second;
    return std::string(found->second);
  });
}

}  // namespace wits::stage
