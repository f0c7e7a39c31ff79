#pragma once

#include "core/allocator.hpp"
#include "memory/ground_grid.hpp"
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
    const std::size_t cell = place_of(grid_.cell_of(position.x), grid_.cell_of(position.z));
    return (cells_[cell / 64] >> cell % 64 & 1) != 0;
  }

 private:
  [[nodiscard]] std::size_t place_of(std::int64_t column, std::int64_t row) const {
    return static_cast<std::size_t>((row & (side_ - 1)) * side_ + (column & (side_ - 1)));
  }

  Vector<std::uint64_t> cells_;  ///< A square of `side_` cells, which wraps around at its edges.
  std::int64_t side_ = 0;
  float radius_ = -1;
  GroundGrid grid_;
};

}  // namespace wits::detail
