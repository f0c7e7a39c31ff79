#include "stage/ground/nav_tile.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <memory>

namespace wits::stage {
namespace {

constexpr int cells_a_clearance = 2;
constexpr int cells_a_tile = 96;
constexpr int border_cells = cells_a_clearance + 3;
/// A tile with nothing in or near it is one square, which a few cells give as well as many.
constexpr int cells_an_open_tile = 4;
constexpr int headroom = 3;

template <class T>
auto recast_owned(T* made, void (*release)(T*)) {
  return std::unique_ptr<T, void (*)(T*)>(made, release);
}

/// The square of cells that Recast works on: a tile and a border around it.
struct TileGrid {
  TileGrid(const Area& tile, int cells)
      : cell(tile.size().x / static_cast<float>(cells)),
        side(cells + 2 * border_cells),
        area(tile.grown(cell * border_cells)) {}

  [[nodiscard]] Vec3 center_of(int x, int z) const {
    return area.low + Vec3{static_cast<float>(x) + 0.5F, 0, static_cast<float>(z) + 0.5F} * cell;
  }

  float cell;
  int side;
  Area area;
};

/// Lays a floor in each cell that is on the map and that no obstacle touches.
bool lay_floor(rcContext& context, const Map& map, const TileGrid& grid, bool open,
               rcHeightfield& floor) {
  const Vec3 top = grid.area.high + Vec3{0, 2 * headroom, 0};
  bool ok = rcCreateHeightfield(&context, floor, grid.side, grid.side, &grid.area.low.x, &top.x,
                                grid.cell, 1);
  for (int z = 0; z < grid.side && ok; ++z) {
    for (int x = 0; x < grid.side && ok; ++x) {
      if (!open && map.room(grid.center_of(x, z)) < 0.49F * grid.cell) continue;
      ok = rcAddSpan(&context, floor, x, z, 0, 0, RC_WALKABLE_AREA, 1);
    }
  }
  return ok;
}

bool trace_polygons(const Map& map, const TileGrid& grid, bool open, rcPolyMesh& polygons) {
  constexpr int smallest_island = 4;
  constexpr int merged_below = 400;
  constexpr float outline_error = 1.1F;
  rcContext context(false);
  const auto floor = recast_owned(rcAllocHeightfield(), rcFreeHeightField);
  const auto walkable = recast_owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const auto outlines = recast_owned(rcAllocContourSet(), rcFreeContourSet);
  return lay_floor(context, map, grid, open, *floor) &&
         rcBuildCompactHeightfield(&context, headroom, 1, *floor, *walkable) &&
         rcErodeWalkableArea(&context, cells_a_clearance, *walkable) &&
         rcBuildDistanceField(&context, *walkable) &&
         rcBuildRegions(&context, *walkable, border_cells, smallest_island, merged_below) &&
         rcBuildContours(&context, *walkable, outline_error, 0, *outlines) &&
         rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, polygons);
}

std::optional<NavTile> pack_tile(rcPolyMesh& polygons, int column, int row, float clearance) {
  std::fill_n(polygons.flags, polygons.npolys, 1);
  dtNavMeshCreateParams tile{};
  tile.verts = polygons.verts;
  tile.vertCount = polygons.nverts;
  tile.polys = polygons.polys;
  tile.polyAreas = polygons.areas;
  tile.polyFlags = polygons.flags;
  tile.polyCount = polygons.npolys;
  tile.nvp = polygons.nvp;
  tile.walkableHeight = headroom;
  tile.walkableRadius = clearance;
  tile.walkableClimb = 1;
  tile.tileX = column;
  tile.tileY = row;
  std::copy_n(polygons.bmin, 3, tile.bmin);
  std::copy_n(polygons.bmax, 3, tile.bmax);
  tile.cs = polygons.cs;
  tile.ch = polygons.ch;
  tile.buildBvTree = true;
  NavTile packed;
  if (!dtCreateNavMeshData(&tile, &packed.bytes, &packed.size)) return std::nullopt;
  return packed;
}

}  // namespace

float tile_side(float clearance) { return clearance / cells_a_clearance * cells_a_tile; }

std::optional<NavTile> build_tile(const Map& map, float clearance, int column, int row,
                                  int most_polygons) {
  const float side = tile_side(clearance);
  const Vec3 corner = Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * side;
  const Area tile{corner, corner + Vec3{side, 0, side}};
  const Area near = TileGrid(tile, cells_a_tile).area;
  const bool open =
      map.area().contains(near.low) && map.area().contains(near.high) && map.within(near).empty();

  const auto polygons = recast_owned(rcAllocPolyMesh(), rcFreePolyMesh);
  const TileGrid grid(tile, open ? cells_an_open_tile : cells_a_tile);
  if (!trace_polygons(map, grid, open, *polygons) || polygons->npolys > most_polygons) {
    return std::nullopt;
  }
  return polygons->npolys == 0 ? NavTile{} : pack_tile(*polygons, column, row, clearance);
}

}  // namespace wits::stage
