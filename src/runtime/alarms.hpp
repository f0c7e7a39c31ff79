#pragma once

// When agents wake. A block keeps only the low 16 bits of each agent's next step and time, so that
// finding who is due reads two bytes an agent. A longer sleep is cut short, which does no harm:
// the agent finds nothing to do, and sleeps on.

#include "runtime/block.hpp"

namespace wits::detail {

/// Times are kept in units of 2^20 nanoseconds, about a millisecond.
inline constexpr int time_unit_shift = 20;

/// The agents whose step or time has come.
AgentBits due_agents(const Block& block, const Frame& frame);

/// Sets the alarms that the agent's tick asked for.
inline void set_alarms(Block& block, std::uint32_t slot, const RecordHeader& header,
                       const Frame& frame, bool polled) {
  // The longest sleep differs by agent, or all that wait for nothing would wake in one step.
  const std::int64_t longest = 0x4000 + (frame.index & 0x1FFF);
  const std::int64_t due =
      polled ? frame.tick + 1 : std::min(frame.wake_tick, frame.tick + longest);
  block.wake_ticks[slot] = next_own_tick(header, due);
  if (frame.wake_time == Frame::never) {
    if (test_bit(block.timed, slot)) clear_bit(block.timed, slot);
    return;
  }
  set_bit(block.timed, slot);
  block.wake_times[slot] = static_cast<std::uint16_t>(
      std::min(frame.wake_time >> time_unit_shift, (frame.now >> time_unit_shift) + longest));
}

}  // namespace wits::detail
