#pragma once

#include "planner/behavior/kinds.hpp"
#include "rules/brain/kinds.hpp"
#include "runtime/plans/plan_node.hpp"
#include "runtime/samples/sampler.hpp"
#include "tree/kinds.hpp"
#include "utility/kinds.hpp"

namespace wits::detail {

/// The kinds of node that a build without the file readers has too.
inline std::vector<const NodeKind*> core_kinds() {
  std::vector<const NodeKind*> kinds{
      &action_kind(),
      &use_kind(),
      &subtree_kind(),
      &vision_kind(),
      &hearing_kind(),
      &expert_kind(),
      &reason_kind(),
      &sample_kind(),
      &rules::rules_kind(),
      &rules::program_kind(),
      &rules::sensor_kind(),
      &rules::actuator_kind(),
      &utility::utility_kind(),
      &utility::option_kind(),
      &utility::consideration_kind(),
      &utility::trait_kind(),
      &utility::motive_kind(),
      &utility::influence_kind(),
      &utility::advertises_kind(),
      &utility::gain_kind(),
      &planner::plan_kind(),
      &planner::action_set_kind(),
      &planner::step_kind(),
      &planner::move_kind(),
      &planner::select_kind(),
      &planner::fact_kind(),
  };
  for (const NodeKind& curve : utility::curve_kinds()) kinds.push_back(&curve);
  for (const NodeKind* const kind : tree::all_kinds()) kinds.push_back(kind);
  return kinds;
}

}  // namespace wits::detail
