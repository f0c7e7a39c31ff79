#pragma once

// The values of numeric literals, and XPath's arithmetic on them.

#include <compare>
#include <optional>

#include "rdf/store/ids.hpp"

namespace wits::rdf {

__extension__ using Wide = __int128;

/// Integers and decimals are exact, with up to 36 digits of which 24 may follow the point.
struct Number {
  NumberType type = NumberType::integer;
  unsigned scale = 0;
  double real = 0;  ///< The value of a float or double.
  Wide digits = 0;  ///< The value of the others, times ten to the power of `scale`.

  [[nodiscard]] bool is_exact() const { return type <= NumberType::decimal; }
  [[nodiscard]] bool is_nan() const { return real != real; }
  [[nodiscard]] bool is_negative() const { return real < 0 || digits < 0; }
  [[nodiscard]] bool truth() const { return digits != 0 || real < 0 || real > 0; }
};

inline constexpr std::array<double, 16> powers_of_ten = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

inline Number whole_number(Wide value) { return {.digits = value}; }
/// Rounded to a float if `type` says so.
Number real_number(NumberType type, double value);

inline Number value_of(const ShortNumber& number) {
  if (number.type <= NumberType::decimal) return {number.type, number.scale, 0, number.digits};
  const double real = static_cast<double>(number.digits) / powers_of_ten[number.scale];
  return {number.type, 0, number.type == NumberType::float32 ? static_cast<float>(real) : real};
}

/// The type that a numeric datatype computes in: `integer` for `xsd:short`, say.
std::optional<NumberType> number_type_of(std::string_view datatype);
std::optional<Number> read_number(std::string_view text, NumberType type);
/// The value of a well-formed numeric literal.
std::optional<Number> read_number(const Term& term);

Term term_of(const Number& number, TermRoom& room);
/// The id of `term_of(number)` if that is quick to tell and the term lies in it; else `no_term`.
TermId quick_id(const Number& number);

double to_double(const Number& number);
/// Nothing if the type cannot hold it. An integer drops the fraction.
std::optional<Number> convert(const Number& number, NumberType type);

/// `operation` is one of `+-*/`. Nothing on overflow, or an exact division by zero.
std::optional<Number> calculate(char operation, const Number& left, const Number& right);
Number negated(Number number);
enum class Rounding : std::uint8_t { down, up, nearest };
Number rounded(const Number& number, Rounding rounding);
std::partial_ordering compare(const Number& left, const Number& right);

}  // namespace wits::rdf
