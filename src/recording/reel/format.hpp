#pragma once

// What the recorder and the replay agree on. docs/formats.md describes it.

#include "runtime/engine.hpp"
#include "runtime/save/envelope.hpp"

namespace wits::detail {

inline constexpr FileFormat recording_format{"WITSPLAY", 1, "recording"};

/// A recording is a row of parts, each in an Envelope. A part's body is a PartHead, then packed
/// data.
enum class PartKind : std::uint32_t { settings, brain, keyframe, steps };

struct PartHead {
  std::int64_t tick = 0;
  std::uint32_t count = 0;  ///< Of steps; for a brain, its number.
  std::uint32_t jumps = 0;  ///< 1 for a keyframe that does not follow from the steps before it.
};

/// A step, and the inputs that followed it, as sections.
enum Section : std::uint8_t {
  step_length,
  calls,
  arrivals,
  checks,
  inputs,
  placements,
  section_count
};

/// In `inputs`, beside those of Input::Verb.
enum class BulkVerb : std::uint8_t { set = 32, place };

/// What an entry of `calls` begins with.
enum class CallTag : std::uint8_t { stretch, blocked_view, clear_view, pure, lane };

/// A *stretch* is a host's call from its start, or from a child's tick, to the next of these.
enum class StretchEnd : std::uint8_t { returns, ticks_child, halts_child };

/// Bits that say what a stretch did.
enum StretchEffect : std::uint8_t {
  effect_draws = 1,
  effect_keys = 2,
  effect_commands = 4,
  effect_faults = 8
};

/// One thing that an agent did beyond itself in a step, by which a replay is checked.
struct Act {
  enum class Kind : std::uint8_t { start, stop, shared_write, other };

  std::uint32_t agent = 0;   ///< Its index.
  std::uint32_t what = 0;    ///< The Kind, plus 4 times an action, a column or a Command::Verb.
  std::uint32_t digest = 0;  ///< Of the values.

  friend bool operator==(Act, Act) = default;
};

/// Those of the step that just ended, in order.
void list_acts(const Engine& engine, std::vector<Act>& acts);

/// Calls `visit(key)` for each of the agent's own keys whose bit is in `mask`.
template <class Visit>
void each_own_key_in(const Program& program, std::uint32_t mask, const Visit& visit) {
  for (mask &= (1U << key_bits) - 1; mask != 0; mask &= mask - 1) {
    for (const std::uint32_t key : program.own_keys_by_bit[std::countr_zero(mask)]) visit(key);
  }
}

/// A key's bytes as `checks` holds them: its own, or a hash if they lie in the heap.
std::span<const std::byte> checked_bytes(const Block& block, std::uint32_t slot, std::uint32_t key,
                                         std::uint64_t& room);

/// What a pure call is looked up by. It evaluates the arguments.
std::uint64_t pure_call_key(const HostCall& call);

/// Before a keyframe: makes agents ask their pure callbacks again, so that a replay that starts
/// there knows the answers even if it traces.
void rouse_for_keyframe(World& world);

}  // namespace wits::detail
