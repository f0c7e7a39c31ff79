#pragma once

#include "planner/search/frontier.hpp"
#include "planner/search/pair_costs.hpp"
#include "planner/search/task.hpp"

namespace wits::planner {

/// A* from the goal to the start, over sets of facts still to achieve. Every estimate is a cost
/// from the same start, so one table of pair costs serves the whole search.
class Backward : Buffered {
 public:
  explicit Backward(std::pmr::memory_resource* resource) : Buffered(resource) {}

  static bool suits(const Task& task) {
    return task.is_propositional() && task.bit_words == 1 && task.operators.size() <= max_operators;
  }

  void start(const Task& task, Frontier& frontier, Effort& effort);
  /// Expands one node. When solved, `path` has the plan's operators.
  Progress step(const Task& task, Frontier& frontier, Effort& effort, Buffer<std::uint32_t>& path);

 private:
  static constexpr std::size_t max_operators = 256;

  void reach(Frontier& frontier, std::uint64_t facts, const Node& arrival) const;
  void drop_pointless(std::uint64_t state, Buffer<std::uint32_t>& path) const;

  Buffer<WordOperator> operators_{memory};
  PairCosts pairs_{memory};
};

}  // namespace wits::planner
