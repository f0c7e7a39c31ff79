#pragma once

#include "runtime/node_kind.hpp"

namespace wits::planner {

const detail::NodeKind& plan_kind();
/// A faculty. It and its parts have their names in Node::target.
const detail::NodeKind& action_set_kind();
const detail::NodeKind& step_kind();
const detail::NodeKind& move_kind();
const detail::NodeKind& select_kind();
const detail::NodeKind& fact_kind();

}  // namespace wits::planner
