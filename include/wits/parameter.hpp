#pragma once

#include <optional>
#include <span>
#include <string>

#include "wits/detail/operand.hpp"

namespace wits {

enum class Direction : std::uint8_t {
  in,      ///< Takes an expression.
  out,     ///< Takes a key, which the action writes.
  in_out,  ///< Takes a key, which the action reads and writes.
};

struct Parameter {
  Parameter() = default;
  Parameter(const char* called) : name(called) {}
  /// With an expression that stands in when the argument is left out.
  Parameter(std::string called, const char* expression)
      : name(std::move(called)), fallback(expression) {}
  Parameter(std::string called, Type of, std::optional<std::string> expression = {},
            Direction way = Direction::in)
      : name(std::move(called)), fallback(std::move(expression)), type(of), direction(way) {}

  /// The same parameter, allowed to be left out or unset.
  [[nodiscard]] Parameter or_none() && {
    optional = true;
    return std::move(*this);
  }

  std::string name;
  std::optional<std::string> fallback;
  Type type = Kind::any;
  Direction direction = Direction::in;
  bool optional = false;
};

/// A callback takes this in place of typed parameters when they are known only at run time.
class Arguments {
 public:
  Arguments(detail::Frame& frame, std::span<const detail::Operand> operands)
      : frame_(frame), operands_(operands) {}

  [[nodiscard]] std::size_t size() const { return operands_.size(); }
  /// Evaluates the argument. Unset past the end.
  Value operator[](std::size_t index) const {
    return index < size() ? operands_[index].evaluate(frame_) : Value();
  }
  /// The key that was given for an `out` or `in_out` parameter.
  [[nodiscard]] Key<> key(std::size_t index) const {
    return index < size() ? Key<>(operands_[index].key) : Key<>();
  }

 private:
  detail::Frame& frame_;
  std::span<const detail::Operand> operands_;
};

}  // namespace wits
