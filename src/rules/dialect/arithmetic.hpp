#pragma once

// clingo's arithmetic wraps at 32 bits in silence. So `A+B*C` becomes `@calc_am(A,B,C)`, a call
// that the solver answers: one letter of the name for each operator.

#include <span>
#include <string_view>

#include "rules/dialect/statement.hpp"

namespace wits::asp {

inline constexpr std::string_view calculation_prefix = "calc_";

struct Calculated {
  enum class Fault : std::uint8_t { none, undefined, overflow };

  std::int32_t value = 0;
  Fault fault = Fault::none;
};

/// With clingo's precedence and rounding. There is one more operand than there are operators.
Calculated calculate(std::string_view operators, std::span<const std::int32_t> operands);

/// Turns a statement's arithmetic into calls, except where clingo matches it against atoms or
/// solves it for a variable. Arithmetic on plain numbers is checked at once.
void guard_arithmetic(Statement& statement, Places& places, Diagnostics& diagnostics);

}  // namespace wits::asp
