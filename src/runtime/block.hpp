#pragma once

#include <bit>

#include "memory/heap.hpp"
#include "runtime/program.hpp"

namespace wits::detail {

inline void set_bit(AgentBits& bits, std::uint32_t slot) { bits[slot / 64] |= 1ULL << slot % 64; }
inline void clear_bit(AgentBits& bits, std::uint32_t slot) {
  bits[slot / 64] &= ~(1ULL << slot % 64);
}
inline bool test_bit(const AgentBits& bits, std::uint32_t slot) {
  return (bits[slot / 64] >> slot % 64 & 1) != 0;
}

inline void add_bits(AgentBits& bits, const AgentBits& more) {
  for (std::size_t word = 0; word < bits.size(); ++word) bits[word] |= more[word];
}

template <class Visit>
void each_bit(const AgentBits& bits, Visit&& visit) {
  for (std::uint32_t word = 0; word < bits.size(); ++word) {
    for (std::uint64_t rest = bits[word]; rest != 0; rest &= rest - 1) {
      visit(word * 64 + static_cast<std::uint32_t>(std::countr_zero(rest)));
    }
  }
}

/// Copies a lane's state, which is mostly so small that calling memcpy would cost more.
inline void copy_state(std::byte* to, const std::byte* from, std::uint32_t size) {
  if (size < 4 || size > 8) return void(std::memcpy(to, from, size));
  store(to, load<std::uint32_t>(from));
  store(to + size - 4, load<std::uint32_t>(from + size - 4));
}

/// The low bits of the first step, from `tick` on, that the agent's interval allows.
inline std::uint16_t next_own_tick(const RecordHeader& agent, std::int64_t tick) {
  if (agent.interval != 1) [[unlikely]] {
    tick += (agent.phase + agent.interval - tick % agent.interval) % agent.interval;
  }
  return static_cast<std::uint16_t>(tick);
}

/// The states of one batched action, by slot, for the agents that sleep in it.
struct LaneStore {
  Bytes states;
  std::uint32_t state_size = 0;
  AgentBits members{};
};

/// An instruction that was started and whose agent has not yet seen its end.
struct TicketSlot {
  std::uint32_t serial = 0;  ///< 0 while the slot is free.
  /// The slot of its agent; while free, 1 + the next free ticket.
  std::uint32_t link = 0;
  std::uint32_t result = 0;  ///< A Status.
};

/// Up to 1,024 agents of one brain. One thread steps a block, so nothing in it needs a lock.
struct Block {
  Block(const Program& brain, std::uint32_t population_index, std::uint32_t first, Memory* memory);

  [[nodiscard]] std::byte* record(std::uint32_t slot) {
    return records.data() + slot * record_size;
  }
  [[nodiscard]] const std::byte* record(std::uint32_t slot) const {
    return records.data() + slot * record_size;
  }
  [[nodiscard]] RecordHeader& header(std::uint32_t slot) {
    return *reinterpret_cast<RecordHeader*>(record(slot));
  }
  [[nodiscard]] const RecordHeader& header(std::uint32_t slot) const {
    return *reinterpret_cast<const RecordHeader*>(record(slot));
  }
  [[nodiscard]] Agent agent(std::uint32_t slot) const {
    return {first_index + slot, generations[slot]};
  }

  /// Makes the agent due at step `tick`, or at the first one after it that its interval allows.
  void wake(std::uint32_t slot, std::int64_t tick) {
    wake_ticks[slot] = next_own_tick(header(slot), tick);
  }

  /// Records that keys changed outside the agent's tick, and wakes it if it watches them.
  void note_change(std::uint32_t slot, std::uint32_t bits, std::int64_t tick) {
    RecordHeader& agent = header(slot);
    agent.changed |= bits;
    if ((agent.watch & bits) != 0) wake(slot, tick);
  }

  /// Makes the agent recheck all that it waits on, at step `tick`. That changes no result.
  void rouse(std::uint32_t slot, std::int64_t tick) {
    header(slot).changed = header(slot).watch = all_keys;
    wake(slot, tick);
  }
  /// Copies the agent's record, with the state of its batched action where it belongs.
  void copy_record(std::uint32_t slot, std::byte* to) const;

  /// Puts the state of the agent's batched action back into its record.
  void leave_lane(std::uint32_t slot) {
    RecordHeader& agent = header(slot);
    if (agent.lane == 0) return;
    LaneStore& lane = lanes[agent.lane - 1];
    copy_state(record(slot) + agent.lane_offset, lane.states.data() + slot * lane.state_size,
               lane.state_size);
    clear_bit(lane.members, slot);
    agent.lane = 0;
    agent.lane_offset = 0;
  }

  /// The lowest free slot, for which it makes room. The block must not be full.
  std::uint32_t free_slot(bool starts_full_size);
  void make_room(std::uint32_t slots);
  std::uint32_t open_ticket(std::uint32_t slot);
  void close_ticket(std::uint32_t ticket);
  [[nodiscard]] std::size_t memory_used() const;

  // What the host's writes touch comes first, to share a cache line.
  const Program* program;
  std::uint32_t record_size;
  std::uint32_t capacity = 0;  ///< A multiple of 64.
  Bytes records;
  /// The low bits of the step at which each agent is due.
  Vector<std::uint16_t> wake_ticks;
  /// For the agents in `timed`, the low bits of the time at which they are due.
  Vector<std::uint16_t> wake_times;
  /// A copy of each record's generation, for checking handles without touching records.
  Vector<std::uint32_t> generations;
  std::uint32_t population;
  std::uint32_t first_index;
  std::uint32_t count = 0;
  std::uint32_t traced_count = 0;
  Vector<LaneStore> lanes;
  AgentBits alive{};
  AgentBits timed{};
  AgentBits traced{};
  /// At least those who watch their own place. Moving any other need not touch its record.
  AgentBits watching_place{};
  /// For each pass that is a sense, the agents whose memory may not be blank.
  Vector<AgentBits> remembering;
  Heap heap;
  Vector<TicketSlot> tickets;
  std::uint32_t free_ticket = 0;  ///< 1 + its position.
  std::uint32_t last_serial = 0;
};

}  // namespace wits::detail
