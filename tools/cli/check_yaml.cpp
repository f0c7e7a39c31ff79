#include <filesystem>

#include "check.hpp"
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

Diagnostics check_yaml(const std::string& path, CheckedFiles together) {
  if (stage::is_scene_file(path)) return stage::load_scene(path).diagnostics();
  const std::optional<std::string> scene = scene_for(path, together);
  return (scene ? stage::load_brain_for_scene(path, *scene) : load_brain(path)).diagnostics();
}

}  // namespace wits::cli
