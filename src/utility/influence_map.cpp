#include "utility/influence_map.hpp"

#include <bit>

#include "core/math.hpp"

namespace wits::utility {
namespace {

void fill_with_zeros(Vector<float>& cells, std::size_t count) {
  if (count > cells.capacity()) cells.reserve(count + count / 2);
  cells.assign(count, 0);
}

}  // namespace

std::size_t InfluenceMap::cell_of(Vec3 position) const {
  const double column = position.x / cell_size_ - first_column_;
  const double row = position.z / cell_size_ - first_row_;
  if (!(column >= 0 && column < columns_ && row >= 0 && row < rows_)) return ~std::size_t{0};
  return std::size_t{static_cast<std::uint32_t>(row)} * columns_ +
         static_cast<std::uint32_t>(column);
}

std::uint32_t InfluenceMap::cover(Stamp stamp, std::span<const Emitter> sources) {
  constexpr double most_cells = 1 << 22;
  Vec3 low = sources.empty() ? Vec3{} : sources.front().position;
  Vec3 high = low;
  for (const auto& [at, strength] : sources) {
    low = {std::min(low.x, at.x), 0, std::min(low.z, at.z)};
    high = {std::max(high.x, at.x), 0, std::max(high.z, at.z)};
  }
  for (cell_size_ = stamp.cell_size;; cell_size_ *= 2) {
    const double reach = math::floor(stamp.radius / cell_size_);
    // One more at each side, since rounding may put a source across a cell's edge.
    first_column_ = math::floor(low.x / cell_size_) - reach - 1;
    first_row_ = math::floor(low.z / cell_size_) - reach - 1;
    const double columns = math::floor(high.x / cell_size_) + reach + 2 - first_column_;
    const double rows = math::floor(high.z / cell_size_) + reach + 2 - first_row_;
    if (columns * rows > most_cells) continue;
    columns_ = static_cast<std::uint32_t>(columns);
    rows_ = static_cast<std::uint32_t>(rows);
    return static_cast<std::uint32_t>(reach);
  }
}

void InfluenceMap::rebuild(Stamp stamp, std::span<const Emitter> sources, Vector<float>& room) {
  const std::size_t reach = cover(stamp, sources);
  const std::size_t side = 2 * reach + 1;
  const std::size_t count = std::size_t{columns_} * rows_;
  fill_with_zeros(cells_, count);
  fill_with_zeros(room, count + side * side);
  float* const strengths = room.data();
  float* const weights = strengths + count;
  for (std::size_t i = 0; i < side * side; ++i) {
    const auto offset = [&](std::size_t at) {
      return (static_cast<double>(at) - static_cast<double>(reach)) * cell_size_ / stamp.radius;
    };
    const double squared =
        offset(i / side) * offset(i / side) + offset(i % side) * offset(i % side);
    if (squared < 1)
      weights[i] = static_cast<float>(1 - math::pow(std::sqrt(squared), stamp.falloff));
  }
  // Sources that share a cell are stamped as one.
  for (const Emitter& source : sources) strengths[cell_of(source.position)] += source.strength;
  for (std::size_t cell = 0; cell < count; ++cell) {
    const float strength = strengths[cell];
    if (strength == 0) continue;
    float* line = &cells_[cell - reach * columns_ - reach];
    for (std::size_t row = 0; row < side; ++row, line += row < side ? columns_ : 0) {
      for (std::size_t i = 0; i < side; ++i) line[i] += strength * weights[row * side + i];
    }
  }
}

void InfluenceMap::hash(Hasher& hasher) const {
  hasher.add(static_cast<std::uint64_t>(next_rebuild));
  for (const double part : {cell_size_, first_column_, first_row_}) {
    hasher.add(std::bit_cast<std::uint64_t>(part));
  }
  hasher.add(columns_);
  hasher.add(std::as_bytes(std::span(cells_)));
}

void InfluenceMap::save(detail::ArchiveWriter& out) const {
  out.plain(identity);
  out.signed_number(next_rebuild);
  for (const double part : {cell_size_, first_column_, first_row_}) out.plain(part);
  out.number(columns_);
  out.number(rows_);
  out.list(cells_);
}

void InfluenceMap::load(detail::ArchiveReader& in) {
  identity = in.plain<std::uint64_t>();
  next_rebuild = in.signed_number();
  for (double* const part : {&cell_size_, &first_column_, &first_row_}) *part = in.plain<double>();
  columns_ = in.word();
  rows_ = in.word();
  in.list(cells_);
}

}  // namespace wits::utility
