#pragma once

#include "planner/search/task.hpp"

namespace wits::planner {

/// Estimates the cost of the goals that ask for an amount, such as `wood >= 20`, as the shortfall
/// times the lowest price of a unit.
class Counters : Buffered {
 public:
  explicit Counters(std::pmr::memory_resource* resource) : Buffered(resource) {}

  /// Takes the share that it counts out of each operator's entry in `costs`, so that another
  /// estimate, made with the rest, can be added to this one.
  void build(const Task& task, std::span<double> costs);
  [[nodiscard]] double estimate(const std::uint64_t* state) const;

 private:
  struct Counter {
    std::uint32_t word;
    double target;
    double sign;  ///< 1 if the variable must rise to the target, -1 if it must fall.
    double price;
  };

  bool find_amounts(const Task& task, Variable variable);
  void add(Counter counter, std::span<double> costs);

  Buffer<Counter> counters_{memory};
  Buffer<double> amounts_{memory};
};

}  // namespace wits::planner
