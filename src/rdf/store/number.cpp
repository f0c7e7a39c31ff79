#include "rdf/store/number.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

#include "core/math.hpp"

namespace wits::rdf {
namespace {

constexpr unsigned max_digits = 36;
constexpr unsigned max_scale = 24;
constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr std::array<Wide, 39> wide_powers = [] {
  std::array<Wide, 39> powers{1};
  for (std::size_t at = 1; at < powers.size(); ++at) powers[at] = powers[at - 1] * 10;
  return powers;
}();

Wide magnitude(Wide value) { return value < 0 ? -value : value; }

/// Drops digits after the point until it fits.
std::optional<Number> exact_number(NumberType type, Wide digits, unsigned scale) {
  while (scale > max_scale || magnitude(digits) >= wide_powers[max_digits]) {
    if (scale-- == 0) return {};
    digits /= 10;
  }
  return Number{type, scale, 0, digits};
}

/// Gives `number` at least `scale` digits after the point, as far as they fit.
void widen(Number& number, unsigned scale) {
  for (; number.scale < scale && magnitude(number.digits) < wide_powers[max_digits];
       ++number.scale) {
    number.digits *= 10;
  }
}

void narrow(Number& number, unsigned scale) {
  if (number.scale <= scale) return;
  number.digits /= wide_powers[number.scale - scale];
  number.scale = scale;
}

std::optional<Number> exact_sum(NumberType type, Number left, Number right) {
  widen(left, right.scale);
  widen(right, left.scale);
  narrow(left, right.scale);
  narrow(right, left.scale);
  return exact_number(type, left.digits + right.digits, left.scale);
}

std::optional<Number> exact_product(NumberType type, Number left, Number right) {
  const auto bits = [](Wide value) {
    const auto high = static_cast<std::uint64_t>(magnitude(value) >> 64);
    return high != 0 ? 64 + std::bit_width(high)
                     : std::bit_width(static_cast<std::uint64_t>(magnitude(value)));
  };
  while (bits(left.digits) + bits(right.digits) > 126) {
    const bool is_left =
        right.scale == 0 || (left.scale != 0 && bits(left.digits) > bits(right.digits));
    Number& longer = is_left ? left : right;
    if (longer.scale == 0) return {};
    narrow(longer, longer.scale - 1);
  }
  return exact_number(type, left.digits * right.digits, left.scale + right.scale);
}

std::optional<Number> exact_quotient(const Number& left, const Number& right) {
  if (right.digits == 0) return {};
  Wide digits = left.digits / right.digits;
  Wide rest = left.digits % right.digits;
  int scale = static_cast<int>(left.scale) - static_cast<int>(right.scale);
  for (; scale < 0 || (rest != 0 && scale < static_cast<int>(max_scale)); ++scale) {
    if (magnitude(digits) >= wide_powers[max_digits]) break;
    digits = digits * 10 + rest * 10 / right.digits;
    rest = rest * 10 % right.digits;
  }
  if (scale < 0) return {};
  return exact_number(NumberType::decimal, digits, static_cast<unsigned>(scale));
}

std::optional<Number> read_exact(std::string_view text, NumberType type, bool negative) {
  Wide digits = 0;
  unsigned scale = 0;
  bool after_point = false;
  for (const char letter : text) {
    if (letter == '.' && !after_point && type == NumberType::decimal) {
      after_point = true;
      continue;
    }
    if (letter < '0' || letter > '9') return {};
    if (digits < wide_powers[max_digits - 1] && scale < max_scale) {
      digits = digits * 10 + (letter - '0');
      scale += after_point ? 1 : 0;
    } else if (!after_point) {
      return {};
    }
  }
  if (text.size() == (after_point ? 1 : 0)) return {};
  return Number{type, scale, 0, negative ? -digits : digits};
}

std::optional<double> read_real(std::string_view text) {
  if (text == "INF") return infinity;
  if (text.empty() || (text[0] != '.' && (text[0] < '0' || text[0] > '9'))) return {};
  double real = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), real);
  if (end != text.data() + text.size()) return {};
  if (error == std::errc()) return real;
  return text.find('-') == std::string_view::npos ? infinity : 0;
}

