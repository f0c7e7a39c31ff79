#pragma once

#include "planner/search/task.hpp"

namespace wits::planner {

/// The LM-cut heuristic (Helmert and Domshlak, 2009). A landmark is a set of operators, one of
/// which every plan must use, with a share of their costs. A state inherits the landmarks of its
/// parent that the step between them did not use, so only a few are left to find.
class Landmarks : Buffered {
 public:
  struct Estimate {
    double cost = 0;
    std::uint32_t set = none;  ///< The landmarks found; `none` if the goal cannot be reached.
  };

  explicit Landmarks(std::pmr::memory_resource* resource) : Buffered(resource) {}

  void build(const Task& task, std::span<const double> costs);
  /// `parent` is the set of the state from which `op` led here, or `none`.
  Estimate estimate(const std::uint64_t* state, std::uint32_t parent, std::uint32_t op,
                    std::uint64_t& work);
  /// Gives, for each operator, the cost of the landmarks of `set` that are left after it.
  void costs_after(std::uint32_t set, Buffer<double>& costs) const;

  [[nodiscard]] std::size_t bytes() const {
    return cuts_.bytes() + sets_.bytes() + cut_costs_.size() * sizeof(double);
  }

 private:
  struct Relaxed {
    double cost = 0;  ///< What the landmarks so far have left of it.
    std::uint32_t missing = 0;
    Bit supporter = none;  ///< Its dearest precondition, once it is reached.
  };
  struct Queued {
    double cost;
    Bit fact;
    bool operator<(const Queued& other) const {
      return cost != other.cost ? cost > other.cost : fact > other.fact;
    }
  };

  double inherit(std::uint32_t parent, std::uint32_t op);
  void explore(const std::uint64_t* state);
  double cut();
  void explore_again();
  void offer(std::uint32_t op, double cost);
  Bit next_fact();

  // The task without its deletes, with one more fact that is always true, and one more operator
  // that turns the goal into a last fact.
  Bit always_ = 0;
  Bit done_ = 0;
  Lists<Bit> needs_{memory};
  Lists<Bit> gives_{memory};
  Lists<std::uint32_t> consumers_{memory};
  Lists<std::uint32_t> achievers_{memory};
  Buffer<Relaxed> fresh_{memory};

  Lists<std::uint32_t> cuts_{memory};
  Buffer<double> cut_costs_{memory};
  Lists<std::uint32_t> sets_{memory};

  Buffer<Relaxed> operators_{memory};
  Buffer<double> fact_costs_{memory};
  double level_ = 0;              ///< The cost of the facts being settled.
  Buffer<Bit> at_level_{memory};  ///< Most facts come free with another, and skip the heap.
  std::size_t next_at_level_ = 0;
  Buffer<Queued> above_level_{memory};
  Buffer<std::uint8_t> in_zone_{memory};
  Buffer<Bit> zone_{memory};
  Buffer<std::uint32_t> cut_{memory};
  Buffer<std::uint32_t> found_{memory};
  std::uint64_t work_ = 0;
};

}  // namespace wits::planner
