#pragma once

#include "stage/scene/scene.hpp"
#include "wits/host.hpp"

namespace wits::stage {

/// The scene file that a path stands for: itself, or a folder's `scene.yaml`.
std::string scene_file(const std::string& path);
/// Whether a YAML file is a scene, going by its name or else by its fields.
bool is_scene_file(const std::string& path);

/// Gives the scene, or every problem of its file and of its brains.
Result<Scene> load_scene(const std::string& path, const SceneOptions& options = {},
                         const ReadFile& read = read_file);

/// Loads one brain file with the actions and keys that the scene gives its brains.
Result<Brain> load_brain_for_scene(const std::string& brain_path, const std::string& scene_path,
                                   const ReadFile& read = read_file);

/// Those actions and keys, and the brain's tags, for a tool that loads the brain itself.
Result<BrainBuilder> offer_of_scene(const std::string& brain_path, const std::string& scene_path);

}  // namespace wits::stage
