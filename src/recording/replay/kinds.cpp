#include "recording/replay/kinds.hpp"

#include "formats/brain/syntax.hpp"
#include "planner/behavior/kinds.hpp"
#include "rdf/leaves/kinds.hpp"
#include "rules/brain/kinds.hpp"
#include "runtime/plans/plan_node.hpp"
#include "runtime/samples/sampler.hpp"
#include "runtime/save/description.hpp"
#include "tree/kinds.hpp"
#include "utility/kinds.hpp"

namespace wits::detail {
namespace {

std::vector<const NodeKind*> every_kind() {
  std::vector<const NodeKind*> kinds{
      &expert_kind(),
      &reason_kind(),
      &sample_kind(),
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
  const auto add = [&kinds](const std::vector<const NodeKind*>& more) {
    kinds.insert(kinds.end(), more.begin(), more.end());
  };
  for (const NodeKind& curve : utility::curve_kinds()) kinds.push_back(&curve);
  add(tree::all_kinds());
  add(beliefs::faculty_kinds());
  add(formats::brain_syntax().kinds);
  add(formats::brain_syntax().senses);
  for (const formats::SpecialNode& special : formats::brain_syntax().specials)
    kinds.push_back(special.kind);
  return kinds;
}

}  // namespace

const NodeKind* find_described_kind(std::string_view name) {
  static const auto by_name = [] {
    std::map<std::string, const NodeKind*, std::less<>> all;
    for (const NodeKind* const kind : every_kind()) all.emplace(described_name(*kind), kind);
    return all;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace wits::detail
