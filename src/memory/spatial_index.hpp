#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/allocator.hpp"
#include "memory/ground_grid.hpp"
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

  explicit SpatialIndex(Memory* memory) : added_(memory), sorted_(memory), ends_(memory) {}

  void clear() { added_.clear(); }
  /// Makes room at once for the most points that it may get, so that it never allocates again.
  void reserve(std::size_t count);
  /// A position that is not finite is near nothing.
  void add(Vec3 position, std::uint32_t id) { added_.push_back({position, id}); }
  /// Call after adding. Queries are quickest with a radius near `cell_size`.
  void build(float cell_size);
  [[nodiscard]] std::span<const Point> added() const { return added_; }
  [[nodiscard]] bool empty() const { return added_.empty(); }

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

  [[nodiscard]] Span cells_around(double coordinate, double radius) const {
    const double padded = radius * 1.00001;  // Distances are rounded to floats.
    const std::int64_t first = grid_.cell_of(coordinate - padded);
    const std::int64_t count = grid_.cell_of(coordinate + padded) - first + 1;
    return {static_cast<std::uint32_t>(first) & (side_ - 1),
            static_cast<std::uint32_t>(std::clamp<std::int64_t>(count, 0, side_))};
  }

  [[nodiscard]] std::uint32_t bucket_of(Vec3 position) const;

  Vector<Point> added_;
  Vector<Point> sorted_;
  Vector<std::uint32_t> ends_;  ///< Cell c holds sorted_[ends_[c]] up to sorted_[ends_[c + 1]].
  std::uint32_t side_ = 1;
  GroundGrid grid_;
};

}  // namespace wits::detail
