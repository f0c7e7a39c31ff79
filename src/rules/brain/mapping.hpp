#pragma once

// What sensors and actuators share: fields, inherited settings, and the shape of their facts.

#include "rules/brain/shape.hpp"
#include "runtime/compiler.hpp"

namespace wits::rules {

/// The way from a sensor or an actuator down to one of its fields.
class FactPath {
 public:
  /// The path that goes on to a field. A name with dots is a field within fields.
  [[nodiscard]] FactPath into(std::string_view name) const;
  /// The last field is a collection with so many dimensions.
  void add_positions(std::uint32_t count);

  /// By the field's `fact`, or else its `shape` and `object`. `axis` is 0 to 2 for a part of a
  /// vec3.
  [[nodiscard]] std::optional<FactShape> shape(detail::Compiler& compiler,
                                               const detail::Bound& field,
                                               std::optional<std::uint32_t> axis) const;
  /// The name of the sensor or actuator itself, as facts spell it.
  [[nodiscard]] std::string configuration() const { return name_in_facts(levels_.front().name); }
  [[nodiscard]] std::uint32_t positions() const;

 private:
  struct Level {
    std::string name;
    std::uint32_t positions = 0;
  };

  [[nodiscard]] std::string spell(std::string_view object, bool nested) const;

  std::vector<Level> levels_;
};

/// A sensor, an actuator or a field of one, with the settings that it takes from `outer`. One whose
/// value is the common beginning of keys, such as `sight`, gets those keys as its fields.
Node completed(detail::Compiler& compiler, const Node& part, const detail::Bound& outer);

/// The `scale` for values of this kind, or 0 if they have none. Floats must have one.
double scale_of(detail::Compiler& compiler, const detail::Bound& field, Kind kind);

/// 0 for a single value, 1 for a list and 2 for a grid.
constexpr std::uint32_t dimensions_of(Type type) { return static_cast<std::uint32_t>(type.shape); }

/// The `keys` that make a map of a list; null if there are none.
detail::Expr map_keys_of(detail::Compiler& compiler, const detail::Bound& field, Type items);

/// Nothing for most kinds, and 0, 1 and 2 for a vec3.
std::vector<std::optional<std::uint32_t>> axes_of(Kind kind);
float& part_of(Vec3& point, std::uint32_t axis);

}  // namespace wits::rules
