#pragma once

#include "wits/detail/frame.hpp"
#include "wits/node.hpp"

namespace wits::detail {

inline constexpr std::uint32_t no_key = ~0U;

/// A place within an expression. Its line and column are worked out only when something is wrong.
struct Spot {
  const Text* text = nullptr;
  std::uint32_t offset = 0;

  [[nodiscard]] Location location() const;
};

/// Whether two faults come from one place; those without a place compare by their message.
bool same_place(const Diagnostic& a, const Diagnostic& b);

/// A compiled expression. After a fault it gives zero; compare Frame::faults to notice one.
class Expression {
 public:
  virtual ~Expression() = default;

  virtual Value value(Frame& frame) const = 0;
  /// For an expression whose type is a number.
  virtual double number(Frame& frame) const = 0;

  /// Whether a condition holds, which it does not after a fault. It adds to Frame::reads.
  bool test(Frame& frame) const {
    frame.reads |= reads;
    const std::uint32_t faults = frame.faults;
    return number(frame) != 0 && frame.faults == faults;
  }
  /// Runs a script; false after a fault. It adds to Frame::reads.
  bool run(Frame& frame) const {
    frame.reads |= reads;
    const std::uint32_t faults = frame.faults;
    value(frame);
    return frame.faults == faults;
  }

  Type type;
  /// The keys that it reads, and `impure` if it depends on more or has effects.
  std::uint32_t reads = 0;
  std::uint32_t key = no_key;  ///< Set when it is nothing but a key.
  bool has_effects = false;    ///< It writes, or draws a random number.
  bool is_constant = false;
  bool is_invalid = false;  ///< It stands in for one that had an error.
  std::uint32_t cost = 1;   ///< How many operations it takes.
  std::uint32_t depth = 1;
  Spot spot;
};

}  // namespace wits::detail
