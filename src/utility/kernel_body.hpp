// The kernels, included once for each instruction set, and so without a guard. The includer defines
// `Floats`, `Words`, `width`, WITS_KERNEL and the primitives that are used here. Everything is a
// correctly rounded operation or one on bits, in one order, so the width cannot change a result.
// `above(a, b)` is `a > b ? a : b` and `below(a, b)` is `a < b ? a : b`: both pass on a NaN in `b`.

using Knots = std::span<const Knot>;

WITS_KERNEL Floats unit(Floats x) { return below(splat(1), above(splat(0), x)); }

/// 2^t for t from -126 to 126, within 2e-7 of its value. -127 gives 0.
WITS_KERNEL Floats two_to_the(Floats t) {
  const Floats rounder = splat(0x1.8p23F + 127);  // Leaves the biased exponent in the low bits.
  const Floats shifted = t + rounder;
  const Floats r = t - (shifted - rounder);
  Floats sum = splat(0.00132647973F) * r + splat(0.00967153826F);
  sum = sum * r + splat(0.0555073382F);
  sum = sum * r + splat(0.240222417F);
  sum = sum * r + splat(0.693146977F);
  return (sum * r + splat(1)) * as_floats(to_exponent(as_words(shifted)));
}

/// The logarithm to base 2 of a number that is not negative. Zero gives -127.
WITS_KERNEL Floats log_two(Floats x) {
  constexpr std::uint32_t root_of_half = 0x3F3504F3;
  const Words twos = from_exponent(as_words(x) - splat_word(root_of_half));
  const Floats mantissa = as_floats(as_words(x) - to_exponent(twos));
  const Floats s = (mantissa - splat(1)) / (mantissa + splat(1));
  const Floats square = s * s;
  const Floats sum = (splat(0.598980697F) * square + splat(0.961470614F)) * square;
  return (sum + splat(2.88539129F)) * s + to_floats(twos);
}

WITS_KERNEL Floats identity_at(Knots, Floats x, Floats, Floats) { return x; }

WITS_KERNEL Floats linear_at(Knots, Floats x, Floats slope, Floats offset) {
  return unit(slope * x + offset);
}

/// This, `logistic_at` and `bell_at` give only the power of 2 that their curve goes on from.
WITS_KERNEL Floats power_at(Knots, Floats x, Floats exponent, Floats) {
  const Floats t = above(splat(-126), above(splat(0), exponent) * log_two(x));
  return if_less(splat(0), x, t, x - splat(127));
}

WITS_KERNEL Floats logistic_at(Knots, Floats x, Floats midpoint, Floats rate) {
  return below(splat(126), above(splat(-126), (x - midpoint) * rate));
}

WITS_KERNEL Floats logit_at(Knots, Floats x, Floats midpoint, Floats rate) {
  const Floats odds = x / (splat(1) - x);
  return if_less(splat(0), x, unit(midpoint + log_two(odds) * rate), x);
}

WITS_KERNEL Floats bell_at(Knots, Floats x, Floats center, Floats rate) {
  return above(splat(-126), (x - center) * (x - center) * rate);
}

WITS_KERNEL Floats points_at(Knots knots, Floats x, Floats, Floats) {
  Floats y = splat(knots[0].slope) * x + splat(knots[0].y);
  for (std::size_t i = 1; i + 1 < knots.size(); ++i) {
    const Floats start = splat(knots[i].x);
    y = if_at_most(start, x, splat(knots[i].slope) * (x - start) + splat(knots[i].y), y);
  }
  return if_at_most(splat(1), x, splat(knots.back().y), above(splat(0), y));
}

WITS_KERNEL Floats compensated(Floats product, Floats y, Floats strength) {
  return product * y * ((splat(1) + strength) - strength * y);
}

template <auto curve, bool is_whole>
WITS_KERNEL Floats considered(Knots knots, Floats input, Floats product, Floats from, Floats scale,
                              Floats strength, Floats first, Floats second) {
  const Floats y = curve(knots, unit((input - from) * scale), first, second);
  return is_whole ? compensated(product, y, strength) : y;
}

WITS_KERNEL Floats exponential_of(Knots, Floats t, Floats product, Floats strength) {
  return compensated(product, two_to_the(t), strength);
}
WITS_KERNEL Floats sigmoid_of(Knots, Floats t, Floats product, Floats strength) {
  return compensated(product, splat(1) / (splat(1) + two_to_the(t)), strength);
}

WITS_KERNEL Floats sum_of(Knots, Floats a, Floats b) { return a + b; }
WITS_KERNEL Floats difference_of(Knots, Floats a, Floats b) { return a - b; }
WITS_KERNEL Floats product_of(Knots, Floats a, Floats b) { return a * b; }
WITS_KERNEL Floats quotient_of(Knots, Floats a, Floats b) { return a / b; }
WITS_KERNEL Floats least_of(Knots, Floats a, Floats b) { return below(b, a); }
WITS_KERNEL Floats most_of(Knots, Floats a, Floats b) { return above(b, a); }
WITS_KERNEL Floats root_of(Knots, Floats a) { return square_root(a); }
WITS_KERNEL Floats on_less(Knots, Floats a, Floats b, Floats yes, Floats no) {
  return if_less(a, b, yes, no);
}
WITS_KERNEL Floats on_at_most(Knots, Floats a, Floats b, Floats yes, Floats no) {
  return if_at_most(a, b, yes, no);
}

