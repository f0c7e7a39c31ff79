#pragma once

#include "runtime/node_kind.hpp"

namespace wits::tree {

using Kinds = std::span<const detail::NodeKind>;

// One table for each family of nodes.
Kinds flow_kinds();      ///< sequence, selector, reactive_sequence, guard, invert, force_...
Kinds choosing_kinds();  ///< priority, ranked, random, weighted
Kinds parallel_kinds();  ///< parallel
Kinds loop_kinds();      ///< repeat, retry
Kinds timed_kinds();     ///< wait, timeout, cooldown
Kinds leaf_kinds();      ///< check, set, wait_until, succeed, fail
Kinds social_kinds();    ///< send, receive, noise, despawn
Kinds state_kinds();     ///< states, state, enter, update, exit, transition

/// Every kind of tree and state machine node.
std::vector<const detail::NodeKind*> all_kinds();
/// Null if there is none of this name.
const detail::NodeKind* find_kind(std::string_view name);

}  // namespace wits::tree
