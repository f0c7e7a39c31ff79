#include "stage/ground/nav_mesh.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <new>
#include <numeric>

#include "stage/ground/nav_tile.hpp"

namespace wits::stage {
namespace {

/// The bits of a 32-bit polygon reference that number tiles and polygons together.
constexpr int reference_bits = 22;
constexpr std::uint64_t most_tiles = 1U << 15;
constexpr int search_nodes = 16'384;
constexpr int longest_corridor = 1024;
constexpr int most_corners = 128;

int tiles_along(float extent, float clearance) {
  return static_cast<int>(std::ceil(extent / tile_side(clearance)));
}

std::uint64_t tile_count(Vec3 size, float clearance) {
  return std::uint64_t{1} * tiles_along(size.x, clearance) * tiles_along(size.z, clearance);
}

}  // namespace

bool NavMesh::fits(Vec3 size, float clearance) { return tile_count(size, clearance) <= most_tiles; }

NavMesh::NavMesh(const Map& map, float clearance)
    : map_(map),
      clearance_(clearance),
      columns_(tiles_along(map.area().size().x, clearance)),
      built_at_(tile_count(map.area().size(), clearance)),
      mesh_(std::make_unique<dtNavMesh>()),
      query_(std::make_unique<dtNavMeshQuery>()) {
  const auto tiles = static_cast<int>(std::bit_ceil(tile_count(map.area().size(), clearance)));
  most_polygons_ = std::min((1 << reference_bits) / tiles, 1 << 14);
  const float side = tile_side(clearance);
  const dtNavMeshParams layout{{0, 0, 0}, side, side, tiles, most_polygons_};
  if (dtStatusFailed(mesh_->init(&layout)) ||
      dtStatusFailed(query_->init(mesh_.get(), search_nodes))) {
    throw std::bad_alloc();
  }
}

NavMesh::~NavMesh() = default;

bool NavMesh::rebuild_tile(int column, int row) {
  built_at_[row * columns_ + column] = ++builds_;
  mesh_->removeTile(mesh_->getTileRefAt(column, row, 0), nullptr, nullptr);
  const std::optional<NavTile> tile = build_tile(map_, clearance_, column, row, most_polygons_);
  if (!tile || tile->bytes == nullptr) return tile.has_value();
  if (dtStatusSucceed(mesh_->addTile(tile->bytes, tile->size, DT_TILE_FREE_DATA, 0, nullptr))) {
    return true;
  }
  dtFree(tile->bytes);
  return false;
}

std::vector<std::uint32_t> NavMesh::tile_order() const {
  std::vector<std::uint32_t> order(built_at_.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, {}, [this](std::uint32_t tile) { return built_at_[tile]; });
  return order;
}

bool NavMesh::build(std::span<const std::uint32_t> order) {
  const std::vector<std::uint32_t> all = tile_order();
  std::vector<std::uint32_t> sorted(order.begin(), order.end());
  std::ranges::sort(sorted);
  bool ok = true;
  for (const std::uint32_t tile : sorted == all ? order : std::span(all)) {
    ok = rebuild_tile(static_cast<int>(tile) % columns_, static_cast<int>(tile) / columns_) && ok;
  }
  return ok;
}

std::optional<std::uint32_t> NavMesh::rebuild(const Area& area) {
  const Area touched = area.grown(2 * clearance_);
  const Vec3 low = map_.area().nearest(touched.low) / tile_side(clearance_);
  const Vec3 high = map_.area().nearest(touched.high);
  std::uint32_t built = 0;
  bool ok = true;
  for (int row = static_cast<int>(low.z); row < tiles_along(high.z, clearance_); ++row) {
    for (int column = static_cast<int>(low.x); column < tiles_along(high.x, clearance_); ++column) {
      ok = rebuild_tile(column, row) && ok;
      ++built;
    }
  }
  return ok ? std::optional(built) : std::nullopt;
}

NavMesh::Spot NavMesh::nearest(Vec3 point) const {
  const dtQueryFilter anywhere;
  Spot spot{point};
  // Nearly every point is on the mesh, and a small search is much quicker.
  for (const float reach : {0.1F * clearance_, 4 * clearance_, tile_side(clearance_)}) {
    const Vec3 box{reach, 1, reach};
    query_->findNearestPoly(&point.x, &box.x, &anywhere, &spot.polygon, &spot.point.x);
    if (spot.polygon != 0 && distance(spot.point, point) <= reach) break;
  }
  spot.point.y = 0;
  return spot;
}

bool NavMesh::reaches_directly(const Spot& from, Vec3 to) const {
  const dtQueryFilter anywhere;
  dtRaycastHit hit{};
  query_->raycast(from.polygon, &from.point.x, &to.x, &anywhere, 0, &hit);
  // Corners lie on the mesh's outline, so a ray may end against it.
  return hit.t == FLT_MAX || (1 - hit.t) * distance(from.point, to) < 0.1F * clearance_;
}

bool NavMesh::plan(const Spot& from, const Trip& trip, Route& route) const {
  const Spot to = nearest(map_.area().nearest(trip.goal));
  route = {.corners = {to.point}, .goal = trip.goal, .count = 1};
  if (to.polygon == 0 || distance(to.point, trip.goal) > trip.slack) return false;
  if (reaches_directly(from, to.point)) return true;

  const dtQueryFilter anywhere;
  std::array<dtPolyRef, longest_corridor> corridor{};
  int polygons = 0;
  const dtStatus search = query_->findPath(from.polygon, to.polygon, &from.point.x, &to.point.x,
                                           &anywhere, corridor.data(), &polygons, longest_corridor);
  // A search that ran out of room still leads the right way, and goes on from where it ends.
  const bool no_way =
      dtStatusDetail(search, DT_PARTIAL_RESULT) && !dtStatusDetail(search, DT_OUT_OF_NODES);
  if (dtStatusFailed(search) || no_way) return false;

  std::array<Vec3, most_corners> corners;
  int found = 0;
  query_->findStraightPath(&from.point.x, &to.point.x, corridor.data(), polygons, &corners[0].x,
                           nullptr, nullptr, &found, most_corners);
  if (found < 2) return false;
  route.count = std::min<std::uint32_t>(found - 1, route.corners.size());
  std::copy_n(corners.begin() + 1, route.count, route.corners.begin());
  route.beyond = distance(corners[found - 1], to.point);
  for (int i = static_cast<int>(route.count) + 1; i < found; ++i) {
    route.beyond += distance(corners[i - 1], corners[i]);
  }
  return true;
}

std::optional<Course> NavMesh::steer(const Trip& trip, Route& route) const {
  const Spot from = nearest(trip.from);
  if (from.polygon == 0) return std::nullopt;
  const auto at_corner = [&] {
    return distance(from.point, route.corners[route.next]) < 0.2F * clearance_;
  };
  while (route.next + 1 < route.count &&
         (at_corner() || reaches_directly(from, route.corners[route.next + 1]))) {
    ++route.next;
  }
  // From afar, a goal that has moved a little makes no difference.
  const bool outdated = distance(route.goal, trip.goal) > 0.1F * distance(trip.from, trip.goal);
  const bool used_up = route.count == 0 || (route.beyond > 0 && route.next + 1 == route.count);
  if ((used_up || outdated || !reaches_directly(from, route.corners[route.next])) &&
      !plan(from, trip, route)) {
    return std::nullopt;
  }
  const Vec3 leg = route.corners[route.next] - from.point;
  Course course{normalize(leg) * std::min(trip.stride, length(leg)), length(leg) + route.beyond};
  for (std::uint32_t i = route.next + 1; i < route.count; ++i) {
    course.remaining += distance(route.corners[i - 1], route.corners[i]);
  }
  return course;
}

}  // namespace wits::stage
