#pragma once

// Functions for decisions. They use only +, -, *, / and bit operations, in a fixed order, so they
// give the same bits on every machine, which libm does not. Errors are within about 1e-14.

namespace wits::math {

double floor(double x);
double ceil(double x);
/// Halves go away from zero.
double round(double x);
/// The remainder with the sign of `divisor`.
double modulo(double x, double divisor);
double exp(double x);
double log(double x);
double pow(double base, double exponent);
double sin(double radians);
double cos(double radians);

inline constexpr double pi = 3.14159265358979323846;

}  // namespace wits::math
