#pragma once

#include <array>
#include <memory>

#include "stage/ground/steering.hpp"

class dtNavMesh;
class dtNavMeshQuery;

namespace wits::stage {

/// The next corners of a walker's way. Plain data: it refers to no polygon.
struct Route {
  std::array<Vec3, 8> corners{};
  Vec3 goal;         ///< What it was planned for.
  float beyond = 0;  ///< The length of the way after the last corner here.
  std::uint32_t next = 0;
  std::uint32_t count = 0;
};

/// A tiled Detour mesh of where a walker's centre may be.
class NavMesh {
 public:
  /// Whether a map of this size has few enough tiles.
  static bool fits(Vec3 size, float clearance);

  /// It keeps `clearance` from obstacles and edges. It has no tiles until `rebuild`.
  NavMesh(const Map& map, float clearance);
  ~NavMesh();

  /// Builds the tiles that a change within `area` touches, and gives their number; nothing if one
  /// is too intricate for Detour, which leaves it impassable.
  std::optional<std::uint32_t> rebuild(const Area& area);
  /// The tiles' numbers, in the order in which they were last built. Detour's choice among equal
  /// ways depends on that order.
  [[nodiscard]] std::vector<std::uint32_t> tile_order() const;
  /// Builds every tile, in such an order if it fits this mesh. False if one is too intricate.
  bool build(std::span<const std::uint32_t> order);

  /// Follows `route`, planning it again when the goal has moved or the way is lost. Nothing if the
  /// goal cannot be reached.
  [[nodiscard]] std::optional<Course> steer(const Trip& trip, Route& route) const;

  struct Spot {
    Vec3 point;
    std::uint32_t polygon = 0;  ///< 0 if there is no mesh near.
  };
  [[nodiscard]] Spot nearest(Vec3 point) const;
  [[nodiscard]] dtNavMesh& detour() const { return *mesh_; }

 private:
  bool rebuild_tile(int column, int row);
  [[nodiscard]] bool reaches_directly(const Spot& from, Vec3 to) const;
  bool plan(const Spot& from, const Trip& trip, Route& route) const;

  const Map& map_;
  float clearance_;
  int most_polygons_;
  int columns_;
  std::vector<std::uint64_t> built_at_;  ///< By tile, row by row: `builds_` then.
  std::uint64_t builds_ = 0;
  std::unique_ptr<dtNavMesh> mesh_;
  std::unique_ptr<dtNavMeshQuery> query_;
};

}  // namespace wits::stage
