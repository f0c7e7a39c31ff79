#pragma once

#include "runtime/node_kind.hpp"

namespace wits::tree {

using Kinds = std::span<const detail::NodeKind>;

// One table for each family of nodes.
Kinds flow_kinds();       ///< sequence, selector, reactive_sequence, guard, invert, force_...
Kinds choosing_kinds();   ///< priority, ranked, random, weighted
Kinds parallel_kinds();   ///< parallel, parallel_all
Kinds loop_kinds();       ///< repeat, retry
Kinds timed_kinds();      ///< wait, delay, timeout, cooldown
Kinds leaf_kinds();       ///< check, set, wait_until, succeed, fail
Kinds social_kinds();     ///< send, receive, noise, despawn
Kinds state_kinds();      ///< states, state, enter, update, exit, transition
Kinds yielding_kinds();   ///< async_sequence, async_selector, sequence_with_memory
Kinds branching_kinds();  ///< if_then_else, while_do_else, try_catch, switch
Kinds gate_kinds();       ///< precondition, once, until_failure, conditions
Kinds entry_kinds();      ///< assign, unset, was_updated, when_updated, for_each

/// Every kind of tree and state machine node.
std::vector<const detail::NodeKind*> all_kinds();
/// Null if there is none of this name.
const detail::NodeKind* find_kind(std::string_view name);

}  // namespace wits::tree
