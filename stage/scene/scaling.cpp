#include <fmt/core.h>

#include "stage/ground/crowd.hpp"
#include "stage/scene/reader.hpp"

namespace wits::stage {
namespace {

/// What there was any of does not vanish from a small map.
std::uint32_t scaled_count(std::uint32_t count, double scale) {
  if (count == 0 || count == none) return count;
  return static_cast<std::uint32_t>(std::clamp(std::round(count * scale), 1.0, max_things + 1.0));
}

void scale_layout(Layout& layout, double scale) {
  const auto stretch = static_cast<float>(std::sqrt(scale));
  for (Vec3& spot : layout.spots) spot = spot * stretch;
  layout.area = {layout.area.low * stretch, layout.area.high * stretch};
  layout.count = scaled_count(layout.count, scale);
}

/// An obstacle with a place of its own stretches with the map; scattered ones become more.
void scale_scenery(Scene& scene) {
  const auto stretch = static_cast<float>(std::sqrt(scene.scale));
  for (Scenery& scenery : scene.scenery) {
    if (scenery.layout.count == 0) scenery.shape = scenery.shape.placed({}, stretch);
    scale_layout(scenery.layout, scene.scale);
  }
  scene.size = scene.size * stretch;
}

void scale_archetypes(Scene& scene) {
  for (Archetype& archetype : scene.archetypes) {
    Layout& layout = archetype.layout;
    const std::uint32_t total = scaled_count(layout.total(), scene.scale);
    scale_layout(layout, scene.scale);
    archetype.limit = scaled_count(archetype.limit, scene.scale);
    if (archetype.part != Archetype::Part::walker) continue;
    // A population scales as a whole, those with places of their own included.
    layout.spots.resize(std::min<std::size_t>(layout.spots.size(), total));
    layout.count = total - static_cast<std::uint32_t>(layout.spots.size());
  }
}

void check_size(const Scene& scene, Diagnostics& problems) {
  std::uint64_t things = 0;
  for (const Scenery& scenery : scene.scenery) things += scenery.layout.total();
  for (const Archetype& archetype : scene.archetypes) things += archetype.planned();
  if (things > max_things) {
    problems.error(scene.where,
                   fmt::format("the scene has more than the limit of {} agents, objects and "
                               "obstacles",
                               max_things),
                   "ask for fewer");
  } else if (std::max(scene.size.x, scene.size.z) > max_map_side) {
    problems.error(scene.where,
                   fmt::format("the scaled map is longer than the limit of {} m", max_map_side),
                   "ask for fewer agents");
  }
}

void settle_steering(Scene& scene, Diagnostics& problems) {
  std::uint64_t walkers = 0;
  for (const Archetype& archetype : scene.archetypes) {
    if (archetype.part == Archetype::Part::walker) walkers += archetype.planned();
  }
  const bool mesh_fits = NavMesh::fits(scene.size, scene.clearance());
  if (scene.steering == Steering::automatic) {
    const bool small = walkers <= largest_automatic_crowd && mesh_fits;
    scene.steering = small ? Steering::crowd : Steering::straight;
  }
  if (scene.steering == Steering::straight) return;
  constexpr const char* hint = "set 'steering' to straight or auto";
  if (walkers > Crowd::most_members) {
    problems.error(scene.where,
                   fmt::format("crowd steering has a limit of {} walkers, and the scene has {}",
                               Crowd::most_members, walkers),
                   hint);
  } else if (!mesh_fits) {
    problems.error(scene.where, "the map is past the limit of a navigation mesh", hint);
  }
}

}  // namespace

void fit_scene(Scene& scene, std::optional<std::uint32_t> agents, Diagnostics& problems) {
  if (agents && (scene.main == none || scene.archetypes[scene.main].planned() == 0)) {
    problems.error(scene.where, "--agents needs a main population to scale from",
                   "give a population a 'count' or a 'limit'");
  } else if (agents) {
    scene.scale = static_cast<double>(*agents) / scene.archetypes[scene.main].planned();
    scale_scenery(scene);
    scale_archetypes(scene);
  }
  check_size(scene, problems);
  if (problems.ok()) settle_steering(scene, problems);
}

}  // namespace wits::stage
