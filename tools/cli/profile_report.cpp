#include "profile_report.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <numeric>

#include "console.hpp"
#include "stage/play/measure.hpp"

namespace wits::cli {
namespace {

constexpr std::size_t costliest_nodes = 10;

std::string short_place(const Location& where) {
  if (where.line == 0) return "";
  return fmt::format("{}:{}", std::filesystem::path(where.file_name()).filename().string(),
                     where.line);
}

void print_behaviors(const BrainProfile& profile) {
  constexpr auto row = "  {:<34.34} {:>10} {:>10} {:>6} {:>10}\n";
  const auto print = [&](std::string_view name, const std::string& ticks, double own,
                         double total) {
    fmt::print(row, name, ticks, fmt::format("{:.3f}", own * 1e3),
               fmt::format("{:.0f}%", profile.seconds > 0 ? 100 * own / profile.seconds : 0),
               fmt::format("{:.3f}", total * 1e3));
  };
  fmt::print(row, "Behaviour", "ticks", "own ms", "", "total ms");
  for (const auto& [name, ticks, own, total] : profile.behaviors)
    print(name, ticks == 0 ? "" : std::to_string(ticks), own, total);
  print("(waking, and batched actions)", "", profile.waking_seconds, profile.waking_seconds);
}

void print_nodes(const BrainProfile& profile) {
  std::vector<std::size_t> order(profile.nodes.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::erase_if(order, [&](std::size_t node) { return profile.nodes[node].ticks == 0; });
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t node) { return profile.nodes[node].own_seconds; });
  order.resize(std::min(order.size(), costliest_nodes));
  constexpr auto row = "  {:<34.34} {:>10} {:>10} {:>10} {:>8} {:>8}  {}\n";
  fmt::print("\n");
  fmt::print(row, "Costliest nodes", "ticks", "own ms", "succeeded", "failed", "halted", "where");
  for (const std::size_t id : order) {
    const NodeProfile& node = profile.nodes[id];
    fmt::print(row, node.title, node.ticks, fmt::format("{:.3f}", node.own_seconds * 1e3),
               node.succeeded, node.failed, node.halted,
               short_place(profile.brain.nodes()[id].where));
  }
}

/// A behaviour that is used in several places is told of once, and only if no use of it ran.
void print_never_ran(const BrainProfile& profile) {
  const auto identity = [&](std::size_t id) {
    const Location& where = profile.brain.nodes()[id].where;
    return fmt::format("{}:{}:{} {}", where.file_name(), where.line, where.column,
                       profile.nodes[id].title);
  };
  std::map<std::string, bool> is_settled;
  for (std::size_t id = 0; id < profile.nodes.size(); ++id)
    is_settled[identity(id)] |= profile.nodes[id].ticks + profile.nodes[id].halted != 0;
  const char* heading = "\n  Never ran\n";
  for (const std::uint32_t id : profile.never_ran) {
    if (std::exchange(is_settled[identity(id)], true)) continue;
    const NodeProfile& node = profile.nodes[id];
    fmt::print("{}    {}{}  {}\n", std::exchange(heading, ""), node.title,
               node.title == node.behavior ? "" : ", in " + node.behavior,
               short_place(profile.brain.nodes()[id].where));
  }
}

/// Several populations or objects may share a brain file, and each is measured apart.
std::string title_of(const Brain& brain, const stage::Scene& scene) {
  const std::string kind = kind_with(brain, scene);
  if (brain.name().empty()) return kind.empty() ? "a brain of the scene's own" : kind;
  return kind.empty() || kind == brain.name() ? brain.name()
                                              : fmt::format("{} ({})", kind, brain.name());
}

}  // namespace

std::string kind_with(const Brain& brain, const stage::Scene& scene) {
  const std::uint32_t number = stage::archetype_with(scene, brain);
  if (number == stage::none) return {};
  const stage::Archetype& kind = scene.archetypes[number];
  return kind.part == stage::Archetype::Part::offstage ? "" : kind.name.text;
}

void print_profile(const Profile& profile, const stage::Scene& scene) {
  for (const BrainProfile& brain : profile.brains) {
    if (brain.agent_ticks == 0) continue;
    fmt::print("\nProfile of {}: {:.3f} ms, with {}{}\n\n", title_of(brain.brain, scene),
               brain.seconds * 1e3, counted(brain.agent_ticks, "waking tick"),
               profile.sample == 1 ? "" : fmt::format(" of one agent in {}", profile.sample));
    print_behaviors(brain);
    print_nodes(brain);
    print_never_ran(brain);
  }
}

void report_plan_failures(std::span<const PlanFailure> failures) {
  Diagnostics warnings;
  for (const auto& [where, why, count, agent, tick] : failures) {
    warnings.warning(
        where, fmt::format("this plan failed: {} ({} in this run, first for agent {} at tick {})",
                           why, counted(count, "time"), agent.index, tick));
  }
  report(warnings);
}

}  // namespace wits::cli