struct DerivedInteger {
  std::string_view name;
  Wide least;
  Wide most;
};

const DerivedInteger* derived_integer(std::string_view datatype) {
  constexpr Wide any = wide_powers[max_digits];
  static constexpr std::array<DerivedInteger, 12> types{{{"int", INT32_MIN, INT32_MAX},
                                                         {"long", INT64_MIN, INT64_MAX},
                                                         {"short", INT16_MIN, INT16_MAX},
                                                         {"byte", INT8_MIN, INT8_MAX},
                                                         {"unsignedLong", 0, UINT64_MAX},
                                                         {"unsignedInt", 0, UINT32_MAX},
                                                         {"unsignedShort", 0, UINT16_MAX},
                                                         {"unsignedByte", 0, UINT8_MAX},
                                                         {"nonNegativeInteger", 0, any},
                                                         {"positiveInteger", 1, any},
                                                         {"nonPositiveInteger", -any, 0},
                                                         {"negativeInteger", -any, -1}}};
  if (!datatype.starts_with(xsd_namespace)) return nullptr;
  const auto* const found =
      std::ranges::find(types, datatype.substr(xsd_namespace.size()), &DerivedInteger::name);
  return found == types.end() ? nullptr : found;
}

/// A decimal has one digit after the point, or as many more as it needs.
Number tidied(Number number) {
  if (number.type != NumberType::decimal) return number;
  widen(number, 1);
  for (; number.scale > 1 && number.digits % 10 == 0; --number.scale) number.digits /= 10;
  return number;
}

}  // namespace

Number real_number(NumberType type, double value) {
  if (type != NumberType::float32) return {type, 0, value};
  constexpr double overflow = 0x1.ffffffp127;
  if (value >= overflow || value <= -overflow) return {type, 0, value * infinity};
  return {type, 0, static_cast<float>(value)};
}

std::optional<NumberType> number_type_of(std::string_view datatype) {
  for (std::size_t type = 0; type < number_datatypes.size(); ++type) {
    if (datatype == number_datatypes[type]) return static_cast<NumberType>(type);
  }
  if (derived_integer(datatype) != nullptr) return NumberType::integer;
  return {};
}

std::optional<Number> read_number(std::string_view text, NumberType type) {
  const bool is_exact = type <= NumberType::decimal;
  if (!is_exact && text == "NaN") return Number{type, 0, std::numeric_limits<double>::quiet_NaN()};
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative || text.starts_with('+') ? 1 : 0);
  if (is_exact) return read_exact(text, type, negative);
  const auto real = read_real(text);
  if (!real) return {};
  return real_number(type, negative ? -*real : *real);
}

std::optional<Number> read_number(const Term& term) {
  const auto type = number_type_of(term.datatype);
  if (!type) return {};
  const auto number = read_number(term.text, *type);
  const DerivedInteger* const range = derived_integer(term.datatype);
  if (number && range != nullptr &&
      (number->digits < range->least || number->digits > range->most)) {
    return {};
  }
  return number;
}

std::optional<double> number_of(const Term& term) {
  const auto number = read_number(term);
  if (!number) return {};
  return to_double(*number);
}

Term term_of(const Number& number, TermRoom& room) {
  if (number.type == NumberType::float64) return double_term(number.real, room);
  if (number.type == NumberType::float32) return float_term(static_cast<float>(number.real), room);
  const Number tidy = tidied(number);
  return {TermKind::literal,
          spell_digits(magnitude(tidy.digits), tidy.scale, tidy.digits < 0, room),
          number_datatypes[static_cast<std::size_t>(number.type)]};
}

