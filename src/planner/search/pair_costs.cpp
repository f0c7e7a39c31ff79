#include "planner/search/pair_costs.hpp"

#include <cstring>
#include <utility>

namespace wits::planner {
namespace {

template <class Visit>
[[gnu::always_inline]] inline void for_each_bit(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

// Loops over a row are not unrolled, because GCC vectorises them only while they are loops.
template <std::size_t Width>
using Row = std::array<std::int16_t, Width>;

/// All ones in the lanes whose bits are set. Rows are then combined without branches.
template <std::size_t Width>
Row<Width> lanes_of(std::uint64_t bits) {
  static constexpr auto by_byte = [] {
    std::array<Row<8>, 256> rows{};
    for (std::size_t at = 0; at < std::size_t{256} * 8; ++at) {
      rows[at / 8][at % 8] = (at / 8 >> at % 8 & 1) != 0 ? -1 : 0;
    }
    return rows;
  }();
  Row<Width> lanes;
  for (std::size_t first = 0; first < Width; first += 8) {
    std::memcpy(&lanes[first], &by_byte[bits >> first & 255], sizeof(Row<8>));
  }
  return lanes;
}

/// Raises `row` to each of the table's rows for `facts`, and gives its highest lane among `facts`.
template <std::size_t Width>
[[gnu::always_inline]] inline std::int16_t raise(Row<Width>& row, const std::int16_t* table,
                                                 std::uint64_t facts) {
  for_each_bit(facts, [&](std::size_t fact) {
    Row<Width> other;
    std::memcpy(&other, table + fact * Width, sizeof other);
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < Width; ++lane) row[lane] = std::max(row[lane], other[lane]);
  });
  const Row<Width> chosen = lanes_of<Width>(facts);
  std::int16_t highest = 0;
#pragma GCC unroll 1
  for (std::size_t lane = 0; lane < Width; ++lane) {
    highest = std::max(highest, static_cast<std::int16_t>(row[lane] & chosen[lane]));
  }
  return highest;
}

}  // namespace

std::uint64_t PairCosts::build(std::span<const WordOperator> operators, std::size_t fact_count,
                               std::uint64_t start) {
  choose_unit(operators);
  fact_count_ = fact_count;
  width_ = std::max<std::size_t>(std::bit_ceil(fact_count), 16);
  table_.resize(std::max(table_.size(), fact_count * width_));
  std::fill_n(table_.begin(), fact_count * width_, never);
  if (width_ == 16) return fill<16>(operators, start);
  return width_ == 32 ? fill<32>(operators, start) : fill<64>(operators, start);
}

double PairCosts::estimate(std::uint64_t facts) const {
  const Cost cost = width_ == 16   ? dearest_pair<16>(facts)
                    : width_ == 32 ? dearest_pair<32>(facts)
                                   : dearest_pair<64>(facts);
  return cost == never ? impossible : cost * unit_;
}

std::uint64_t PairCosts::excluded_by(std::uint64_t facts) const {
  std::uint64_t excluded = 0;
  for_each_bit(facts, [&](std::size_t fact) { excluded |= exclusions_[fact]; });
  return excluded;
}

template <std::size_t Width>
PairCosts::Cost PairCosts::dearest_pair(std::uint64_t facts) const {
  Row<Width> row{};
  return raise(row, table_.data(), facts);
}

/// A power of two, so that scaling is exact.
void PairCosts::choose_unit(std::span<const WordOperator> operators) {
  double dearest = 0;
  for (const WordOperator& op : operators) dearest = std::max(dearest, op.cost);
  unit_ = 0x1p-16;
  while (dearest > unit_ * dearest_operator) unit_ *= 2;
  units_per_cost_ = 1 / unit_;
}

template <std::size_t Width>
std::uint64_t PairCosts::fill(std::span<const WordOperator> operators, std::uint64_t start) {
  std::array<Cost, Width> singles;
  singles.fill(never);
  for_each_bit(start, [&](std::size_t fact) { singles[fact] = 0; });
  for_each_bit(start, [&](std::size_t fact) { std::ranges::copy(singles, &table_[fact * Width]); });
  std::uint64_t work = 0;
  for (std::uint64_t stale = ~std::uint64_t{0}; stale != 0;) {
    std::uint64_t changed = 0;
    for (const WordOperator& op : operators) {
      if (op.needs != 0 && (op.needs & (stale | changed)) == 0) continue;
      changed |= relax<Width>(op, singles.data());
      work += Width / 4;
    }
    stale = changed;
  }
  for (std::size_t fact = 0; fact < fact_count_; ++fact) {
    std::uint64_t excluded = 0;
    for (std::size_t other = fact_count_; other-- > 0;) {
      excluded = excluded * 2 + (table_[fact * Width + other] == never ? 1 : 0);
    }
    exclusions_[fact] = excluded;
  }
  return work;
}

/// Lowers the cost of the pairs that `op` achieves, and returns the facts whose rows changed.
template <std::size_t Width>
std::uint64_t PairCosts::relax(const WordOperator& op, Cost* singles) {
  Cost* const table = table_.data();
  // For each fact, the cost of having it together with the preconditions, and then after `op`.
  Row<Width> with;
  std::memcpy(&with, singles, sizeof with);
  const Cost before = raise(with, table, op.needs);
  if (before == never) return 0;

  const auto own = static_cast<Cost>(op.cost * units_per_cost_);
  const Row<Width> set = lanes_of<Width>(op.sets);
  const Row<Width> cleared = lanes_of<Width>(op.clears);
#pragma GCC unroll 1
  for (std::size_t fact = 0; fact < Width; ++fact) {
    const Cost floor = std::max(before, static_cast<Cost>(cleared[fact] & never));
    const Cost cost = std::max(floor, static_cast<Cost>(with[fact] & ~set[fact]));
    with[fact] = std::max(cost, std::min(static_cast<Cost>(cost + own), Cost{never - 1}));
  }

  std::uint64_t changed = 0;
  for_each_bit(op.sets, [&](std::size_t achieved) {
    Row<Width> row;
    std::memcpy(&row, table + achieved * Width, sizeof row);
    Cost gain = 0;
#pragma GCC unroll 1
    for (std::size_t fact = 0; fact < Width; ++fact) {
      gain = std::max(gain, static_cast<Cost>(row[fact] - with[fact]));
      row[fact] = std::min(row[fact], with[fact]);
    }
    if (gain == 0) return;
    std::uint64_t lowered = 0;
    for (std::size_t fact = fact_count_; fact-- > 0;) {
      lowered = lowered * 2 +
                (std::exchange(table[fact * Width + achieved], row[fact]) != row[fact] ? 1 : 0);
    }
    std::memcpy(table + achieved * Width, &row, sizeof row);
    singles[achieved] = row[achieved];
    changed |= lowered | std::uint64_t{1} << achieved;
  });
  return changed;
}

}  // namespace wits::planner
