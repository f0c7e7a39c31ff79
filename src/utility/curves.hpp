#pragma once

#include "utility/lowering.hpp"

namespace wits::utility {

/// The least and the most that something can be.
struct Interval {
  float least = 0;
  float most = 1;
};

/// How a consideration or a motive turns its input into a number from 0 to 1: through a range, a
/// curve and an output range.
class Response {
 public:
  /// `bound` has the arguments `from`, `to`, `low` and `high`, and may have a curve as its child.
  /// `usual` is the range's start and end where they are left out.
  Response(Lowering& lowering, const detail::Bound& bound, std::pair<Term, Term> usual);

  /// `product` times the compensated response to `input`.
  [[nodiscard]] Term apply(Term input, Term product, float compensation) const {
    return shaped(input, from_, scale_, product, compensation);
  }
  [[nodiscard]] Level level() const;
  [[nodiscard]] Term from() const { return from_; }
  [[nodiscard]] Term to() const { return to_; }
  /// The response at `x`, from 0 to 1 along the range.
  [[nodiscard]] Term along(Term x, float compensation = 0) const;
  /// The same as a number; nothing if it differs by agent.
  [[nodiscard]] std::optional<float> at(float x, float compensation = 0) const;
  [[nodiscard]] Interval extent(float compensation) const;

 private:
  void read_curve(Lowering& lowering, const Node& node);
  [[nodiscard]] Term shaped(Term input, Term from, Term scale, Term product,
                            float compensation) const;

  Formula* formula_;
  Term from_, to_, scale_, low_, high_, first_, second_;
  Op op_ = Op::identity;
  std::vector<Knot> knots_;
};

/// For drawing: the response of a consideration or a motive at `count` even steps along its range.
/// A parameter that differs by agent takes its default.
std::vector<float> sample_response(const Node& node, std::size_t count);

}  // namespace wits::utility
