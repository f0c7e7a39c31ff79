#include <filesystem>

#include "check.hpp"
#include "formats/load/reading.hpp"
#include "stage/scene/load.hpp"
#include "wits/load.hpp"

namespace wits::cli {

std::optional<std::string> scene_for(const std::string& path, CheckedFiles together) {
  const std::filesystem::path beside = std::filesystem::path(path).replace_filename("scene.yaml");
  std::error_code ignored;
  std::optional<std::string> given;
  for (const std::string& other : together) {
    if (std::filesystem::equivalent(other, beside, ignored)) return other;
    const bool yaml = has_suffix(other, ".yaml") || has_suffix(other, ".yml");
    if (!given && yaml && stage::is_scene_file(other)) given = other;
  }
  return given || !std::filesystem::exists(beside, ignored) ? given : beside.string();
}

Result<BrainBuilder> offer_beside(const std::string& brain_path) {
  const std::optional<std::string> scene = scene_for(brain_path, {});
  return scene ? stage::offer_of_scene(brain_path, *scene) : BrainBuilder();
}

Result<BrainBuilder> offer_unless_xml(const std::string& brain_path) {
  const bool is_xml = has_suffix(brain_path, ".xml") || has_suffix(brain_path, ".btproj");
  return is_xml ? BrainBuilder() : offer_beside(brain_path);
}

Diagnostics check_yaml(const std::string& path, CheckedFiles together) {
  if (stage::is_scene_file(path)) return stage::load_scene(path).diagnostics();
  const std::optional<std::string> scene = scene_for(path, together);
  if (scene) return stage::load_brain_for_scene(path, *scene).diagnostics();
  BrainBuilder builder;
  Diagnostics problems = read_brain(path, builder);
  formats::allow_library(builder, problems);
  problems.add(builder.build().diagnostics());
  return formats::in_reading_order(problems);
}

}  // namespace wits::cli
