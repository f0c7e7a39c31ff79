#include "planner/search/pair_costs.hpp"

#include <array>

namespace wits::planner {
namespace {

template <class Visit>
void for_each_bit(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

}  // namespace

std::uint64_t PairCosts::build(std::span<const WordOperator> operators, std::size_t fact_count,
                               std::uint64_t start) {
  choose_unit(operators);
  width_ = std::max<std::size_t>(std::bit_ceil(fact_count), 16);
  table_.resize(std::max(table_.size(), fact_count * width_));
  std::fill_n(table_.begin(), fact_count * width_, never);
  if (width_ == 16) return fill<16>(operators, start);
  return width_ == 32 ? fill<32>(operators, start) : fill<64>(operators, start);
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
  return work;
}

/// Lowers the cost of the pairs that `op` achieves, and returns the facts whose rows changed.
template <std::size_t Width>
std::uint64_t PairCosts::relax(const WordOperator& op, Cost* singles) {
  Cost* const table = table_.data();
  // For each fact, the cost of having it together with the preconditions, and then after `op`.
  std::array<Cost, Width> with;
  std::copy_n(singles, Width, with.begin());
  for_each_bit(op.needs, [&](std::size_t need) {
    const Cost* const row = table + need * Width;
    for (std::size_t fact = 0; fact < Width; ++fact) with[fact] = std::max(with[fact], row[fact]);
  });
  Cost before = 0;
  for_each_bit(op.needs, [&](std::size_t need) { before = std::max(before, with[need]); });
  if (before == never) return 0;

  const auto own = static_cast<Cost>(op.cost * units_per_cost_);
  const auto after = [own](Cost cost) {
    return std::max(cost, std::min(static_cast<Cost>(cost + own), Cost{never - 1}));
  };
  for (Cost& cost : with) cost = after(std::max(cost, before));
  for_each_bit(op.clears, [&](std::size_t fact) { with[fact] = never; });
  for_each_bit(op.sets, [&](std::size_t fact) { with[fact] = after(before); });

  std::uint64_t changed = 0;
  for_each_bit(op.sets, [&](std::size_t achieved) {
    Cost* const row = table + achieved * Width;
    Cost gain = 0;
    for (std::size_t fact = 0; fact < Width; ++fact) {
      gain = std::max(gain, static_cast<Cost>(row[fact] - with[fact]));
    }
    if (gain == 0) return;
    for (std::size_t fact = 0; fact < Width; ++fact) {
      if (with[fact] >= row[fact]) continue;
      row[fact] = table[fact * Width + achieved] = with[fact];
      changed |= std::uint64_t{1} << fact;
    }
    singles[achieved] = row[achieved];
    changed |= std::uint64_t{1} << achieved;
  });
  return changed;
}

}  // namespace wits::planner
