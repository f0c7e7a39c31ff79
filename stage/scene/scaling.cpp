#include <fmt/core.h>

#include <utility>

#include "stage/ground/crowd.hpp"
#include "stage/scene/reader.hpp"

namespace wits::stage {
namespace {

/// What there was any of does not vanish from a small map.
std::uint32_t scaled_count(std::uint32_t count, double scale) {
  if (count == 0 || count == none) return count;
  return static_cast<std::uint32_t>(std::clamp(std::round(count * scale), 1.0, max_things + 1.0));
}

/// The scaled map: so many copies of the written one, each stretched by so much.
class Enlargement {
 public:
  explicit Enlargement(const Scene& scene) : written_(scene.size), factor_(scene.scale) {
    if (!scene.repeats) {
      stretch_ = static_cast<float>(std::sqrt(factor_));
      return;
    }
    rows_ = scaled_count(1, std::sqrt(factor_));
    columns_ = scaled_count(1, factor_ / rows_);
    factor_ = rows_ * columns_;
  }

  [[nodiscard]] float stretch() const { return stretch_; }
  [[nodiscard]] std::uint32_t copies() const { return rows_ * columns_; }
  /// Where a point lies in a copy, counting row by row.
  [[nodiscard]] Vec3 in_copy(Vec3 point, std::uint32_t copy) const {
    const std::uint32_t row = copy / columns_;
    return point * stretch_ + Vec3{written_.x * static_cast<float>(copy % columns_), 0,
                                   written_.z * static_cast<float>(row)};
  }
  [[nodiscard]] Vec3 in_last_copy(Vec3 point) const { return in_copy(point, copies() - 1); }

  void scale(Layout& layout) const {
    const std::vector<Vec3> written = std::exchange(layout.spots, {});
    for (std::uint32_t copy = 0; copy < copies() && !written.empty(); ++copy) {
      for (const Vec3 spot : written) layout.spots.push_back(in_copy(spot, copy));
    }
    layout.area = {in_copy(layout.area.low, 0), in_last_copy(layout.area.high)};
    layout.count = scaled_count(layout.count, factor_);
  }

 private:
  Vec3 written_;
  double factor_;  ///< Of the area.
  float stretch_ = 1;
  std::uint32_t rows_ = 1;
  std::uint32_t columns_ = 1;
};

/// An obstacle with a place of its own stretches with the map; scattered ones become more.
void scale_scenery(Scene& scene, const Enlargement& larger) {
  for (Scenery& scenery : scene.scenery) {
    if (scenery.layout.count == 0) scenery.shape = scenery.shape.placed({}, larger.stretch());
    larger.scale(scenery.layout);
  }
  scene.size = larger.in_last_copy(scene.size);
}

void scale_archetypes(Scene& scene, const Enlargement& larger) {
  for (Archetype& archetype : scene.archetypes) {
    Layout& layout = archetype.layout;
    const std::uint32_t total = scaled_count(layout.total(), scene.scale);
    larger.scale(layout);
    archetype.limit = scaled_count(archetype.limit, scene.scale);
    if (archetype.part != Archetype::Part::walker) continue;
    // A population scales as a whole, those with places of their own included.
    layout.spots.resize(std::min<std::size_t>(layout.spots.size(), total));
    layout.count = total - static_cast<std::uint32_t>(layout.spots.size());
  }
}

/// The last copy is the one that borders on whatever the map grows by.
void scale_timeline(Scene& scene, const Enlargement& larger) {
  for (Cue& cue : scene.timeline) {
    for (Given& given : cue.order.arguments) {
      const Value value = given.value;
      if (value.type() == Kind::vec3) given.value = Value(larger.in_last_copy(value.vec3()));
    }
  }
}

void refuse_size(const Scene& scene, Diagnostics& problems) {
  problems.error(
      scene.where,
      fmt::format("the scene has more than the limit of {} agents, objects and obstacles",
                  max_things),
      "ask for fewer");
}

void scale_scene(Scene& scene, Diagnostics& problems) {
  const Enlargement larger(scene);
  std::uint64_t spots = 0;
  for (const Scenery& scenery : scene.scenery) spots += scenery.layout.spots.size();
  for (const Archetype& archetype : scene.archetypes) spots += archetype.layout.spots.size();
  if (spots * larger.copies() > max_things) return refuse_size(scene, problems);
  scale_scenery(scene, larger);
  scale_archetypes(scene, larger);
  scale_timeline(scene, larger);
}

void check_size(const Scene& scene, Diagnostics& problems) {
  std::uint64_t things = 0;
  for (const Scenery& scenery : scene.scenery) things += scenery.layout.total();
  for (const Archetype& archetype : scene.archetypes) things += archetype.planned();
  if (things > max_things) {
    refuse_size(scene, problems);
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
    scale_scene(scene, problems);
  }
  check_size(scene, problems);
  if (problems.ok()) settle_steering(scene, problems);
}

}  // namespace wits::stage
