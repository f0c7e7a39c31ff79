#pragma once

#include "runtime/compiler.hpp"
#include "tree/flow_chart.hpp"

namespace wits::tree {

/// The bytes of a flow's state that come before its leaves'.
inline constexpr std::uint32_t flow_state_size = 4;

/// The behaviour that runs a linked chart, whose whole state has `size` bytes.
const detail::Behavior* make_flow(detail::Compiler& compiler, FlowChart chart, std::uint32_t size);

/// Compiles a node of one of `flow_kinds`, or a `priority` without ranks.
detail::Compiled compile_flow(detail::Compiler& compiler, const detail::Bound& bound);
bool has_ranks(const Node& priority);

}  // namespace wits::tree
