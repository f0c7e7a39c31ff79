#include "stage/play/world.hpp"

namespace wits::stage {
namespace {

/// The most room that anything asks the map about.
float margin_for(const Scene& scene) { return 2 * scene.clearance() + 1; }

RuntimeOptions wired_to(World& world, RuntimeOptions options) {
  options.line_of_sight = [&world](Vec3 from, Vec3 to) { return world.map.sees(from, to); };
  options.log = [&world](const Diagnostic& fault) { world.note_fault(fault); };
  return options;
}

}  // namespace

World::World(Scene loaded, const RuntimeOptions& options)
    : map({}, 0), runtime(wired_to(*this, options)) {
  take_scene(std::move(loaded));
  state.dice = Dice(options.seed);
}

void World::take_scene(Scene loaded) {
  scene = std::move(loaded);
  clearance = scene.clearance();
  crowd.reset();
  mesh.reset();
  map = Map(scene.size, margin_for(scene));
  state = {};
  sources.clear();
  published_.clear();
  state.census.resize(scene.archetypes.size());
  state.counts.resize(scene.actions.size());
  for (const Archetype& archetype : scene.archetypes) {
    for (const std::uint32_t source : archetype.sources) sources.try_emplace(source);
    const bool counted = archetype.part != Archetype::Part::offstage;
    published_.emplace_back(counted ? global(population_key(archetype)) : Key<>(), 0);
  }
}

std::uint32_t World::walkers() const {
  std::uint32_t total = 0;
  for (std::size_t i = 0; i < state.census.size(); ++i) {
    if (scene.archetypes[i].part == Archetype::Part::walker) total += state.census[i].members;
  }
  return total;
}

void World::publish_census() {
  for (std::size_t i = 0; i < published_.size(); ++i) {
    auto& [key, members] = published_[i];
    if (!key || members == state.census[i].members) continue;
    members = state.census[i].members;
    runtime.set(key, static_cast<int>(members));
  }
}

void World::note_fault(const Diagnostic& fault) {
  for (Fault& known : faults) {
    const Location& where = known.first.where;
    if (where.line == fault.where.line && where.column == fault.where.column &&
        where.file_name() == fault.where.file_name()) {
      ++known.count;
      return;
    }
  }
  faults.push_back({fault, 1});
}

}  // namespace wits::stage
