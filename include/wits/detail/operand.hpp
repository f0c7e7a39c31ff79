#pragma once

#include <array>

#include "wits/detail/frame.hpp"

namespace wits::detail {

class Expression;

/// A compiled argument. A constant or one of the agent's own keys is read without evaluating.
struct Operand {
  enum class Source : std::uint8_t { computed, constant, record };

  Source source = Source::computed;
  bool may_be_unset = false;  ///< Reading an unset entry gives no value, in place of a fault.
  Type type;
  std::uint32_t offset = 0;
  std::array<std::byte, 12> constant{};
  std::uint32_t reads = 0;
  const Expression* expression = nullptr;  ///< Null when the argument was left out.
  KeyRef key;                              ///< For a parameter that asks for a key.

  /// The value, converted to `type`. After a fault it is zero.
  Value evaluate(Frame& frame) const;

  /// `T` must be the C++ type of `type`, and `source` not `computed`.
  template <Plain T>
  [[nodiscard]] T read_in_place(const Frame& frame) const {
    return load<T>(source == Source::record ? frame.record + offset : constant.data());
  }

  /// `T` must be the C++ type of `type`.
  template <Plain T>
  T read(Frame& frame) const {
    if (source != Source::computed) return read_in_place<T>(frame);
    return ValueTraits<T>::from(evaluate(frame));
  }
};

}  // namespace wits::detail
