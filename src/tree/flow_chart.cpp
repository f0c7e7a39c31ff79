#include "tree/flow_chart.hpp"

#include <algorithm>

namespace wits::tree {
namespace {

/// Leaving the chart keeps what is known of the top level, which a root carries over.
FlowChart::Edge way_out(const FlowChart& chart, Status status) {
  return {static_cast<std::uint32_t>(chart.leaves.size()) + static_cast<std::uint32_t>(status), 2};
}

}  // namespace

FlowChart::Edge FlowChart::edge_from(Place place, Status status) const {
  if (place.branch == no_branch) return way_out(*this, status);
  const Branch& branch = branches[place.branch];
  if (status == branch.rules.go_on && place.position + 1 < branch.parts.size()) {
    return {branch.parts[place.position + 1].first, 1U << branch.level};
  }
  return branch.after[branch.rules.result_for(status) == Status::failure ? 1 : 0];
}

FlowChart::Edge FlowChart::edge_when_skipped(Place place, std::uint32_t& skipped) const {
  for (; place.branch != no_branch; place = branches[place.branch].place) {
    const Branch& branch = branches[place.branch];
    const bool all_so_far = only_skips(place, skipped);
    if (all_so_far && place.position + 1 == branch.parts.size()) continue;
    const Edge edge = edge_from(place, branch.rules.go_on);
    skipped = (skipped & (edge.level_bit - 1)) | (all_so_far ? edge.level_bit : 0);
    return edge;
  }
  return way_out(*this, Status::skipped);
}

void FlowChart::link() {
  const auto edges_from = [this](Place place) {
    return std::array{edge_from(place, Status::success), edge_from(place, Status::failure)};
  };
  for (Branch& branch : branches) branch.after = edges_from(branch.place);
  for (Leaf& leaf : leaves) {
    leaf.after = edges_from(leaf.place);
    leaf.first_guard = static_cast<std::uint32_t>(guarded_places.size());
    for (Place place = leaf.place; place.branch != no_branch;
         place = branches[place.branch].place) {
      const Branch& branch = branches[place.branch];
      leaf.top_position = place.position;
      if (!branch.rules.reactive || place.position == 0) continue;
      guarded_places.push_back(place);
      leaf.guard_reads |= branch.parts[place.position].reads_before;
      leaf.guard_levels |= 1U << branch.level;
    }
    leaf.end_guard = static_cast<std::uint32_t>(guarded_places.size());
    std::reverse(guarded_places.begin() + leaf.first_guard, guarded_places.end());
  }
}

}  // namespace wits::tree
