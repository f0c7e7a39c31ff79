#pragma once

#include "rules/brain/mapping.hpp"
#include "rules/brain/values.hpp"

namespace wits::rules {

/// Writes one key, or items of it, from the `setOnActuator` atoms of an answer.
struct Actuator {
  /// Whether it would take this argument of `setOnActuator`.
  [[nodiscard]] bool takes(const Spelling& spelling, asp::Term setting) const;
  /// Writes what differs, if its trigger holds. After a fault it writes nothing.
  void apply(const Spelling& spelling, const asp::Terms& atoms) const;

  std::string configuration;
  std::string about;  ///< For the fact template.
  detail::Spot spot;
  std::uint32_t key = detail::no_key;
  std::vector<FactShape> shapes;  ///< Three for a vec3.
  detail::Expr keys = nullptr;    ///< For a map.
  detail::Expr trigger = nullptr;
  double scale = 0;
  std::uint32_t reads = 0;
};

/// Compiles an actuator of the rule brain `outer`: one for each field.
void compile_actuator(detail::Compiler& compiler, const Node& written, const detail::Bound& outer,
                      std::vector<Actuator>& into, const FactPath& path = {});

}  // namespace wits::rules
