#pragma once

// The steps of loading a scene, in order.

#include "stage/scene/fields.hpp"
#include "stage/scene/load.hpp"

namespace wits::stage {

/// The key as a brain would have it, if its declaration is sound.
std::optional<KeyInfo> evaluate_key(const KeyDeclaration& declaration, Diagnostics& problems);

/// Reads `settings` and applies the changes, to them and to `steering`.
void read_settings(const yaml::Item& document, std::span<const std::string> changes, Fields& fields,
                   Scene& scene);
/// Reads the map and what is on it, the actions and the metrics.
void read_contents(const yaml::Item& document, const Fields& fields, Scene& scene);
void read_commands(const yaml::Item& document, const Fields& fields, Scene& scene);
/// A constant for a command's parameter, from a field that the map has.
OwnedValue read_argument(const yaml::Item& map, std::string_view key,
                         const CommandParameter& parameter, const Fields& fields,
                         const Scene& scene);
/// Reads `timeline` and `endings`.
void read_timeline(const yaml::Item& document, const Fields& fields, Scene& scene);
/// Scales the scene to `agents`, checks its size and settles the steering.
void fit_scene(Scene& scene, std::optional<std::uint32_t> agents, Diagnostics& problems);
/// Registered in order, so that an instruction's `action` is its place in Scene::actions.
Actions offered_actions(const Scene& scene);
/// Fills in Scene::shared_keys.
/// False if the director's keys are unknown.
bool share_keys(Scene& scene, const ReadFile& read, Diagnostics& problems);
/// Nothing if the brain has errors. A `library` is only checked, and needs no root.
std::optional<Brain> build_brain(const Scene& scene, const Archetype& archetype,
                                 const ReadFile& read, Diagnostics& problems, bool library = false);
/// Reports the kinds and places given to the stage's actions that cannot work in this scene.
void check_action_arguments(const Scene& scene, const Brain& brain, Diagnostics& problems);
/// Warns of tags that nothing in the scene has, and of kinds of noise that nothing makes.
void check_sought_names(const Scene& scene, Diagnostics& problems);
/// Finds the keys of Archetype::draws in its brain.
void bind_draws(Archetype& archetype, Diagnostics& problems);
/// Checks the metrics against the brains, and builds Scene::globals and Scene::calculator.
void prepare_metrics(Scene& scene, Diagnostics& problems);
/// Builds the brains of the commands, and one that watches the endings.
void prepare_commands(Scene& scene, Diagnostics& problems);

/// A builder with the global keys of the scene and of all its brains.
BrainBuilder with_all_globals(const Scene& scene);
/// The brain, if it was built. Its problems join the others.
std::optional<Brain> kept(const Result<Brain>& brain, Diagnostics& problems);

}  // namespace wits::stage
