#include "stage/scene/scene.hpp"

namespace wits::stage {

float Scene::clearance() const {
  float largest = 0;
  for (const Archetype& archetype : archetypes) {
    if (archetype.part != Archetype::Part::walker) continue;
    largest = std::max(largest, archetype.shape.radius);
  }
  return largest > 0 ? largest : 1;
}

std::uint32_t Scene::find_archetype(Symbol called) const {
  for (std::uint32_t i = 0; i < archetypes.size(); ++i) {
    const Archetype& archetype = archetypes[i];
    if (archetype.part != Archetype::Part::offstage && Symbol(archetype.name.text) == called) {
      return i;
    }
  }
  return none;
}

std::string population_key(const Archetype& archetype) {
  return "population." + archetype.name.text;
}

}  // namespace wits::stage
