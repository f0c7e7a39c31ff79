#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wits/vec3.hpp"

namespace wits::planner {

/// A flag (0 or 1), a number, or a symbol (the index of one of its values). NaN means undefined.
using Variable = std::uint32_t;

enum class Op : std::uint8_t {
  constant,
  variable,
  add,
  subtract,
  multiply,
  divide,
  minimum,
  maximum,
  distance
};

enum class Compare : std::uint8_t { equal, not_equal, less, at_most, greater, at_least };

struct Instruction {
  Op op = Op::constant;
  Variable variable = 0;
  double constant = 0;

  bool operator==(const Instruction&) const = default;
};

/// Arithmetic over the variables of a simulated state, as postfix code. Constants are folded.
class Expr {
 public:
  /// The most operands that may wait for their operators.
  static constexpr std::uint32_t max_depth = 128;

  Expr(double constant) : code_{{.constant = constant}} {}
  Expr(Op op, Expr left, const Expr& right);
  friend Expr value_of(Variable variable);

  [[nodiscard]] std::span<const Instruction> code() const { return code_; }
  [[nodiscard]] std::uint32_t depth() const { return depth_; }
  [[nodiscard]] bool is_constant() const { return code_.back().op == Op::constant; }
  /// The value, if `is_constant`.
  [[nodiscard]] double constant() const { return code_.back().constant; }

 private:
  std::vector<Instruction> code_;
  std::uint32_t depth_ = 1;
};

Expr value_of(Variable variable);
Expr operator+(Expr left, const Expr& right);
Expr operator-(Expr left, const Expr& right);
Expr operator*(Expr left, const Expr& right);
/// Undefined when `right` is 0.
Expr operator/(Expr left, const Expr& right);
/// The straight distance between two places, each an index into the request's `places`.
Expr distance(Expr from, const Expr& to);

/// What expressions read.
struct World {
  std::span<const double> values;
  std::span<const Vec3> places;
};

double apply(Op op, double left, double right, std::span<const Vec3> places);
double evaluate(std::span<const Instruction> code, const World& world);

/// False whenever a side is undefined.
constexpr bool compare(double left, Compare how, double right) {
  switch (how) {
    case Compare::equal: return left == right;
    case Compare::not_equal: return left < right || left > right;
    case Compare::less: return left < right;
    case Compare::at_most: return left <= right;
    case Compare::greater: return left > right;
    case Compare::at_least: return left >= right;
  }
  return false;
}

}  // namespace wits::planner
