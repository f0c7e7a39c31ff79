#include "rdf/store/term.hpp"

#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/random.hpp"
#include "core/text.hpp"
#include "rdf/store/ids.hpp"

namespace wits::rdf {
namespace {

constexpr std::size_t made_label_digits = 15;
constexpr std::string_view hex_digits = "0123456789abcdef";

TermId digest(Tag tag, std::string_view text, std::uint64_t seed = 0) {
  return with_tag(tag, XXH3_64bits_withSeed(text.data(), text.size(), seed));
}

TermId blank_id(std::string_view label) {
  if (label.size() != made_label_digits + 1 || label[0] != 'b' ||
      label.find_first_not_of(hex_digits) != std::string_view::npos) {
    return digest(Tag::blank, label);
  }
  std::uint64_t bits = 0;
  std::from_chars(label.data() + 1, label.data() + label.size(), bits, 16);
  return with_tag(Tag::made_blank, bits);
}

std::optional<ShortNumber> short_number(std::string_view text, NumberType type) {
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::size_t scale = point == text.size() ? 0 : text.size() - point - 1;
  if (point == 0 || point + 1 == text.size() || (point > 1 && text[0] == '0') ||
      scale > ShortNumber::max_scale || (scale != 0 && type == NumberType::integer)) {
    return {};
  }
  std::int64_t digits = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (at == point) continue;
    if (text[at] < '0' || text[at] > '9') return {};
    digits = digits * 10 + (text[at] - '0');
    if (digits >= ShortNumber::digits_bound) return {};
  }
  if (negative && digits == 0) return {};
  return ShortNumber{type, static_cast<unsigned>(scale), negative ? -digits : digits};
}

TermId literal_id(const Term& term) {
  if (!term.language.empty()) {
    Hasher language;
    for (const char letter : term.language) {
      language.add(static_cast<unsigned char>(lower_case(letter)));
    }
    return digest(Tag::tagged, term.text, language.value());
  }
  if (term.datatype.empty() || term.datatype == xsd_string) return digest(Tag::string, term.text);
  for (std::size_t type = 0; type < number_datatypes.size(); ++type) {
    if (term.datatype != number_datatypes[type]) continue;
    if (const auto number = short_number(term.text, static_cast<NumberType>(type))) {
      return number->id();
    }
  }
  if (term.datatype == xsd_boolean && term.text == "true") return true_id;
  if (term.datatype == xsd_boolean && term.text == "false") return false_id;
  return digest(Tag::typed, term.text, digest(Tag::iri, term.datatype));
}

Term spell_short(const ShortNumber& number, TermRoom& room) {
  const auto digits =
      static_cast<std::uint64_t>(number.digits < 0 ? -number.digits : number.digits);
  return {TermKind::literal, spell_digits(digits, number.scale, number.digits < 0, room),
          number_datatypes[static_cast<std::size_t>(number.type)]};
}

template <class Real>
std::string_view spell_real(Real number, TermRoom& room) {
  if (std::isnan(number)) return "NaN";
  const double size = number < 0 ? -number : number;
  if (size > std::numeric_limits<Real>::max()) return number < 0 ? "-INF" : "INF";
  const bool plain = size == 0 || (size >= 1e-6 && size < 1e14);
  char* const start = room.data();
  char* end = std::to_chars(start, start + room.size(), number,
                            plain ? std::chars_format::fixed : std::chars_format::scientific)
                  .ptr;
  char* const mark = std::find(start, end, 'e');
  int exponent = 0;
  if (!plain) std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent);
  end = std::find(start, mark, '.') == mark ? std::copy_n(".0", 2, mark) : mark;
  if (!plain) {
    *end++ = 'E';
    end = std::to_chars(end, start + room.size(), exponent).ptr;
  }
  return {start, end};
}

}  // namespace

bool operator==(const Term& left, const Term& right) {
  return left.kind == right.kind && left.text == right.text && left.datatype == right.datatype &&
         std::ranges::equal(left.language, right.language, {}, lower_case, lower_case);
}

TermId id_of(const Term& term) {
  if (term.kind == TermKind::iri) return digest(Tag::iri, term.text);
  if (term.kind == TermKind::literal) return literal_id(term);
  return term.kind == TermKind::blank ? blank_id(term.text) : no_term;
}

TermKind kind_of(TermId id) {
  if (is_iri(id)) return TermKind::iri;
  if (is_blank(id)) return TermKind::blank;
  return is_literal(id) ? TermKind::literal : TermKind::none;
}

QuadIds ids_of(const Quad& quad) {
  return {id_of(quad.subject), id_of(quad.predicate), id_of(quad.object),
          quad.graph ? id_of(quad.graph) : default_graph};
}

Term term_in(TermId id, TermRoom& room) {
  if (tag_of(id) == Tag::number) return spell_short(ShortNumber::in(id), room);
  if (tag_of(id) == Tag::made_blank) {
    room[0] = 'b';
    for (std::size_t at = made_label_digits; at > 0; --at, id >>= 4) room[at] = hex_digits[id & 15];
    return blank({room.data(), made_label_digits + 1});
  }
  return id == true_id || id == false_id ? boolean_term(id == true_id) : Term{};
}

Term fresh_blank(std::uint64_t bits, TermRoom& room) { return term_in(made_blank_id(bits), room); }

Term integer_term(std::int64_t number, TermRoom& room) {
  char* const end = std::to_chars(room.data(), room.data() + room.size(), number).ptr;
  return {TermKind::literal, {room.data(), end}, xsd_integer};
}

Term double_term(double number, TermRoom& room) {
  return {TermKind::literal, spell_real(number, room), xsd_double};
}

Term float_term(float number, TermRoom& room) {
  return {TermKind::literal, spell_real(number, room), xsd_float};
}

std::optional<bool> boolean_of(const Term& term) {
  if (term.datatype != xsd_boolean) return {};
  if (term.text == "true" || term.text == "1") return true;
  if (term.text == "false" || term.text == "0") return false;
  return {};
}

}  // namespace wits::rdf
