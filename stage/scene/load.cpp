#include <filesystem>

#include "stage/scene/reader.hpp"
#include "wits/runtime.hpp"
#include "wits/utility.hpp"

namespace wits::stage {
namespace {

/// The scene without its brains; nothing if too little of it is known to check them.
std::optional<Scene> describe_scene(const std::string& path, const SceneOptions& options,
                                    const ReadFile& read, Diagnostics& problems) {
  const std::optional<yaml::Item> document = yaml::parse_file(path, read, problems);
  Fields fields(problems);
  if (!document || !fields.version(*document)) return std::nullopt;
  if (document->find("behaviors") != nullptr && document->find("map") == nullptr) {
    problems.error(document->where, "this is a brain, not a scene", "give the scene that uses it");
    return std::nullopt;
  }
  fields.fields(*document,
                {"wits", "name", "seconds", "settings", "steering", "map", "populations", "objects",
                 "director", "actions", "metrics", "purse", "commands", "timeline", "endings"},
                "a scene");
  Scene scene{.name = "scene", .where = document->where, .options = options};
  read_settings(*document, options.settings, fields, scene);
  read_contents(*document, fields, scene);
  read_commands(*document, fields, scene);
  read_timeline(*document, fields, scene);
  fit_scene(scene, options.agents, problems);
  if (!share_keys(scene, read, problems)) return std::nullopt;
  return scene;
}

void add_spawners(Scene& scene) {
  for (std::size_t i = 0, written = scene.archetypes.size(); i < written; ++i) {
    if (!scene.archetypes[i].rate) continue;
    scene.archetypes.push_back(
        {.name = scene.archetypes[i].name, .rate = scene.archetypes[i].rate});
  }
}

/// Finds now what would keep a kind from being spawned in the middle of a run.
void check_brains_agree(const Scene& scene, Diagnostics& problems) {
  Runtime trial({.log = [&](const Diagnostic& problem) { problems.add(problem); }});
  for (const Archetype& archetype : scene.archetypes) {
    if (archetype.brain) trial.spawn(*archetype.brain);
  }
}

bool has_brain_file(const Archetype& archetype, const std::string& path) {
  std::error_code ignored;
  const std::optional<Text>& file = archetype.brain_file;
  return file && std::filesystem::equivalent(file->text, path, ignored);
}

/// The population or kind of object that has this brain, or else a plain walker.
Archetype user_of(const std::string& brain_path, const Scene& scene) {
  Archetype user{.name = "agent", .part = Archetype::Part::walker};
  for (const Archetype& archetype : scene.archetypes) {
    if (has_brain_file(archetype, brain_path)) user = archetype;
  }
  user.brain_file = Text(brain_path, in_file(brain_path));
  return user;
}

}  // namespace

std::string scene_file(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(path, ignored)) return path;
  return std::filesystem::path(path) / "scene.yaml";
}

bool is_scene_file(const std::string& path) {
  if (std::filesystem::path(path).stem() == "scene") return true;
  Diagnostics ignored;
  const std::optional<yaml::Item> document = yaml::parse_file(path, read_file, ignored);
  return document && (document->find("map") != nullptr || document->find("populations") != nullptr);
}

Result<Scene> load_scene(const std::string& path, const SceneOptions& options,
                         const ReadFile& read) {
  Diagnostics problems;
  std::optional<Scene> scene = describe_scene(scene_file(path), options, read, problems);
  if (!scene) return problems;
  add_spawners(*scene);
  for (Archetype& archetype : scene->archetypes) {
    archetype.brain = build_brain(*scene, archetype, read, problems);
    bind_draws(archetype, problems);
  }
  if (problems.ok()) problems.add(utility::check_gains(scene->brains()));
  check_brains_agree(*scene, problems);
  check_sought_names(*scene, problems);
  prepare_metrics(*scene, problems);
  prepare_commands(*scene, problems);
  if (!problems.ok()) return problems;
  return {std::move(*scene), problems};
}

Result<Brain> load_brain_for_scene(const std::string& brain_path, const std::string& scene_path,
                                   const ReadFile& read) {
  Diagnostics problems;
  const std::optional<Scene> scene = describe_scene(scene_file(scene_path), {}, read, problems);
  if (!scene) return problems;
  const Archetype user = user_of(brain_path, *scene);
  const bool library = std::ranges::none_of(
      scene->archetypes, [&](const Archetype& one) { return has_brain_file(one, brain_path); });
  const std::optional<Brain> brain = build_brain(*scene, user, read, problems, library);
  if (!brain || !problems.ok()) return problems;
  return {*brain, problems};
}

Result<BrainBuilder> offer_of_scene(const std::string& brain_path, const std::string& scene_path) {
  Diagnostics problems;
  const std::optional<Scene> scene =
      describe_scene(scene_file(scene_path), {}, read_file, problems);
  if (!scene || !problems.ok()) return problems;
  BrainBuilder offer(offered_actions(*scene));
  offer.keys = scene->settings;
  offer.keys.insert(offer.keys.end(), scene->shared_keys.begin(), scene->shared_keys.end());
  if (const Archetype user = user_of(brain_path, *scene); user.part != Archetype::Part::offstage) {
    offer.tags = user.tags;
    offer.tags.push_back(user.name.text);
  }
  return offer;
}

}  // namespace wits::stage
