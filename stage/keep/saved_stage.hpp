#pragma once

// The stage's own part of a save. What it refers to in the scene goes by name, so it fits an edited
// scene too.

#include "runtime/save/archive.hpp"
#include "stage/play/world.hpp"

namespace wits::stage {

/// Among SavedStage::populations, for Scene::globals.
inline constexpr std::string_view globals_name = "globals";

struct SavedStage {
  SceneOptions options;
  std::vector<std::string> archetypes;   ///< Each one's `lasting_name`.
  std::vector<std::string> actions;      ///< The same.
  std::vector<std::string> populations;  ///< The archetypes in the order of the runtime's brains.
  std::map<std::string, OwnedValue> settings;  ///< As the scene gave them.
  std::string next_cue;                        ///< Its `lasting_name`; empty after the last.
  State state;  ///< Its tables hold only the bodies that are there, with no unused slots.
  Map::Contents map;
  std::vector<std::uint32_t> tile_order;
};

std::string lasting_name(const Archetype& archetype);
std::string lasting_name(const SceneAction& action);
std::string lasting_name(const Cue& cue);

/// The scene's archetype with that lasting name, or null.
const Archetype* archetype_named(const Scene& scene, std::string_view name);

std::string write_stage(const World& world);
Result<SavedStage> read_stage(std::string_view bytes);
Diagnostics damaged_stage();

void write_options(detail::ArchiveWriter& out, const SceneOptions& options);
SceneOptions read_options(detail::ArchiveReader& in);

}  // namespace wits::stage
