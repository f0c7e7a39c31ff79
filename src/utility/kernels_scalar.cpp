#include <bit>
#include <cmath>
#include <utility>

#include "utility/kernels.hpp"

#define WITS_KERNEL [[gnu::always_inline]] inline

namespace wits::utility {
namespace scalar {

using Floats = float;
using Words = std::uint32_t;
constexpr std::size_t width = 1;

WITS_KERNEL Floats splat(float value) { return value; }
WITS_KERNEL Words splat_word(std::uint32_t value) { return value; }
WITS_KERNEL Floats load_floats(const float* from) { return *from; }
WITS_KERNEL Words load_words(const std::uint32_t* from) { return *from; }
WITS_KERNEL void store_floats(float* to, Floats value) { *to = value; }
WITS_KERNEL void store_words(std::uint32_t* to, Words value) { *to = value; }

WITS_KERNEL Words as_words(Floats x) { return std::bit_cast<Words>(x); }
WITS_KERNEL Floats as_floats(Words x) { return std::bit_cast<Floats>(x); }
WITS_KERNEL Floats to_floats(Words x) { return static_cast<float>(static_cast<std::int32_t>(x)); }
WITS_KERNEL Words to_exponent(Words x) { return x << 23; }
WITS_KERNEL Words from_exponent(Words x) {
  return static_cast<Words>(static_cast<std::int32_t>(x) >> 23);
}

/// By masks, since a branch on a score is seldom predicted.
WITS_KERNEL Floats either(bool first, Floats yes, Floats no) {
  const Words mask = 0U - static_cast<Words>(first);
  return as_floats((as_words(yes) & mask) | (as_words(no) & ~mask));
}
WITS_KERNEL Floats if_less(Floats a, Floats b, Floats yes, Floats no) {
  return either(a < b, yes, no);
}
WITS_KERNEL Floats if_at_most(Floats a, Floats b, Floats yes, Floats no) {
  return either(a <= b, yes, no);
}
WITS_KERNEL Floats if_same(Words a, Words b, Floats yes, Floats no) {
  return either(a == b, yes, no);
}
WITS_KERNEL Floats above(Floats a, Floats b) { return a > b ? a : b; }
WITS_KERNEL Floats below(Floats a, Floats b) { return a < b ? a : b; }
WITS_KERNEL Floats square_root(Floats x) { return std::sqrt(x); }

#include "utility/kernel_body.hpp"

struct OneRow {
  Op op;
  const Operands& operands;
  Knots knots;
};

template <auto function, std::size_t count>
WITS_KERNEL float calculate(const OneRow& row) {
  return [&]<std::size_t... at>(std::index_sequence<at...>) {
    return function(row.knots, row.operands[at]...);
  }
  (std::make_index_sequence<count>());
}

template <auto curve, bool is_whole = true>
WITS_KERNEL float consider(const OneRow& row) {
  return calculate<considered<curve, is_whole>, max_operands>(row);
}

template <auto first_half, auto second_half>
WITS_KERNEL float consider_in_halves(const OneRow& row) {
  return second_half({}, consider<first_half, false>(row), row.operands[1], row.operands[4]);
}

}  // namespace scalar

float operate_once(Op op, const Operands& operands, std::span<const Knot> knots) {
  return scalar::carry_out(scalar::OneRow{op, operands, knots});
}

Kernels scalar_kernels() { return {scalar::operate, scalar::compete}; }

#ifdef WITS_ONLY_SCALAR
Kernels vector_kernels() { return scalar_kernels(); }
#endif

}  // namespace wits::utility
