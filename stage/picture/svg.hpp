#pragma once

#include <fmt/core.h>

#include <string>

#include "stage/ground/geometry.hpp"

namespace wits::stage {

/// The text of an SVG as it is written. Points are pixels, with z downwards.
class Svg {
 public:
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...);
  }

  void box(const Area& area, std::string_view attributes);
  void shape(const Footprint& footprint, std::string_view attributes);
  /// A walker: a disc that comes to a point in front.
  void walker(Vec3 at, Vec3 facing, float radius, std::string_view attributes);
  /// Any text is safe here; past `most_letters` it is cut short.
  void label(Vec3 at, std::string_view words, std::string_view attributes = {},
             std::size_t most_letters = 22);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace wits::stage
