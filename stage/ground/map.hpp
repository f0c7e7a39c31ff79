#pragma once

#include <span>
#include <vector>

#include "stage/ground/geometry.hpp"

namespace wits::stage {

inline constexpr std::uint32_t none = ~0U;

struct Obstacle {
  Footprint footprint;
  std::uint32_t scenery = none;  ///< Its place in Scene::scenery; `none` for a solid object.
  bool blocks_sight = true;
  bool present = true;
};

/// The ground and what stands in the way. Its const functions may be called from any thread.
class Map {
 public:
  /// `margin` is the greatest distance from an obstacle that `room` tells apart.
  Map(Vec3 size, float margin);

  [[nodiscard]] const Area& area() const { return area_; }
  /// By number, the removed ones included.
  [[nodiscard]] std::span<const Obstacle> obstacles() const { return obstacles_; }
  /// Gives its number; `none` if the map has no room to index more.
  std::uint32_t add(const Obstacle& obstacle);
  void remove(std::uint32_t number);
  /// Moves the far edges. Obstacles keep their numbers.
  void resize(Vec3 size);

  /// All that it cannot work out again.
  struct Contents {
    Vec3 size;
    std::vector<Obstacle> obstacles;
    std::vector<std::uint32_t> unused;
    std::uint32_t revision = 0;
  };
  [[nodiscard]] Contents contents() const {
    return {area_.high, obstacles_, unused_obstacles_, revision_};
  }
  void take(Contents contents);
  /// Grows with each obstacle that is added.
  [[nodiscard]] std::uint32_t revision() const { return revision_; }

  /// The distance to the nearest obstacle or edge, up to the margin; negative inside or beyond one.
  [[nodiscard]] float room(Vec3 point) const;
  /// Whether no obstacle lies on the line.
  [[nodiscard]] bool clear(Vec3 from, Vec3 to) const;
  /// Whether none that blocks sight does. What a viewer or a target stands inside hides nothing.
  [[nodiscard]] bool sees(Vec3 from, Vec3 to) const;
  /// The numbers of the obstacles whose bounds touch the area, in order.
  [[nodiscard]] std::vector<std::uint32_t> within(const Area& area) const;

 private:
  struct Link {
    std::uint32_t obstacle;
    std::uint32_t next;
  };

  void link(std::uint32_t number);
  template <class Visit>
  void each_cell(const Area& area, Visit visit) const;
  template <class Test>
  bool any_near_line(Vec3 from, Vec3 to, Test test) const;
  [[nodiscard]] std::uint32_t column_of(float x) const;
  [[nodiscard]] std::uint32_t row_of(float z) const;

  Area area_;
  float margin_;
  float cell_;
  std::uint32_t columns_;
  std::uint32_t rows_;
  std::vector<Obstacle> obstacles_;
  std::vector<std::uint32_t> unused_obstacles_;
  // A grid in which each cell lists the obstacles within the margin of it.
  std::vector<std::uint32_t> first_;
  std::vector<Link> links_;
  std::uint32_t unused_link_ = none;
  std::uint32_t revision_ = 0;
};

}  // namespace wits::stage
