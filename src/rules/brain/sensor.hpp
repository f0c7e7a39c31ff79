#pragma once

#include "rules/brain/mapping.hpp"
#include "rules/brain/values.hpp"
#include "runtime/samples/window.hpp"

namespace wits::rules {

/// One repetition in a sensor: over the entities with a tag, or the items of a collection.
struct Loop {
  Symbol tag;
  detail::Expr items = nullptr;  ///< Null for entities.
  detail::Expr keys = nullptr;   ///< For a map: they stand in place of the positions.
  detail::Expr where = nullptr;
  /// Where in the record a pointer to the present item lies. It is zero outside the loop.
  std::uint32_t cursor = 0;
  std::vector<std::int32_t> size;  ///< As declared: the most in each dimension.
};

/// Makes the facts of one shape. A structure has one for each field, and a vec3 for each part.
struct Sensor {
  /// Adds its facts as they are now, or as its window last left them. False after a fault.
  bool write(const Spelling& spelling, asp::Terms& facts) const;
  /// Adds a sample to its window, and keeps the facts that come of it. Gives how many values it
  /// took.
  std::size_t sample(const Spelling& spelling) const;

  /// What keeps it from listing all its possible facts; empty if nothing does.
  [[nodiscard]] std::string_view why_unbounded() const;
  void write_possible(asp::Terms& possible) const;
  [[nodiscard]] bool names_entities() const;

  std::string name;
  std::string about;  ///< For the fact template.
  detail::Spot spot;
  FactShape shape;
  std::vector<Loop> loops;  ///< Outermost first.
  detail::Expr value = nullptr;
  std::optional<std::uint32_t> axis;
  double scale = 0;
  asp::Terms range;  ///< One term that stands for all its values; empty if they are not known.
  bool declares_bounds = false;
  std::uint32_t reads = 0;
  std::optional<detail::Window> window;
  std::uint32_t kept_facts = detail::no_key;  ///< With a window.
};

/// Compiles a sensor of the rule brain `brain`.
void compile_sensor(detail::Compiler& compiler, const Node& node, const detail::Bound& brain,
                    std::vector<Sensor>& into);

}  // namespace wits::rules
