#pragma once

// The nodes of AJAN that no ordinary kind stands for. Their arguments are taken as written; a list
// has spaces between its items. `from` and `to` name a knowledge base: `agent`, `execution`, one of
// the shared `domain`, `services` and `behaviors`, or the URL of a SPARQL endpoint.

#include "runtime/node_kind.hpp"

namespace wits::ajan {

using Kinds = std::span<const detail::NodeKind>;

Kinds agent_kinds();    ///< ajan_agent, ajan_behavior, ajan_endpoint
Kinds request_kinds();  ///< ajan_condition, ajan_update, ajan_write, ajan_input
Kinds event_kinds();    ///< ajan_handle, ajan_fire, ajan_goal
Kinds service_kinds();  ///< ajan_action, ajan_message, ajan_binding
Kinds mosim_kinds();    ///< ajan_motion, ajan_mosim
Kinds flow_kinds();     ///< ajan_executor, ajan_load, ajan_repeater, ajan_parallel

std::vector<const detail::NodeKind*> all_kinds();
/// Null if there is none of this name.
const detail::NodeKind* find_kind(std::string_view name);

}  // namespace wits::ajan
