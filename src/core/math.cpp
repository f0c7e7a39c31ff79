#include "core/math.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace wits::math {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();
// Each constant is split in two, so that its first part times a whole number is exact.
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;
constexpr double half_pi_high = 0x1.921fb544p0;
constexpr double half_pi_low = 0x1.0b4611a626331p-34;

double two_to_the(std::int64_t power) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(power + 1023) << 52);
}

double whole_power(double base, std::uint32_t exponent) {
  double result = 1;
  for (; exponent != 0; exponent >>= 1, base *= base) {
    if ((exponent & 1) != 0) result *= base;
  }
  return result;
}

/// sin(radians + quarter_turns * pi / 2), by the Taylor series nearest to the angle.
double shifted_sin(double radians, std::int64_t quarter_turns) {
  if (!std::isfinite(radians)) return not_a_number;
  if (std::abs(radians) > 0x1p52) return quarter_turns == 0 ? 0 : 1;  // No digit of angle is left.
  const double turns = round(radians * (2 / pi));
  const double rest = (radians - turns * half_pi_high) - turns * half_pi_low;
  const std::int64_t quadrant = static_cast<std::int64_t>(turns) + quarter_turns;
  const bool odd = (quadrant & 1) != 0;
  double sum = 1;
  for (int n = odd ? 16 : 17; n > 1; n -= 2) sum = 1 - sum * rest * rest / (n * (n - 1));
  if (!odd) sum *= rest;
  return (quadrant & 2) != 0 ? -sum : sum;
}

}  // namespace

double floor(double x) {
  if (!(std::abs(x) < 0x1p52)) return x;
  const auto toward_zero = static_cast<double>(static_cast<std::int64_t>(x));
  return toward_zero > x ? toward_zero - 1 : toward_zero;
}

double ceil(double x) { return 0 - floor(-x); }

double round(double x) {
  const double below = floor(std::abs(x));
  const double size = std::abs(x) - below >= 0.5 ? below + 1 : below;
  return x < 0 ? 0 - size : size;
}

double modulo(double x, double divisor) {
  const double rest = x - divisor * floor(x / divisor);
  // Next to a multiple of the divisor, rounding can leave it just outside its range.
  const bool outside = divisor > 0 ? rest < 0 || rest >= divisor : rest > 0 || rest <= divisor;
  return outside ? 0 : rest;
}

double exp(double x) {
  if (std::isnan(x)) return not_a_number;
  if (x > 710) return infinity;
  if (x < -746) return 0;
  const double twos = round(x * 1.4426950408889634);
  const double rest = (x - twos * ln2_high) - twos * ln2_low;
  double sum = 1;
#pragma GCC unroll 13
  for (int n = 13; n > 0; --n) sum = 1 + sum * (rest * (1.0 / n));
  // In two halves, since the whole power may lie outside the normal doubles.
  const auto power = static_cast<std::int64_t>(twos);
  return sum * two_to_the(power / 2) * two_to_the(power - power / 2);
}

double log(double x) {
  if (x == 0) return -infinity;
  if (!(x > 0)) return not_a_number;
  if (x == infinity) return x;
  const bool tiny = x < 0x1p-1000;
  const auto bits = std::bit_cast<std::uint64_t>(tiny ? x * 0x1p100 : x);
  auto twos = static_cast<double>(static_cast<std::int64_t>(bits >> 52) - (tiny ? 1123 : 1023));
  auto mantissa = std::bit_cast<double>((bits & 0x000FFFFFFFFFFFFF) | 0x3FF0000000000000);
  if (mantissa > 1.4142135623730951) {
    mantissa /= 2;
    twos += 1;
  }
  const double s = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
#pragma GCC unroll 11
  for (int n = 21; n > 0; n -= 2) sum = 1.0 / n + sum * (s * s);
  return twos * ln2_high + (2 * s * sum + twos * ln2_low);
}

double pow(double base, double exponent) {
  const bool whole = floor(exponent) == exponent;
  if (whole && std::abs(exponent) <= 64) {
    const double result = whole_power(base, static_cast<std::uint32_t>(std::abs(exponent)));
    return exponent < 0 ? 1 / result : result;
  }
  if (base == 1 || (base == -1 && std::isinf(exponent))) return 1;
  if (base < 0 && base != -infinity && !whole) return not_a_number;
  if (base > 0 && exponent == 0.5) return std::sqrt(base);  // Exact, on every machine.
  const double size = exp(exponent * log(std::abs(base)));
  return base < 0 && modulo(exponent, 2) == 1 ? -size : size;
}

double sin(double radians) { return shifted_sin(radians, 0); }
double cos(double radians) { return shifted_sin(radians, 1); }

}  // namespace wits::math
