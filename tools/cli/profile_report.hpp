#pragma once

#include "wits/profile.hpp"
#include "wits/why.hpp"

namespace wits::cli {

/// For each brain: its behaviours, its costliest nodes, and the branches that never ran.
void print_profile(const Profile& profile);
/// Warns of each reason for which plans failed.
void report_plan_failures(std::span<const PlanFailure> failures);

}  // namespace wits::cli
