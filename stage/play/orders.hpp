#pragma once

// Carrying out the scene's commands.

#include "stage/play/world.hpp"

namespace wits::stage {

enum class Refusal : std::uint8_t {
  accepted,
  unknown_command,
  bad_argument,
  not_allowed,  ///< The command's condition does not hold.
  cannot_afford,
  place_taken,  ///< Or it is not on the map.
  at_limit,     ///< Of a population, an object or the map's size.
  scene_over,
  fault,  ///< One of its expressions has no value.
};

struct Receipt {
  Refusal refusal = Refusal::accepted;
  std::string reason;  ///< The refusal, for people.
  double price = 0;    ///< Negative for a refund. A refusal may have one, which was not paid.
  Agent agent;         ///< Whom it spawned, changed or removed.

  explicit operator bool() const { return refusal == Refusal::accepted; }
};

/// What became of an entry of the timeline.
struct JournalEntry {
  std::uint32_t tick = 0;
  std::uint32_t cue = 0;  ///< Its place in Scene::timeline.
  Receipt receipt;
};

enum class Intent : std::uint8_t { preview, carry_out };

/// A preview and a refusal change nothing.
Receipt take_order(World& world, const Order& order, Intent intent);

/// Gives the orders that are due, and notes what became of them.
void follow_timeline(World& world, std::vector<JournalEntry>& journal);

/// One value for each parameter: a symbol for a kind, an entity for an agent, and unset for an
/// optional one that was left out. Or what is wrong with them.
Result<std::vector<Value>> match_arguments(World& world, const SceneCommand& command,
                                           const Order& order);

}  // namespace wits::stage
