#pragma once

#include <algorithm>
#include <cstdint>

#include "wits/vec3.hpp"

/// The stage is flat: every point has a y of 0. Lengths are metres.
namespace wits::stage {

/// An upright rectangle.
struct Area {
  Vec3 low;
  Vec3 high;

  static Area around(Vec3 center, float reach) { return Area{center, center}.grown(reach); }
  static Area between(Vec3 a, Vec3 b) {
    return {{std::min(a.x, b.x), 0, std::min(a.z, b.z)},
            {std::max(a.x, b.x), 0, std::max(a.z, b.z)}};
  }
  [[nodiscard]] Vec3 size() const { return high - low; }
  [[nodiscard]] Vec3 center() const { return (low + high) / 2; }
  [[nodiscard]] Area grown(float by) const {
    return {low - Vec3{by, 0, by}, high + Vec3{by, 0, by}};
  }
  [[nodiscard]] bool overlaps(const Area& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.z <= other.high.z &&
           other.low.z <= high.z;
  }
  [[nodiscard]] bool contains(Vec3 point) const { return overlaps({point, point}); }
  [[nodiscard]] Vec3 nearest(Vec3 point) const {
    return {std::max(low.x, std::min(point.x, high.x)), 0,
            std::max(low.z, std::min(point.z, high.z))};
  }
};

/// The ground that something covers: a disc if it has a radius, else a box.
struct Footprint {
  Vec3 center;
  Vec3 half;  ///< Half a box's size.
  float radius = 0;

  [[nodiscard]] Area bounds() const { return Area{center - half, center + half}.grown(radius); }
  [[nodiscard]] Footprint placed(Vec3 at, float scale = 1) const {
    return {at, half * scale, radius * scale};
  }
  /// To its outline; negative inside.
  [[nodiscard]] float distance_to(Vec3 point) const;
  /// The point nearest to `from` that lies `gap` outside it.
  [[nodiscard]] Vec3 beside(Vec3 from, float gap) const;
  /// Those that only touch do not.
  [[nodiscard]] bool overlaps(const Footprint& other) const {
    return Footprint{center, half + other.half, radius + other.radius}.distance_to(other.center) <
           0;
  }
  [[nodiscard]] bool crosses(Vec3 from, Vec3 to) const;
};

/// `direction`, turned by so many twelfths of a circle.
Vec3 turned(Vec3 direction, int twelfths);

/// The stage's own random stream (PCG32), apart from those of the agents.
struct Dice {
  std::uint64_t state = 0;

  explicit Dice(std::uint64_t seed) : state(seed * 0xD1342543DE82EF95 + 1) { roll(); }
  /// In [0, 1).
  float roll();
  Vec3 point_in(const Area& area);
  /// A point less than 1 from the origin, and not at it.
  Vec3 point_in_disc();
};

}  // namespace wits::stage
