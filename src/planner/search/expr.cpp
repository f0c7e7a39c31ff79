#include "planner/search/expr.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace wits::planner {
namespace {

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

double distance_between(double from, double to, std::span<const Vec3> places) {
  const auto count = static_cast<double>(places.size());
  const bool known = from >= 0 && from < count && to >= 0 && to < count;
  if (!known) return undefined;
  const Vec3 start = places[static_cast<std::uint32_t>(from)];
  const Vec3 end = places[static_cast<std::uint32_t>(to)];
  const double x = double{start.x} - end.x;
  const double y = double{start.y} - end.y;
  const double z = double{start.z} - end.z;
  return std::sqrt(x * x + y * y + z * z);
}

}  // namespace

Expr::Expr(Op op, Expr left, const Expr& right) : code_(std::move(left.code_)) {
  if (op != Op::distance && is_constant() && right.is_constant()) {
    code_.back().constant = apply(op, constant(), right.constant(), {});
    return;
  }
  code_.insert(code_.end(), right.code_.begin(), right.code_.end());
  code_.push_back({.op = op});
  depth_ = std::max(left.depth_, right.depth_ + 1);
}

Expr value_of(Variable variable) {
  Expr expr = 0;
  expr.code_.back() = {.op = Op::variable, .variable = variable};
  return expr;
}

Expr operator+(Expr left, const Expr& right) { return {Op::add, std::move(left), right}; }
Expr operator-(Expr left, const Expr& right) { return {Op::subtract, std::move(left), right}; }
Expr operator*(Expr left, const Expr& right) { return {Op::multiply, std::move(left), right}; }
Expr operator/(Expr left, const Expr& right) { return {Op::divide, std::move(left), right}; }
Expr distance(Expr from, const Expr& to) { return {Op::distance, std::move(from), to}; }

double apply(Op op, double left, double right, std::span<const Vec3> places) {
  switch (op) {
    case Op::add: return left + right;
    case Op::subtract: return left - right;
    case Op::multiply: return left * right;
    case Op::divide: return right == 0 ? undefined : left / right;
    case Op::minimum: return std::isnan(right) ? right : std::min(left, right);
    case Op::maximum: return std::isnan(right) ? right : std::max(left, right);
    case Op::distance: return distance_between(left, right, places);
    default: return undefined;
  }
}

double evaluate(std::span<const Instruction> code, const World& world) {
  std::array<double, Expr::max_depth> waiting;
  std::size_t count = 0;
  double top = 0;
  for (const Instruction& next : code) {
    if (next.op == Op::constant || next.op == Op::variable) {
      waiting[count++] = top;
      top = next.op == Op::constant ? next.constant : world.values[next.variable];
    } else {
      top = apply(next.op, waiting[--count], top, world.places);
    }
  }
  return top;
}

}  // namespace wits::planner