WITS_KERNEL Floats distance_of(Knots, Floats ax, Floats ay, Floats az, Floats bx, Floats by,
                               Floats bz) {
  const Floats x = ax - bx;
  const Floats y = ay - by;
  const Floats z = az - bz;
  return square_root(x * x + y * y + z * z);
}

/// Rounded up where need be, so that the end of a range gives exactly 1; finite for an empty one.
WITS_KERNEL Floats scale_of(Knots, Floats span) {
  const Floats near = splat(1) / span;
  const Floats enough = if_less(near * span, splat(1), near * splat(1 + 0x1p-23F), near);
  return below(splat(3e38F), above(splat(-3e38F), enough));
}

/// Reads Values of either sort without a branch.
class Stream {
 public:
  WITS_KERNEL explicit Stream(Values values)
      : first_(values.varies ? values.first : same_), mask_(values.varies ? ~std::size_t{0} : 0) {
    if (!values.varies) store_floats(same_, splat(*values.first));
  }
  WITS_KERNEL Floats at(std::size_t row) const { return load_floats(first_ + (row & mask_)); }

 private:
  float same_[width];
  const float* first_;
  std::size_t mask_;
};

/// The operands `at` may vary by row; the operands `fixed`, which follow them, do not.
template <auto function, std::size_t... at, std::size_t... fixed>
void sweep(const Operation& operation, std::index_sequence<at...>, std::index_sequence<fixed...>) {
  const Stream streams[] = {Stream(operation.operands[at])...};
  [[maybe_unused]] const float parameters[] = {*operation.operands[sizeof...(at) + fixed].first...,
                                               0};
  const Knots knots = operation.knots;
  float* const results = operation.results;
  for (std::size_t row = 0, rows = operation.rows; row < rows; row += width) {
    store_floats(results + row,
                 function(knots, streams[at].at(row)..., splat(parameters[fixed])...));
  }
}

template <auto function, std::size_t operands>
void calculate(const Operation& operation) {
  sweep<function>(operation, std::make_index_sequence<operands>(), std::index_sequence<>());
}

template <auto curve, bool is_whole = true>
void consider(const Operation& operation) {
  bool parameters_vary = false;
  for (std::size_t i = 2; i < max_operands; ++i) parameters_vary |= operation.operands[i].varies;
  if (parameters_vary) return calculate<considered<curve, is_whole>, max_operands>(operation);
  sweep<considered<curve, is_whole>>(operation, std::make_index_sequence<2>(),
                                     std::make_index_sequence<max_operands - 2>());
}

/// A long curve goes in two sweeps, whose shorter chains a processor overlaps better.
template <auto first_half, auto second_half>
void consider_in_halves(const Operation& operation) {
  alignas(64) float halfway[tile_rows];
  consider<first_half, false>({operation.op, operation.operands, {}, halfway, operation.rows});
  const Values operands[] = {{halfway, true}, operation.operands[1], operation.operands[4]};
  sweep<second_half>({operation.op, operands, {}, operation.results, operation.rows},
                     std::make_index_sequence<2>(), std::make_index_sequence<1>());
}

/// `Work` is an Operation, or anything else that the three functions above have overloads for.
template <class Work>
WITS_KERNEL auto carry_out(const Work& operation) {
  switch (operation.op) {
    case Op::add: return calculate<sum_of, 2>(operation);
    case Op::subtract: return calculate<difference_of, 2>(operation);
    case Op::multiply: return calculate<product_of, 2>(operation);
    case Op::divide: return calculate<quotient_of, 2>(operation);
    case Op::min: return calculate<least_of, 2>(operation);
    case Op::max: return calculate<most_of, 2>(operation);
    case Op::sqrt: return calculate<root_of, 1>(operation);
    case Op::if_less: return calculate<on_less, 4>(operation);
    case Op::if_at_most: return calculate<on_at_most, 4>(operation);
    case Op::distance: return calculate<distance_of, 6>(operation);
    case Op::scale: return calculate<scale_of, 1>(operation);
    case Op::identity: return consider<identity_at>(operation);
    case Op::linear: return consider<linear_at>(operation);
    case Op::power: return consider_in_halves<power_at, exponential_of>(operation);
    case Op::logistic: return consider_in_halves<logistic_at, sigmoid_of>(operation);
    case Op::logit: return consider<logit_at>(operation);
    case Op::bell: return consider_in_halves<bell_at, exponential_of>(operation);
    case Op::points: break;
  }
  return consider<points_at>(operation);
}

inline void operate(const Operation& operation) { carry_out(operation); }

template <bool has_inertia>
void hold(const Contest& contest) {
  const Stream scores(contest.scores);
  const Stream inertia(contest.inertia);
  const Words candidate = splat_word(contest.candidate);
  const std::uint32_t* const incumbents = contest.incumbents;
  float* const best_scores = contest.best_scores;
  std::uint32_t* const best = contest.best;
  for (std::size_t row = 0, rows = contest.rows; row < rows; row += width) {
    const Floats plain = scores.at(row);
    const Floats score = has_inertia ? if_same(load_words(incumbents + row), candidate,
                                               plain * inertia.at(row), plain)
                                     : plain;
    const Floats lead = load_floats(best_scores + row);
    const Floats leader = as_floats(load_words(best + row));
    store_words(best + row, as_words(if_less(lead, score, as_floats(candidate), leader)));
    store_floats(best_scores + row, above(score, lead));
  }
}

inline void compete(const Contest& contest) {
  const bool has_inertia = contest.inertia.varies || *contest.inertia.first != 1;
  has_inertia ? hold<true>(contest) : hold<false>(contest);
}
