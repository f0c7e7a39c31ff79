#pragma once

#include "runtime/compiler.hpp"
#include "utility/formula.hpp"

namespace wits::utility {

/// Turns expressions into terms. Arithmetic, comparisons and distances over plain keys become
/// operations on columns; whatever else an expression holds is evaluated row by row.
class Lowering {
 public:
  /// `target_key` names the candidate, if there is one. With `may_wait`, what is costly or may
  /// fault is left for Level::late.
  Lowering(detail::Compiler& owner, Formula& into, bool may_wait = false,
           std::uint32_t target_key = detail::no_key)
      : compiler(owner), formula(into), may_wait_(may_wait), target_key_(target_key) {}

  /// After an error these give NaN.
  Term number(const Text& text) { return whole(text, false); }
  /// 1 where it holds, and 0 elsewhere.
  Term condition(const Text& text) { return truth(whole(text, true)); }
  /// A number that the agent keeps in a key.
  Term own(std::uint32_t key);
  /// A number that the target publishes.
  Term field(std::uint32_t key) { return read(key, Source::Form::field, 0); }
  Term distance_to_target();

  detail::Compiler& compiler;
  Formula& formula;
  std::uint32_t reads = 0;  ///< Of all that was lowered.
  bool has_effects = false;

 private:
  using Point = std::array<Term, 3>;

  Term whole(const Text& text, bool as_condition);
  Term truth(Term number);
  Term read(std::uint32_t key, Source::Form form, std::uint32_t offset);
  Point read_point(std::uint32_t key, Source::Form form);
  [[nodiscard]] Source::Form own_form(std::uint32_t key) const;
  Term evaluated(detail::Expr expression, const Syntax& syntax);

  std::optional<Term> lower(const Syntax& syntax);
  /// With `wholly`, no operand may be left to be evaluated.
  std::optional<std::vector<Term>> operands(const Syntax& syntax, bool wholly = false);
  std::optional<Term> named(const Syntax& syntax);
  std::optional<Term> binary(const Syntax& syntax);
  std::optional<Term> comparison(const Syntax& syntax);
  std::optional<Term> call(const Syntax& syntax);
  std::optional<Point> point(const Syntax& syntax);
  Term absolute(Term x);
  Term distance(const Point& a, const Point& b);

  [[nodiscard]] bool is_target(const Syntax& syntax) const;
  [[nodiscard]] bool mentions_target(const Syntax& syntax) const;
  [[nodiscard]] bool is_hosted(const Syntax& syntax) const;
  [[nodiscard]] bool is_costly(const Syntax& syntax) const;
  /// The published key that `target.NAME` reads; `no_key` for any other syntax.
  [[nodiscard]] std::uint32_t field_key(const Syntax& syntax) const;

  bool may_wait_;
  std::uint32_t target_key_;
  const Text* text_ = nullptr;
};

}  // namespace wits::utility
