#include "stage/ground/steering.hpp"

namespace wits::stage {
namespace {

bool can_step(const Map& map, const Trip& trip, Vec3 step) {
  const Vec3 to = trip.from + step;
  const float room = map.room(to);
  // One that something was placed on may walk out of it.
  if (room < trip.radius) return map.room(trip.from) < std::min(room, 0.9F * trip.radius);
  // A short step that ends in the open cannot have crossed anything.
  return trip.stride <= trip.radius || map.clear(trip.from, to) || map.room(trip.from) < 0;
}

}  // namespace

std::optional<Course> steer_straight(const Map& map, const Trip& trip, Bearings& bearings) {
  std::int32_t& side = bearings.side;
  const float remaining = distance(trip.from, trip.goal);
  const Vec3 step = normalize(trip.goal - trip.from) * std::min(trip.stride, remaining);
  if (bearings.leeway < trip.stride || bearings.revision != map.revision()) {
    bearings.leeway = map.room(trip.from) - trip.radius;
    bearings.revision = map.revision();
  }
  bearings.leeway -= trip.stride;
  if (bearings.leeway >= 0 || can_step(map, trip, step)) {
    side = 0;
    return Course{step, remaining};
  }
  if (map.room(trip.goal) < trip.radius - trip.slack) return std::nullopt;
  for (int turn = 1; turn < 12; ++turn) {
    for (const int way : {1, -1}) {
      if (side == -way || !can_step(map, trip, turned(step, way * turn))) continue;
      side = way;
      return Course{turned(step, way * turn), remaining};
    }
  }
  return std::nullopt;
}

}  // namespace wits::stage
