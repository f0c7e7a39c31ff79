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
/// Reads all the rest of the file.
void read_contents(const yaml::Item& document, const Fields& fields, Scene& scene);
/// Scales the scene to `agents`, checks its size and settles the steering.
void fit_scene(Scene& scene, std::optional<std::uint32_t> agents, Diagnostics& problems);
/// Registered in order, so that an instruction's `action` is its place in Scene::actions.
Actions offered_actions(const Scene& scene);
/// Fills in Scene::shared_keys.
void share_keys(Scene& scene, const ReadFile& read);
/// Nothing if the brain has errors.
std::optional<Brain> build_brain(const Scene& scene, const Archetype& archetype,
                                 const ReadFile& read, Diagnostics& problems);
/// Checks the metrics against the brains, and builds Scene::globals and Scene::calculator.
void prepare_metrics(Scene& scene, Diagnostics& problems);

}  // namespace wits::stage
