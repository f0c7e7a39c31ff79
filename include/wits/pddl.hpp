#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "wits/diagnostics.hpp"
#include "wits/host.hpp"
#include "wits/node.hpp"

namespace wits {
class BrainBuilder;
}

namespace wits::pddl {

struct Options {
  /// Above 1, the search is faster and the plan costs at most this many times the least.
  double weight = 1;
  /// A unit of work takes a few nanoseconds, and counts the same on every machine.
  std::uint64_t max_work = 20'000'000'000;
  std::uint64_t max_memory_bytes = std::uint64_t{256} << 20;
  /// Called now and then during a long search, with the number of states expanded.
  std::function<void(std::uint64_t)> progress;
  ReadFile read = read_file;
};

struct Solution {
  enum class Status : std::uint8_t { solved, unsolvable, limit };

  Status status = Status::solved;
  std::vector<std::string> plan;  ///< Such as "(move a b)".
  double cost = 0;
  std::string reason;  ///< Why there is no plan.
  std::uint64_t expanded = 0;
  double prepare_us = 0;  ///< Grounding and pruning, without reading the files.
  double search_us = 0;
};

/// Finds a cheapest plan for a problem file in a domain file.
Result<Solution> solve(const std::string& domain_path, const std::string& problem_path,
                       const Options& options = {});

/// Reports what is wrong with domain and problem files, given in any order. A problem is checked
/// against its domain if that is among them, and for its form alone if not.
Diagnostics check(const std::vector<std::string>& paths, const ReadFile& read = read_file);

/// A domain as an action set, for BrainBuilder::add. The problem gives the objects, the keys' first
/// values and the usual goal. It declares a key for each atom, such as `at.home` for `(at home)`.
/// A step runs the builder's behaviour, or else the action, of its name.
Result<Node> action_set(const Text& name, const std::string& domain_path,
                        const std::string& problem_path, BrainBuilder& builder,
                        const ReadFile& read = read_file);

}  // namespace wits::pddl
