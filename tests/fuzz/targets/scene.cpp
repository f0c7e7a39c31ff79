#include "fuzz/target.hpp"
#include "stage/picture/picture.hpp"
#include "stage/play/stage.hpp"
#include "stage/scene/load.hpp"

namespace wits::fuzz {
namespace {

/// A large scene is slow by rights.
bool is_small(const stage::Scene& scene) {
  std::uint64_t things = 0;
  for (const stage::Scenery& scenery : scene.scenery) things += scenery.layout.total();
  for (const stage::Archetype& archetype : scene.archetypes) things += archetype.planned();
  return things <= 500 && scene.size.x <= 300 && scene.size.z <= 300;
}

void play_scene(std::string_view input) {
  const Bundle files(input, "scene.yaml");
  Result<stage::Scene> scene = stage::load_scene(files.paths.front(), {}, files.read);
  if (!accepted(scene) || !is_small(*scene)) return;
  Result<stage::Stage> stage = stage::Stage::open(*std::move(scene));
  if (!accepted(stage)) return;
  for (int tick = 0; tick < 4; ++tick) stage->tick();
  const std::uint64_t hash = stage->state_hash();
  static_cast<void>(stage->metrics());
  stage::draw_picture(*stage, stage::Trails(*stage));
  require(stage->state_hash() == hash, "looking at a scene changes nothing");
}

}  // namespace

const Registered scene_target({
    .name = "scene",
    .run = play_scene,
    .seeds = [] { return sample_files("/scene.yaml") + manual_blocks("yaml scene"); },
    .pages = {"stage.md", "playing.md"},
});

}  // namespace wits::fuzz
