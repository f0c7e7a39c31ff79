#pragma once

#include "runtime/compiler.hpp"

namespace wits::rules {

const detail::NodeKind& rules_kind();
/// Each argument is the text of one file, and lies where that file begins.
const detail::NodeKind& program_kind();
// Node::target is the name, and the children are the fields.
const detail::NodeKind& sensor_kind();
const detail::NodeKind& actuator_kind();

detail::Compiled compile_reactive(detail::Compiler& compiler, const detail::Bound& bound);
detail::Compiled compile_planner(detail::Compiler& compiler, const detail::Bound& bound);

}  // namespace wits::rules
