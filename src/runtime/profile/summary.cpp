// Adds a profiler's tallies up, by node and by behaviour.

#include <numeric>

#include "runtime/profile/profiler.hpp"
#include "runtime/why/twin.hpp"

namespace wits::detail {
namespace {

/// Totals, the counts of parts, and what never ran. Children follow their parents.
void add_up_tree(const Program& twin, BrainProfile& profile) {
  const std::vector<TwinNode>& own = twin.index->nodes;
  std::vector<NodeProfile>& nodes = profile.nodes;
  std::vector<bool> can_run(nodes.size());
  std::vector<bool> ran(nodes.size());
  for (std::size_t node = nodes.size(); node-- > 0;) {
    NodeProfile& inner = nodes[node];
    inner.total_seconds += inner.own_seconds;
    if (!own[node].is_part) can_run[node] = true;
    if (inner.ticks + inner.halted != 0) ran[node] = true;
    const std::uint32_t parent = twin.nodes[node].parent;
    if (parent == no_node) continue;
    nodes[parent].total_seconds += inner.total_seconds;
    if (can_run[node]) can_run[parent] = true;
    if (ran[node]) ran[parent] = true;
    if (!own[parent].is_part) continue;
    nodes[parent].ticks += inner.ticks;
    nodes[parent].succeeded += inner.succeeded;
    nodes[parent].failed += inner.failed;
    nodes[parent].halted += inner.halted;
  }
  for (std::uint32_t node = 0; node < nodes.size(); ++node) {
    const std::uint32_t parent = twin.nodes[node].parent;
    if (can_run[node] && !ran[node] && (parent == no_node || ran[parent]))
      profile.never_ran.push_back(node);
  }
}

void add_up_behaviors(const Program& twin, BrainProfile& profile) {
  std::map<std::string_view, BehaviorProfile> by_name;
  for (std::size_t node = 0; node < profile.nodes.size(); ++node) {
    const NodeProfile& measured = profile.nodes[node];
    const std::uint32_t parent = twin.nodes[node].parent;
    BehaviorProfile& behavior = by_name[measured.behavior];
    behavior.own_seconds += measured.own_seconds;
    if (parent != no_node && profile.nodes[parent].behavior == measured.behavior) continue;
    behavior.ticks += measured.ticks;
    behavior.total_seconds += measured.total_seconds;
  }
  for (auto& [name, behavior] : by_name) {
    behavior.name = name;
    if (behavior.ticks != 0 || behavior.total_seconds > 0) profile.behaviors.push_back(behavior);
  }
  std::ranges::stable_sort(profile.behaviors, std::greater(), &BehaviorProfile::own_seconds);
}

}  // namespace

BrainProfile Profiler::report(std::size_t subject) const {
  const Program& twin = *subjects_[subject].twin;
  const auto seconds = [](std::int64_t time) { return static_cast<double>(time) / 1e9; };
  BrainProfile profile{subjects_[subject].brain};
  for (std::uint32_t node = 0; node < twin.nodes.size(); ++node)
    profile.nodes.push_back({title_of(twin, node), home_of(twin, node)});
  for (const Desk& desk : desks_) {
    const Tallies& tallies = desk.brains[subject];
    for (std::size_t node = 0; node < tallies.size(); ++node) {
      const Tally& tally = tallies[node];
      const double shared = seconds(tally.shared) / options_.sample;
      const double all = seconds(tally.own + tally.job) + shared;
      profile.seconds += all;
      if (node == profile.nodes.size()) {
        profile.agent_ticks += tally.ticks;
        profile.waking_seconds += shared;
        continue;
      }
      NodeProfile& sum = profile.nodes[node];
      sum.ticks += tally.ticks;
      sum.succeeded += tally.succeeded;
      sum.failed += tally.failed;
      sum.halted += tally.halted;
      sum.own_seconds += all;
      sum.job_seconds += seconds(tally.job);
    }
  }
  add_up_tree(twin, profile);
  add_up_behaviors(twin, profile);
  return profile;
}

Profile Profiler::report() const {
  std::vector<BrainProfile> brains;
  for (std::size_t subject = 0; subject < subjects_.size(); ++subject)
    brains.push_back(report(subject));
  std::vector<std::uint32_t> order(brains.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::uint32_t at) { return brains[at].seconds; });

  Profile profile{steps_, options_.sample, {}, spans_};
  std::vector<std::uint32_t> places(brains.size());
  for (const std::uint32_t at : order) {
    places[at] = static_cast<std::uint32_t>(profile.brains.size());
    profile.brains.push_back(std::move(brains[at]));
  }
  for (ProfileSpan& span : profile.spans) {
    if (span.of != ProfileSpan::Of::step) span.brain = places[span.brain];
  }
  return profile;
}

}  // namespace wits::detail
