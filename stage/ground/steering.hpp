#pragma once

#include <optional>

#include "stage/ground/map.hpp"

namespace wits::stage {

/// Where a walker wants to go during its next stride.
struct Trip {
  Vec3 from;
  Vec3 goal;
  float radius = 0;
  float stride = 0;  ///< The farthest that it can get.
  float slack = 0;   ///< How far short of the goal it may end.
};

struct Course {
  Vec3 step;            ///< No longer than the stride.
  float remaining = 0;  ///< The length of the way that is left, as far as it is known.
};

/// What a walker that steers straight remembers from one stride to the next.
struct Bearings {
  std::int32_t side = 0;  ///< Which way round an obstacle it is going; 0 while the way is free.
  float leeway = 0;       ///< How far it can go in any direction without consulting the map.
  std::uint32_t revision = 0;  ///< Of the map, when it last did.
};

/// Heads straight for the goal, and follows the outline of whatever is in the way.
std::optional<Course> steer_straight(const Map& map, const Trip& trip, Bearings& bearings);

}  // namespace wits::stage
