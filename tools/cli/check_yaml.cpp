#include <filesystem>

#include "check.hpp"
#include "formats/load/reading.hpp"
#include "stage/scene/load.hpp"
#include "wits/load.hpp"
#include "wits/rules.hpp"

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

Result<std::vector<Brain>> load_brains(const std::string& path, CheckedFiles together) {
  std::vector<Brain> brains;
  Diagnostics problems;
  const auto keep = [&](const Result<Brain>& brain) {
    problems.add(brain.diagnostics());
    if (brain) brains.push_back(*brain);
  };
  if (stage::is_scene_file(path)) {
    const Result<stage::Scene> scene = stage::load_scene(path);
    problems = scene.diagnostics();
    if (scene) brains = scene->brains();
  } else if (const std::optional<std::string> scene = scene_for(path, together)) {
    keep(stage::load_brain_for_scene(path, *scene));
  } else {
    BrainBuilder builder;
    problems = read_brain(path, builder);
    formats::allow_library(builder, problems);
    keep(builder.build());
    problems = formats::in_reading_order(problems);
  }
  if (!problems.ok()) return problems;
  return {std::move(brains), problems};
}

Diagnostics check_yaml(const std::string& path, CheckedFiles together) {
  const Result<std::vector<Brain>> brains = load_brains(path, together);
  Diagnostics problems = brains.diagnostics();
  if (!brains) return problems;
  for (const Brain& brain : *brains) problems.add(rules::check(brain));
  return problems;
}

}  // namespace wits::cli
