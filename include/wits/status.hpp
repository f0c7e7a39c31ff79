#pragma once

#include <cstdint>
#include <string_view>

namespace wits {

/// What a tick of any behaviour gives. `skipped` tells the parent to act as if it were not there.
enum class Status : std::uint8_t { running, success, failure, skipped };

/// What an action's prerequisite says just before the action would start.
enum class Readiness : std::uint8_t {
  ready,  ///< Start.
  skip,   ///< There is no need: the action is skipped.
  wait,   ///< Ask again on the next tick.
  abort,  ///< It cannot be done: the action fails.
};

/// Why a call to the runtime did nothing.
enum class Error : std::uint8_t {
  none,
  stale_agent,    ///< The handle is null, or its agent was despawned.
  unknown_key,    ///< No such key, a key of another brain, or the wrong scope for this call.
  unknown_event,  ///< The agent's brain does not declare the event.
  wrong_type,     ///< The value does not fit the key or the event.
  out_of_range,   ///< A number or a size is past its limit.
  stale_ticket,   ///< The instruction was halted or has a result already. Safe to ignore.
  in_step,        ///< The runtime is stepping; a callback acts through its Context.
  empty_snapshot,
};

std::string_view to_string(Status status);
std::string_view to_string(Error error);

}  // namespace wits
