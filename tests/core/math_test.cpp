#include "core/math.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/dice.hpp"

namespace wits::test {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
constexpr std::array awkward = {
    0.0,     1.0,      -1.0,     0.5,    -0.5,   2.5,    -2.5,  3.0,   -3.0,   65.0,
    0x1p52,  -0x1p63,  1e300,    -1e300, 5e-324, 1e-310, 709.7, 710.0, -745.0, 0.49999999999999994,
    endless, -endless, no_number};

testing::AssertionResult is_close(double found, double wanted, double tolerance) {
  const bool same = found == wanted || (std::isnan(found) && std::isnan(wanted));
  if (same ||
      (std::isfinite(wanted) && std::abs(found - wanted) <= tolerance * std::abs(wanted) + 1e-307))
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << testing::PrintToString(found) << " for " << testing::PrintToString(wanted);
}

/// The awkward numbers, then numbers of every size.
std::vector<double> samples() {
  std::vector<double> numbers(awkward.begin(), awkward.end());
  Dice dice(7);
  for (int i = 0; i < 5000; ++i) {
    numbers.push_back(std::ldexp(
        dice.real(-1, 1), dice.one_in(4) ? dice.between(-1070, 1023) : dice.between(-8, 12)));
  }
  return numbers;
}

TEST(Math, RoundsExactlyAsLibmDoes) {
  for (const double x : samples()) {
    ASSERT_TRUE(is_close(math::floor(x), std::floor(x), 0)) << x;
    ASSERT_TRUE(is_close(math::ceil(x), std::ceil(x), 0)) << x;
    ASSERT_TRUE(is_close(math::round(x), std::round(x), 0)) << x;
  }
}

TEST(Math, ExpAndLogAreCloseToLibm) {
  for (const double x : samples()) {
    ASSERT_TRUE(is_close(math::exp(x), std::exp(x), 1e-14)) << x;
    ASSERT_TRUE(is_close(math::log(x), std::log(x), 1e-14)) << x;
  }
}

TEST(Math, SinAndCosAreCloseToLibmAndAlwaysBounded) {
  for (const double x : samples()) {
    if (!std::isfinite(x)) {
      ASSERT_TRUE(std::isnan(math::sin(x)) && std::isnan(math::cos(x)));
      continue;
    }
    // Past a million, the error is that of rounding the angle itself.
    const double tolerance = std::abs(x) < 1e6 ? 1e-14 : std::abs(x) * 1e-15;
    ASSERT_NEAR(math::sin(x), std::sin(x), tolerance) << x;
    ASSERT_NEAR(math::cos(x), std::cos(x), tolerance) << x;
    ASSERT_LE(std::max(std::abs(math::sin(x)), std::abs(math::cos(x))), 1) << x;
  }
}

TEST(Math, PowIsCloseToLibm) {
  for (const double base : awkward) {
    for (const double exponent : awkward) {
      EXPECT_TRUE(is_close(math::pow(base, exponent), std::pow(base, exponent), 1e-12))
          << base << " ^ " << exponent;
    }
  }
  Dice dice(8);
  for (int i = 0; i < 5000; ++i) {
    const double base = dice.real(-5, 50);
    const double exponent = dice.one_in(2) ? dice.real(-9, 9) : dice.between(-90, 90);
    ASSERT_TRUE(is_close(math::pow(base, exponent), std::pow(base, exponent), 1e-12))
        << base << " ^ " << exponent;
  }
  EXPECT_EQ(math::pow(3, 20), 3486784401.0);
  EXPECT_EQ(math::pow(49, 0.5), 7);
}

TEST(Math, ModuloHasTheSignOfItsDivisor) {
  for (int x = -20; x <= 20; ++x) {
    for (const int divisor : {-7, -1, 3, 10})
      ASSERT_EQ(math::modulo(x, divisor), (x % divisor + divisor) % divisor);
  }
  EXPECT_EQ(math::modulo(-0.5, 2), 1.5);
  // A remainder is used as an index or a share, so rounding must not push it out of its range.
  Dice dice(9);
  for (const double x : samples()) {
    const double divisor = dice.pick(std::array{0.1, 0.3, 1.0, 360.0});
    if (!std::isfinite(x)) continue;
    for (const double dividend : {x, divisor * dice.between(-99, 99)}) {
      ASSERT_GE(math::modulo(dividend, divisor), 0) << dividend << " % " << divisor;
      ASSERT_LT(math::modulo(dividend, divisor), divisor) << dividend << " % " << divisor;
    }
  }
}

}  // namespace
}  // namespace wits::test
