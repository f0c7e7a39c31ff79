#pragma once

#include "runtime/expression/factory.hpp"

namespace wits::detail {

/// `==` on numbers allows this difference.
inline constexpr double number_tolerance = 0x1p-23;

Expr make_unary(ExpressionFactory& factory, std::string_view sign, Expr operand, Spot spot);
Expr make_binary(ExpressionFactory& factory, std::string_view sign, Expr left, Expr right,
                 Spot spot);
Expr make_comparison(ExpressionFactory& factory, std::span<const std::string> signs,
                     std::vector<Expr> operands, Spot spot);
Expr make_choice(ExpressionFactory& factory, Expr condition, Expr yes, Expr no, Spot spot);

/// `int` if both are whole numbers, and `double` otherwise.
Type number_type_of(Expr a, Expr b);

}  // namespace wits::detail
