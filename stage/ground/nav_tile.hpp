#pragma once

#include <optional>

#include "stage/ground/map.hpp"

namespace wits::stage {

/// One tile in Detour's format. The mesh that takes it frees it.
struct NavTile {
  unsigned char* bytes = nullptr;  ///< Null if nobody can walk there.
  int size = 0;
};

/// The side of a tile, in metres.
float tile_side(float clearance);

/// Runs Recast for one tile; nothing if it fails or needs more than `most_polygons`.
std::optional<NavTile> build_tile(const Map& map, float clearance, int column, int row,
                                  int most_polygons);

}  // namespace wits::stage
