#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>

#include "planner/search/lists.hpp"

namespace wits::planner {

/// An operator of a propositional task whose facts fit in one word.
struct WordOperator {
  std::uint64_t needs = 0;
  std::uint64_t sets = 0;
  std::uint64_t clears = 0;
  double cost = 0;
};

/// The h² heuristic: for each pair of facts, a lower bound on the cost of making both true.
/// Costs are scaled and rounded down to 16 bits, so that whole rows are updated as vectors.
class PairCosts : Buffered {
 public:
  static constexpr double impossible = std::numeric_limits<double>::infinity();

  explicit PairCosts(std::pmr::memory_resource* resource) : Buffered(resource) {}

  /// Returns the work done.
  std::uint64_t build(std::span<const WordOperator> operators, std::size_t fact_count,
                      std::uint64_t start);

  /// A lower bound on the cost of making all of `facts` true, or `impossible`.
  [[nodiscard]] double estimate(std::uint64_t facts) const;
  /// The facts that can never be true together with all of `facts`.
  [[nodiscard]] std::uint64_t excluded_by(std::uint64_t facts) const;

 private:
  using Cost = std::int16_t;
  static constexpr Cost never = 32000;
  static constexpr Cost dearest_operator = 512;

  template <std::size_t Width>
  [[nodiscard]] Cost dearest_pair(std::uint64_t facts) const;
  void choose_unit(std::span<const WordOperator> operators);
  template <std::size_t Width>
  std::uint64_t fill(std::span<const WordOperator> operators, std::uint64_t start);
  template <std::size_t Width>
  std::uint64_t relax(const WordOperator& op, Cost* singles);

  std::size_t fact_count_ = 0;
  std::size_t width_ = 0;
  double unit_ = 1;
  double units_per_cost_ = 1;
  Buffer<Cost> table_{memory};
  std::array<std::uint64_t, 64> exclusions_{};
};

}  // namespace wits::planner
