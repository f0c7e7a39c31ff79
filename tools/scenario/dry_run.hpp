#pragma once

#include <map>

#include "wits/builder.hpp"
#include "wits/host.hpp"
#include "wits/value.hpp"

namespace wits::scenario {

/// A run of one tree whose leaves give scripted results.
struct DryRun {
  std::string path;
  std::string main;  ///< The tree to run, in place of the file's own choice.
  /// For each action, the results of its ticks in a cycle: `S`, `F` and `R`. Never empty.
  std::map<std::string, std::string> leaves;
  std::uint64_t ticks = 0;
  /// The actions, keys and tags that the brain's usual host gives it.
  BrainBuilder host{};
};

struct DryRunLog {
  /// One line for each tick, such as `A:S C:R B:halt -> RUNNING`.
  std::vector<std::string> ticks;
  /// The root's entries that hold a value at the end.
  std::map<std::string, OwnedValue> blackboard;
  Diagnostics faults;
};

inline constexpr double dry_run_step = 1.0 / 60;

Result<DryRunLog> dry_run(const DryRun& run, const ReadFile& read = read_file);

}  // namespace wits::scenario