TermId quick_id(const Number& number) {
  if (number.is_exact()) {
    const Number tidy = tidied(number);
    if (magnitude(tidy.digits) >= ShortNumber::digits_bound ||
        tidy.scale > ShortNumber::max_scale) {
      return no_term;
    }
    return ShortNumber{tidy.type, tidy.scale, static_cast<std::int64_t>(tidy.digits)}.id();
  }
  // No two decimals of under 16 digits are the same double, so the first that fits is the shortest.
  const double size = number.real < 0 ? -number.real : number.real;
  if (number.type != NumberType::float64 || !(size >= 1e-6 && size < 1e8)) return no_term;
  for (unsigned scale = 1; scale <= 6; ++scale) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): the guess is checked.
    const auto digits = static_cast<std::int64_t>(size * powers_of_ten[scale] + 0.5);
    if (static_cast<double>(digits) / powers_of_ten[scale] == size) {
      return ShortNumber{number.type, scale, number.real < 0 ? -digits : digits}.id();
    }
  }
  return no_term;
}

double to_double(const Number& number) {
  if (!number.is_exact()) return number.real;
  if (magnitude(number.digits) < ShortNumber::digits_bound && number.scale < powers_of_ten.size()) {
    return static_cast<double>(static_cast<std::int64_t>(number.digits)) /
           powers_of_ten[number.scale];
  }
  TermRoom room;
  const std::string_view text = term_of(number, room).text;
  double real = 0;
  std::from_chars(text.data(), text.data() + text.size(), real);
  return real;
}

std::optional<Number> convert(const Number& number, NumberType type) {
  if (type > NumberType::decimal) return real_number(type, to_double(number));
  std::optional<Number> exact = number;
  if (!number.is_exact()) {
    std::array<char, 400> room{};
    char* const end = room.data() + room.size();
    const auto fixed = std::chars_format::fixed;
    const auto spelled =
        number.type == NumberType::float32
            ? std::to_chars(room.data(), end, static_cast<float>(number.real), fixed)
            : std::to_chars(room.data(), end, number.real, fixed);
    exact = read_number({room.data(), spelled.ptr}, NumberType::decimal);
    if (!exact) return {};
  }
  if (type == NumberType::integer) narrow(*exact, 0);
  exact->type = type;
  return exact;
}

std::optional<Number> calculate(char operation, const Number& left, const Number& right) {
  const NumberType type = std::max(left.type, right.type);
  if (type <= NumberType::decimal) {
    if (operation == '*') return exact_product(type, left, right);
    if (operation == '/') return exact_quotient(left, right);
    return exact_sum(type, left, operation == '+' ? right : negated(right));
  }
  const double one = real_number(type, to_double(left)).real;
  const double other = real_number(type, to_double(right)).real;
  if (operation == '+') return real_number(type, one + other);
  if (operation == '-') return real_number(type, one - other);
  return real_number(type, operation == '*' ? one * other : one / other);
}

Number negated(Number number) {
  if (number.is_exact()) {
    number.digits = -number.digits;
  } else {
    number.real = -number.real;
  }
  return number;
}

Number rounded(const Number& number, Rounding rounding) {
  if (!number.is_exact()) {
    const double below = math::floor(number.real);
    const bool is_up = rounding == Rounding::up
                           ? number.real > below
                           : rounding == Rounding::nearest && number.real - below >= 0.5;
    return {number.type, 0, is_up ? below + 1 : below};
  }
  const Wide unit = wide_powers[number.scale];
  const Wide offset = rounding == Rounding::up        ? unit - 1
                      : rounding == Rounding::nearest ? unit / 2
                                                      : 0;
  const Wide digits = number.digits + offset;
  return {number.type, 0, 0, digits / unit - (digits % unit < 0 ? 1 : 0)};
}

std::partial_ordering compare(const Number& left, const Number& right) {
  const NumberType type = std::max(left.type, right.type);
  if (type > NumberType::decimal) {
    return real_number(type, to_double(left)).real <=> real_number(type, to_double(right)).real;
  }
  // One that cannot be widened enough has more digits than the other can have.
  Number one = left;
  Number other = right;
  widen(one, other.scale);
  widen(other, one.scale);
  return one.digits <=> other.digits;
}

}  // namespace wits::rdf
