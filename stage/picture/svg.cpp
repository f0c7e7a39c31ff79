#include "stage/picture/svg.hpp"

namespace wits::stage {

void Svg::box(const Area& area, std::string_view attributes) {
  add("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' {}/>\n", area.low.x, area.low.z,
      area.size().x, area.size().z, attributes);
}

void Svg::shape(const Footprint& footprint, std::string_view attributes) {
  if (footprint.radius == 0) return box(footprint.bounds(), attributes);
  add("<circle cx='{:.1f}' cy='{:.1f}' r='{:.1f}' {}/>\n", footprint.center.x, footprint.center.z,
      footprint.radius, attributes);
}

void Svg::walker(Vec3 at, Vec3 facing, float radius, std::string_view attributes) {
  const Vec3 nose = at + facing * (2 * radius);
  const Vec3 left = at + turned(facing, 2) * radius;
  const Vec3 right = at + turned(facing, -2) * radius;
  add("<path d='M{0:.1f} {1:.1f}L{2:.1f} {3:.1f}A{4:.1f} {4:.1f} 0 1 1 {5:.1f} {6:.1f}Z' {7}/>\n",
      nose.x, nose.z, left.x, left.z, radius, right.x, right.z, attributes);
}

void Svg::label(Vec3 at, std::string_view words, std::string_view attributes,
                std::size_t most_letters) {
  add("<text x='{:.1f}' y='{:.1f}' {}>", at.x, at.z, attributes);
  std::size_t letters = 0;
  for (const char sign : words) {
    const auto byte = static_cast<unsigned char>(sign);
    if ((byte & 0xC0) != 0x80 && ++letters > most_letters) {
      text_ += "…";
      break;
    }
    if (sign == '<' || sign == '>' || sign == '&') {
      add("&#{};", static_cast<int>(byte));
    } else {
      text_ += byte < ' ' ? ' ' : sign;
    }
  }
  text_ += "</text>\n";
}

}  // namespace wits::stage
