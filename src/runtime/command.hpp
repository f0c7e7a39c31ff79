#pragma once

#include "memory/edit.hpp"
#include "runtime/expression/expression.hpp"

namespace wits::detail {

/// Something that an agent did beyond its own keys. It takes effect at the end of the step.
struct Command {
  enum class Verb : std::uint8_t {
    edit,             ///< `edit` on `instance` of the column `target`.
    send,             ///< `event` with `edit.value`, to `to`.
    broadcast,        ///< The same, to all.
    broadcast_near,   ///< To those within `amount` of `position`.
    broadcast_group,  ///< To those whose membership key, `target` of `program`, is `instance`.
    noise,            ///< Of the kind `event` and the loudness `amount`, at `position`, by `to`.
    spawn,            ///< An agent of `program`.
    setting,          ///< `edit` on the key `target` of `program`, for the agent just spawned.
    despawn,          ///< `to`.
    post,             ///< The bytes of `edit.value`, for the service `target`.
  };

  Verb verb = Verb::edit;
  std::uint32_t target = 0;
  std::uint32_t instance = 0;
  float amount = 0;
  Vec3 position;
  Agent from;
  Agent to;
  Symbol event;
  const Program* program = nullptr;
  Edit edit;
  Spot spot;
};

}  // namespace wits::detail
