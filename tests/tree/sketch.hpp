#pragma once

// A random tree in a form that owes nothing to Wits, so that two engines can run it.

#include <array>
#include <string>
#include <vector>

#include "support/dice.hpp"
#include "wits/builder.hpp"

namespace wits::test {

/// The int keys of a sketched brain. Those up to `global` can be written, and hold 0 to 3.
/// `parameter` is whatever key the nearest `use` was given.
enum Slot { key_a, key_b, key_c, herd, published, herds, global, pending, message, parameter };
inline constexpr std::array<const char*, 10> slot_names = {
    "a", "b", "c", "herd", "shown", "herd.mood", "global.day", "ping.pending", "ping.value", "x"};
inline constexpr int mailbox_capacity = 2;

struct Condition {
  enum Form { always, below, equal, differ, both, either, even_tick, late, coin, forms };

  Form form = always;
  Slot left = key_a;
  Slot right = key_a;
  int number = 0;
};

/// A constant, or a key's value.
struct Amount {
  bool is_key = false;
  Slot key = key_a;
  int number = 0;
};

// clang-format off
enum class Op {
  check, set, wait, wait_until, succeed, fail, send, receive, noise, despawn,
  is_odd, instant, polled, sleeping, batched, instruction,
  guard, invert, force_success, force_failure, repeat, retry, timeout, cooldown, use,
  sequence, selector, reactive_sequence, priority, random, parallel, juggle, machine,
  state, transition, expert, absent,
};
// clang-format on

struct Sketch {
  enum On { on_tick, on_success, on_failure, on_done };
  static constexpr int to_success = -1;
  static constexpr int to_failure = -2;

  Op op = Op::absent;
  int id = 0;           ///< Of a leaf or a behaviour; a transition's target.
  bool hooked = false;  ///< An action with a prerequisite and an end hook.
  On on = on_tick;
  Condition condition;
  Slot key = key_a;  ///< What it writes, or passes on.
  Amount amount;     ///< A count, a value, or a duration in quarters of a second.
  Amount failures;
  Amount share;  ///< Its rank or weight in its parent.
  /// A state's are its enter, update and exit, then its transitions.
  std::vector<Sketch> children;
};

struct BrainSketch {
  Sketch root;
  /// An expert's importance is its amount while its condition holds.
  std::vector<Sketch> experts;
  bool loop = true;
  /// Unused keys between those in use, which make these share bits in masks of keys.
  int padding = 0;
};

/// A tree of about `size` nodes. Each draws on only some kinds, so that rare ones meet often.
BrainSketch random_sketch(Dice& dice, int size);

/// Declares the keys and the behaviours of a sketch.
void describe(const BrainSketch& sketch, BrainBuilder& builder);

/// An indented listing of a builder's behaviours.
std::string listing(const BrainBuilder& builder);

}  // namespace wits::test
