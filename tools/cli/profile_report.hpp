#pragma once

#include "stage/scene/scene.hpp"
#include "wits/profile.hpp"
#include "wits/why.hpp"

namespace wits::cli {

/// The name of the population or object that has the brain; empty for none.
std::string kind_with(const Brain& brain, const stage::Scene& scene);
/// For each brain: its behaviours, its costliest nodes, and the branches that never ran.
void print_profile(const Profile& profile, const stage::Scene& scene);
/// Warns of each reason for which plans failed.
void report_plan_failures(std::span<const PlanFailure> failures);

}  // namespace wits::cli
