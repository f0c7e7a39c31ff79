#pragma once

#include "planner/search/counters.hpp"
#include "planner/search/frontier.hpp"
#include "planner/search/landmarks.hpp"

namespace wits::planner {

/// A* from the start over whole states; it handles every task. When guided, a node waits in the
/// queue with a bound from its parent's landmarks, and gets its own only if its turn comes.
class Forward : Buffered {
 public:
  explicit Forward(std::pmr::memory_resource* resource) : Buffered(resource) {}

  void start(const Task& task, bool guided, Frontier& frontier, Effort& effort);
  /// Estimates or expands one node. When solved, `path` has the plan's operators; on a bad cost,
  /// the operator at fault.
  Progress step(const Task& task, Frontier& frontier, Effort& effort, Buffer<std::uint32_t>& path);

  /// The cost of a plan from the start.
  double cost_of(const Task& task, std::span<const std::uint32_t> path);
  [[nodiscard]] std::size_t bytes() const { return landmarks_.bytes(); }

 private:
  bool keeps_its_turn(std::uint32_t index, Frontier& frontier, Effort& effort);
  void load(const Task& task, const std::uint64_t* state);
  [[nodiscard]] double cost_here(const Task& task, std::uint32_t op) const;
  void make_successor(const Task& task, std::uint32_t op);
  void recheck(const Task& task, std::uint32_t op);
  void reach(Frontier& frontier, const Node& arrival);

  bool guided_ = false;
  Counters counters_{memory};
  Landmarks landmarks_{memory};
  Buffer<double> by_operator_{memory};
  Buffer<std::uint64_t> state_{memory};
  Buffer<std::uint64_t> successor_{memory};
  Buffer<double> values_{memory};  ///< By variable, for formulas to read.
};

}  // namespace wits::planner
