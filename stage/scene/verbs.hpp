#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "wits/parameter.hpp"

namespace wits::stage {

/// The stage's general actions.
enum class Verb : std::uint8_t {
  go_to,
  wander,
  flee,
  use_object,
  take,
  play,
  sound,
  spawn,
  pick_up,
  put_down,
  face,
  refill,  ///< A spawner's; brains in files do not see it.
};

/// The names of those that brains see, in the order of Verb.
const std::vector<std::string_view>& verb_names();
/// Part of format 1. A verb that is added later is there only if a scene lists it under `actions`,
/// as it would otherwise hide a behaviour or an action that a stored brain has by that name.
inline constexpr std::size_t verbs_of_every_scene = 10;
std::span<const Parameter> parameters_of(Verb verb);

/// An instruction's arguments, by name.
struct VerbArguments {
  Verb verb;
  std::span<const Value> values;

  /// Unset if it was left out, or if the verb has no such parameter.
  Value operator[](std::string_view name) const;
};

}  // namespace wits::stage
