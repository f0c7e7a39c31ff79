#pragma once

// The arithmetic of scoring, on columns of floats. The vector and the scalar kernels come from one
// text, kernel_body.hpp, and give the same bits.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wits::utility {

/// Rows in a column. A kernel may read and write rows past those asked for, up to this many.
inline constexpr std::uint32_t tile_rows = 256;
inline constexpr std::size_t max_operands = 7;

enum class Op : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  min,  ///< Like std::min and std::max, these give their first operand if either is NaN.
  max,
  sqrt,
  if_less,     ///< `a < b ? c : d`
  if_at_most,  ///< `a <= b ? c : d`
  distance,    ///< Between two points of three operands each.
  scale,       ///< What makes the width of a range at least 1.
  // Considerations take: the input, the product so far, the range's start and scale, the strength
  // of compensation (a constant), and the curve's two parameters. They give the new product, or NaN
  // for NaN.
  identity,
  linear,    ///< Slope and offset.
  power,     ///< The exponent.
  logistic,  ///< The midpoint, and -steepness / ln 2.
  logit,     ///< The midpoint, and ln 2 / steepness.
  bell,      ///< The centre, and -1 / (2 width^2 ln 2).
  points,
};

/// Where a piece of a piecewise linear curve begins. The first begins at 0 and the last at 1.
struct Knot {
  float x;
  float y;
  float slope;
};

/// A number for each row, or one for all of them.
struct Values {
  const float* first;
  bool varies;

  float operator[](std::size_t row) const { return first[varies ? row : 0]; }
};

struct Operation {
  Op op;
  const Values* operands;
  std::span<const Knot> knots;
  float* results;
  std::size_t rows;
};

/// One candidate against the best so far in each row. Only a higher score takes the lead.
struct Contest {
  std::uint32_t candidate;
  Values scores;
  Values inertia;  ///< Multiplies the score where the candidate is the incumbent.
  const std::uint32_t* incumbents;
  float* best_scores;
  std::uint32_t* best;
  std::size_t rows;
};

struct Kernels {
  void (*operate)(const Operation&);
  void (*compete)(const Contest&);
};

using Operands = std::array<float, max_operands>;

/// What the kernels give for one row, without the cost of setting up their loops.
float operate_once(Op op, const Operands& operands, std::span<const Knot> knots);

Kernels scalar_kernels();
/// For the widest vectors that this processor has.
Kernels vector_kernels();

}  // namespace wits::utility
