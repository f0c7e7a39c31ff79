#pragma once

#include <cstdint>

#include "core/allocator.hpp"
#include "wits/vec3.hpp"

namespace wits::detail {

/// The ground near a few points, as one bit a cell. It tells the many who are far from all of them
/// so, far quicker than a SpatialIndex could.
class Surroundings {
 public:
  explicit Surroundings(Memory* memory) : cells_(memory) {}

  /// Makes it empty, for about `count` points that each reach as far as `radius`.
  void reset(float radius, std::size_t count);
  void add(Vec3 point);

  /// Whether it was made for a reach at least this long.
  [[nodiscard]] bool covers(float radius) const { return radius <= radius_; }
  /// False only if no point is within reach.
  [[nodiscard]] bool may_include(Vec3 position) const {
    return is_marked(place_of(cell_of(position.x), cell_of(position.z))) != 0;
  }
  /// The same for 64 positions that lie side by side, as a bit for each.
  [[nodiscard]] std::uint64_t may_include_64(const std::byte* positions) const;

 private:
  /// All that is more cells than this from the origin counts as that far, since floats would
  /// round it by more than the cells' margin.
  static constexpr float farthest = 0x1p15F;

  [[nodiscard]] std::uint32_t cell_of(float coordinate) const {
    float cell = coordinate * inverse_ + farthest;
    cell = cell > 0 ? cell : 0;
    return static_cast<std::uint32_t>(cell < 2 * farthest ? cell : 2 * farthest);
  }
  [[nodiscard]] std::uint32_t place_of(std::uint32_t column, std::uint32_t row) const {
    return (row & last_) << side_bits_ | (column & last_);
  }
  [[nodiscard]] std::uint64_t is_marked(std::uint32_t place) const {
    return cells_[place / 64] >> place % 64 & 1;
  }

  Vector<std::uint64_t> cells_;  ///< A square, which wraps around at its edges.
  std::uint32_t side_bits_ = 0;
  std::uint32_t last_ = 0;  ///< The number of the last row, and of the last column.
  float radius_ = -1;
  float inverse_ = 1;  ///< Of a cell's side.
};

}  // namespace wits::detail
