#include "tree/flow_chart.hpp"

#include <algorithm>

namespace wits::tree {
namespace {

FlowChart::Edge edge_to(std::uint32_t next, std::uint32_t level) {
  return {next, 1U << level, FlowChart::marks_above(level)};
}

/// Leaving the chart keeps what is known of the top level, which a root carries over.
FlowChart::Edge way_out(const FlowChart& chart, Status status) {
  return edge_to(
      static_cast<std::uint32_t>(chart.leaves.size()) + static_cast<std::uint32_t>(status), 1);
}

}  // namespace

FlowChart::Edge FlowChart::edge_from(Place place, Status status) const {
  if (place.branch == no_branch) return way_out(*this, status);
  const Branch& branch = branches[place.branch];
  if (status == branch.rules.go_on && place.position + 1 < branch.parts.size()) {
    return edge_to(branch.parts[place.position + 1].first, branch.level);
  }
  return branch.after[branch.rules.result_for(status) == Status::failure ? 1 : 0];
}

std::pair<FlowChart::Edge, std::uint32_t> FlowChart::edge_when_skipped(Place place,
                                                                       std::uint32_t marks) const {
  for (; place.branch != no_branch; place = branches[place.branch].place) {
    const Branch& branch = branches[place.branch];
    const bool all_so_far = only_skips(place, marks);
    if (all_so_far && place.position + 1 == branch.parts.size()) continue;
    return {edge_from(place, branch.rules.go_on), all_so_far ? skipped_mark(branch.level) : 0};
  }
  return {way_out(*this, Status::skipped), 0};
}

void FlowChart::link() {
  const auto edges_from = [this](Place place) {
    return std::array{edge_from(place, Status::success), edge_from(place, Status::failure)};
  };
  for (Branch& branch : branches) branch.after = edges_from(branch.place);
  for (Leaf& leaf : leaves) {
    leaf.after = edges_from(leaf.place);
    if (leaf.child.behavior != nullptr) leaf.call_site = leaf.child.behavior->call_site;
    for (Place place = leaf.place; place.branch != no_branch;
         place = branches[place.branch].place) {
      const Branch& branch = branches[place.branch];
      for (Edge& edge : leaf.after) edge.top_position = place.position;
      if (!branch.rules.reactive || place.position == 0) continue;
      leaf.guards.push_back({branch.parts[0].first, branch.parts[place.position].first,
                             marks_above(branch.level), -skipped_mark(branch.level) << 1,
                             branch.level, branch.parts.data()});
      leaf.guard_reads |= branch.parts[place.position].reads_before;
      leaf.guard_levels |= 1U << branch.level;
    }
    std::reverse(leaf.guards.begin(), leaf.guards.end());
  }
}

}  // namespace wits::tree
