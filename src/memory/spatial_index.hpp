#pragma once

#include <algorithm>
#include <cstdint>

#include "core/allocator.hpp"
#include "wits/vec3.hpp"

namespace wits::detail {

/// Finds points near a place. It is a grid on the ground that wraps around at its edges, so its
/// size follows the number of points, not the extent of the world.
class SpatialIndex {
 public:
  struct Point {
    Vec3 position;
    std::uint32_t id;
  };

  explicit SpatialIndex(Memory* memory)
      : added_(memory), sorted_(memory), ends_(memory), marks_(memory) {}

  void clear() { added_.clear(); }
  /// A position that is not finite is near nothing.
  void add(Vec3 position, std::uint32_t id) { added_.push_back({position, id}); }
  /// Call after adding. Queries are quickest with a radius near `cell_size`.
  void build(float cell_size);
  [[nodiscard]] bool empty() const { return added_.empty(); }

  /// Prepares `may_be_near`, for an index that is sparse and much asked. Call after `build`.
  void mark_surroundings();
  /// Whether `may_be_near` answers for this radius.
  [[nodiscard]] bool marks_reach(float radius) const { return radius * inverse_size_ < 0.9999; }
  /// False only if no point is within a cell's size. It is far quicker than a query.
  [[nodiscard]] bool may_be_near(Vec3 position) const {
    const std::size_t mark = mark_of(cell_of(position.x), cell_of(position.z));
    return (marks_[mark / 64] >> mark % 64 & 1) != 0;
  }

  /// Calls `visit(point, squared_distance)` for each point within `radius`, in an order that
  /// depends on the cell size.
  template <class Visit>
  void each_within(Vec3 center, float radius, Visit&& visit) const {
    if (added_.empty() || !(radius >= 0)) return;
    const float reach = radius * radius;
    const auto scan = [&](std::uint32_t first_cell, std::uint32_t end_cell) {
      for (std::uint32_t i = ends_[first_cell]; i < ends_[end_cell]; ++i) {
        const Vec3 offset = sorted_[i].position - center;
        const float squared = dot(offset, offset);
        if (squared <= reach) visit(sorted_[i], squared);
      }
    };
    const Span columns = cells_around(center.x, radius);
    const Span rows = cells_around(center.z, radius);
    for (std::uint32_t row = rows.first; row < rows.first + rows.count; ++row) {
      const std::uint32_t base = (row & (side_ - 1)) * side_;
      const std::uint32_t end = columns.first + columns.count;
      scan(base + columns.first, base + std::min(end, side_));
      if (end > side_) scan(base, base + end - side_);
    }
  }

 private:
  struct Span {
    std::uint32_t first;
    std::uint32_t count;
  };

  [[nodiscard]] std::int64_t cell_of(double coordinate) const {
    constexpr double far = 0x1p31;  // Added so that truncating rounds down.
    const double cell = coordinate * inverse_size_ + far;
    return cell > 0 ? static_cast<std::int64_t>(std::min(cell, 2 * far)) : 0;
  }

  [[nodiscard]] Span cells_around(double coordinate, double radius) const {
    const double padded = radius * 1.00001;  // Distances are rounded to floats.
    const std::int64_t first = cell_of(coordinate - padded);
    const std::int64_t count = cell_of(coordinate + padded) - first + 1;
    return {static_cast<std::uint32_t>(first) & (side_ - 1),
            static_cast<std::uint32_t>(std::clamp<std::int64_t>(count, 0, side_))};
  }

  [[nodiscard]] std::uint32_t bucket_of(Vec3 position) const;
  [[nodiscard]] std::size_t mark_of(std::int64_t column, std::int64_t row) const {
    return static_cast<std::size_t>((row & (marks_side_ - 1)) * marks_side_ +
                                    (column & (marks_side_ - 1)));
  }

  Vector<Point> added_;
  Vector<Point> sorted_;
  Vector<std::uint32_t> ends_;   ///< Cell c holds sorted_[ends_[c]] up to sorted_[ends_[c + 1]].
  Vector<std::uint64_t> marks_;  ///< A bit for each cell of a larger grid, which wraps too.
  std::int64_t marks_side_ = 0;
  std::uint32_t side_ = 1;
  double inverse_size_ = 1;
};

}  // namespace wits::detail
