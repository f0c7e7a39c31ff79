#pragma once

// How terms lie in ids. The top three bits of an id are its tag.

#include "rdf/store/term.hpp"

namespace wits::rdf {

enum class Tag : std::uint8_t {
  special,  ///< No term, the default graph, false and true.
  number,   ///< Two bits of type, four of scale and 55 of digits.
  made_blank,
  // The others are digests.
  blank,
  iri,
  string,
  tagged,
  typed,
};

/// In the order of promotion.
enum class NumberType : std::uint8_t { integer, decimal, float32, float64 };

inline constexpr TermId false_id = 2;
inline constexpr TermId true_id = 3;

constexpr Tag tag_of(TermId id) { return static_cast<Tag>(id >> 61); }
constexpr TermId with_tag(Tag tag, std::uint64_t bits) {
  return TermId{static_cast<std::uint8_t>(tag)} << 61 | (bits << 3 >> 3);
}
constexpr bool lies_in_id(TermId id) { return tag_of(id) <= Tag::made_blank; }
constexpr bool is_iri(TermId id) { return tag_of(id) == Tag::iri; }
constexpr bool is_blank(TermId id) {
  return tag_of(id) == Tag::blank || tag_of(id) == Tag::made_blank;
}
constexpr bool is_literal(TermId id) { return id > default_graph && !is_iri(id) && !is_blank(id); }
constexpr TermId made_blank_id(std::uint64_t bits) { return with_tag(Tag::made_blank, bits >> 4); }

/// A hash for tables, of an id or of several that were mixed.
constexpr std::uint64_t spread(std::uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
  return bits ^ bits >> 32;
}

/// Whether RDF allows these terms in these places.
constexpr bool is_statement(const QuadIds& ids) {
  return (is_iri(ids[0]) || is_blank(ids[0])) && is_iri(ids[1]) && ids[2] > default_graph &&
         (ids[3] == default_graph || is_iri(ids[3]) || is_blank(ids[3]));
}

/// A number that is spelled with `scale` digits after the point, no plus sign, no exponent and no
/// needless leading zero.
struct ShortNumber {
  static constexpr std::int64_t digits_bound = 1'000'000'000'000'000;
  static constexpr unsigned max_scale = 15;

  NumberType type;
  unsigned scale;
  std::int64_t digits;

  static constexpr ShortNumber in(TermId id) {
    return {static_cast<NumberType>(id >> 59 & 3), static_cast<unsigned>(id >> 55 & 15),
            static_cast<std::int64_t>(id << 9) >> 9};
  }
  [[nodiscard]] constexpr TermId id() const {
    return with_tag(Tag::number, TermId{static_cast<std::uint8_t>(type)} << 59 |
                                     TermId{scale} << 55 | static_cast<TermId>(digits) << 9 >> 9);
  }
};

inline constexpr std::array<std::string_view, 4> number_datatypes = {xsd_integer, xsd_decimal,
                                                                     xsd_float, xsd_double};

/// `digits`, which is not negative, with a point before the last `scale` of them.
template <class Whole>
std::string_view spell_digits(Whole digits, unsigned scale, bool negative, TermRoom& room) {
  char* const end = room.data() + room.size();
  char* at = end;
  for (unsigned place = 0; digits != 0 || place <= scale; ++place, digits /= 10) {
    if (place == scale && place != 0) *--at = '.';
    *--at = static_cast<char>('0' + digits % 10);
  }
  if (negative) *--at = '-';
  return {at, end};
}

/// The term that lies in `id`.
Term term_in(TermId id, TermRoom& room);

}  // namespace wits::rdf
