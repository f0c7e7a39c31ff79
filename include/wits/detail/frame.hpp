#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <vector>

#include "wits/key.hpp"
#include "wits/status.hpp"

namespace wits::detail {

class Carry;
class Tape;
bool has_same_shape(const Carry& carry);

template <class T>
T load(const std::byte* from) {
  T value;
  std::memcpy(static_cast<void*>(&value), from, sizeof(T));
  return value;
}

template <class T>
void store(std::byte* to, const T& value) {
  std::memcpy(to, &value, sizeof(T));
}

/// Stores `value` and tells whether that changed anything.
template <class T>
bool exchange(std::byte* to, const T& value) {
  const bool differs = std::memcmp(to, static_cast<const void*>(&value), sizeof(T)) != 0;
  store(to, value);
  return differs;
}

/// In a mask of keys: something that no key accounts for, so the work must be redone every tick.
inline constexpr std::uint32_t impure = 1U << 31;
/// In a mask of keys: the clock. It counts as changed whenever the agent is awake, but never wakes
/// it, so whoever reads it also asks to be woken in time.
inline constexpr std::uint32_t clock_bit = 1U << 30;
/// Keys share the other bits. Two keys on one bit cost only a needless check.
inline constexpr std::uint32_t key_bits = 30;
inline constexpr std::uint32_t all_keys = ~0U;

/// The start of an agent's record. Its blackboard follows, then the state of its running nodes.
struct RecordHeader {
  std::uint32_t generation;   ///< Odd while the agent lives.
  std::uint32_t changed;      ///< The keys changed since its last tick began.
  std::uint32_t watch;        ///< The keys whose change wakes it.
  std::uint32_t draws;        ///< How far its random stream has gone.
  std::uint16_t lane_offset;  ///< Where in the record the state in a lane belongs.
  std::uint8_t lane;          ///< 1 + the lane that holds its batched action; 0 for none.
  std::uint8_t interval;      ///< Steps between its ticks.
  std::uint8_t phase;         ///< It ticks when the tick divided by `interval` leaves this.
  std::uint8_t status;        ///< 1 + the Status of its last tick; 0 before the first.
};

/// A moment to wake at: 0 for none, above 0 a tick, below 0 the complement of a time.
using Alarm = std::int64_t;

/// The agent being ticked. A behaviour that gives `running` records here what would make its next
/// tick differ from doing nothing; the agent sleeps until one of those things happens.
struct Frame {
  static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

  std::byte* record = nullptr;
  const Program* program = nullptr;
  std::uint32_t index = 0;

  std::uint32_t changed = 0;  ///< Keys changed since the last tick began, this one included.
  std::uint32_t watched = 0;  ///< What the last tick left in `watch`.
  std::uint32_t written = 0;  ///< Keys changed in this tick.
  std::uint32_t reads = 0;    ///< What the results so far depend on; parents reset and collect it.
  std::uint32_t watch = 0;    ///< Keys to wake for; `impure` wakes at the next tick.
  std::uint32_t loops = 0;    ///< Turns that loops have made in this tick.
  std::uint32_t lane = 0;     ///< 1 + the lane that a running batched action asks for.
  std::byte* lane_state = nullptr;
  std::int64_t wake_tick = never;
  std::int64_t wake_time = never;

  std::int64_t tick = 0;  ///< Steps completed before this one.
  std::int64_t now = 0;   ///< Simulated nanoseconds.
  double dt = 0;
  std::uint32_t faults = 0;    ///< Grows with each fault, so a caller can tell that one happened.
  std::byte* spare = nullptr;  ///< Zeroed room in which a node may try a child.
  Tape* tape = nullptr;        ///< Set while the runtime is recorded or replayed.

  [[nodiscard]] RecordHeader& header() const { return *reinterpret_cast<RecordHeader*>(record); }
  [[nodiscard]] Agent agent() const { return {index, header().generation}; }

  void mark_impure() { reads |= impure; }
  void poll() { watch |= impure; }
  /// For a running behaviour: whether a result of its last tick that depended on `keys` may differ.
  [[nodiscard]] bool is_stale(std::uint32_t keys) const {
    return (((changed & watched) | impure) & keys) != 0;
  }
  /// Call before ticking a running child that the last tick left out, as it missed those changes.
  void distrust_earlier_results() { changed = watched = all_keys; }
  void note_write(std::uint32_t bits) {
    changed |= bits;
    written |= bits;
  }

  [[nodiscard]] Alarm after_ticks(std::int64_t ticks) const {
    return tick + std::clamp<std::int64_t>(ticks, 1, never / 2);
  }
  [[nodiscard]] Alarm after_seconds(double seconds) const;
  [[nodiscard]] bool is_due(Alarm alarm) const {
    return alarm >= 0 ? alarm <= tick : ~alarm <= now;
  }
  void wake_at(Alarm alarm) {
    if (alarm >= 0) {
      wake_tick = std::min(wake_tick, alarm);
    } else {
      wake_time = std::min(wake_time, ~alarm);
    }
  }
};

/// The contract that every technique meets. A behaviour is immutable and shared; what differs by
/// agent is in `state`: plain bytes that may be moved, and are all zero unless it is running.
class Behavior {
 public:
  virtual ~Behavior() = default;
  virtual Status tick(Frame& frame, std::byte* state) const = 0;
  /// Called only while it is running. With a state of all zeros, as an edit of the brain may leave,
  /// it must do no harm.
  virtual void halt(Frame& frame, std::byte* state) const = 0;
  /// Tells what it is doing, and changes nothing: see src/runtime/why/account.hpp.
  virtual void explain(Frame& /*frame*/, const std::byte* /*state*/) const {}

  /// While it is running: appends those of its children that run, by their order in its
  /// StateLayout. False means that all do.
  virtual bool list_running(const std::byte* /*record*/, const std::byte* /*state*/,
                            std::vector<std::uint32_t>& /*parts*/) const {
    return false;
  }
  /// Takes over the run of its like in an earlier brain; see runtime/carry.hpp. False restarts it.
  virtual bool carry(Carry& carry) const { return has_same_shape(carry); }
  /// A save was loaded in which it was running: it tells the host, and changes nothing.
  virtual void after_load(Frame& /*frame*/, std::byte* /*state*/) const {}

  /// Which call instruction `dispatch` ticks it from. Only speed depends on it.
  std::uint32_t call_site = 0;
};

/// Calls `behavior.tick`, in a way that processors predict well.
Status dispatch(const Behavior& behavior, Frame& frame, std::byte* state);

/// A behaviour as its parent holds it.
struct Child {
  const Behavior* behavior = nullptr;
  std::uint32_t offset = 0;  ///< Of its state within the parent's.
  std::uint32_t reads = 0;   ///< Every key that a condition inside it could read.

  Status tick(Frame& frame, std::byte* parent_state) const {
    return dispatch(*behavior, frame, parent_state + offset);
  }
  void halt(Frame& frame, std::byte* parent_state) const {
    behavior->halt(frame, parent_state + offset);
  }
};

}  // namespace wits::detail
