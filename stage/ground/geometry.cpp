#include "stage/ground/geometry.hpp"

#include <array>
#include <bit>

namespace wits::stage {
namespace {

/// Narrows the part of a segment, from `enter` to `leave`, to where one coordinate is within
/// `half`.
bool clip_to_slab(float start, float span, float half, float& enter, float& leave) {
  if (span == 0) return std::abs(start) < half;
  const float first = (-half - start) / span;
  const float second = (half - start) / span;
  enter = std::max(enter, std::min(first, second));
  leave = std::min(leave, std::max(first, second));
  return enter < leave;
}

}  // namespace

float Footprint::distance_to(Vec3 point) const {
  const float x = std::abs(point.x - center.x) - half.x;
  const float z = std::abs(point.z - center.z) - half.z;
  return (x > 0 && z > 0 ? length({x, 0, z}) : std::max(x, z)) - radius;
}

Vec3 Footprint::beside(Vec3 from, float gap) const {
  const Vec3 core = Area{center - half, center + half}.nearest(from);
  return core + normalize(from - core) * (radius + gap);
}

bool Footprint::crosses(Vec3 from, Vec3 to) const {
  const Vec3 start{from.x - center.x, 0, from.z - center.z};
  const Vec3 span{to.x - from.x, 0, to.z - from.z};
  if (radius > 0) {
    const float squared = dot(span, span);
    const float along = squared > 0 ? std::clamp(-dot(start, span) / squared, 0.0F, 1.0F) : 0;
    return length(start + span * along) < radius;
  }
  float enter = 0;
  float leave = 1;
  return clip_to_slab(start.x, span.x, half.x, enter, leave) &&
         clip_to_slab(start.z, span.z, half.z, enter, leave);
}

Vec3 turned(Vec3 direction, int twelfths) {
  constexpr float wide = 0.8660254F;
  constexpr std::array<float, 12> cosines{1,  wide,  0.5F,  0, -0.5F, -wide,
                                          -1, -wide, -0.5F, 0, 0.5F,  wide};
  const int turn = (twelfths % 12 + 12) % 12;
  const float cosine = cosines[turn];
  const float sine = cosines[(turn + 9) % 12];
  return {direction.x * cosine - direction.z * sine, 0, direction.x * sine + direction.z * cosine};
}

float Dice::roll() {
  state = state * 6364136223846793005 + 1442695040888963407;
  const auto mixed = static_cast<std::uint32_t>(((state >> 18) ^ state) >> 27);
  return static_cast<float>(std::rotr(mixed, static_cast<int>(state >> 59)) >> 8) * 0x1p-24F;
}

Vec3 Dice::point_in(const Area& area) {
  return area.low + Vec3{area.size().x * roll(), 0, area.size().z * roll()};
}

Vec3 Dice::point_in_disc() {
  for (;;) {
    const Vec3 point = point_in(Area::around({}, 1));
    if (dot(point, point) < 1 && point != Vec3{}) return point;
  }
}

}  // namespace wits::stage
