#include "rdf/sparql/run/order.hpp"

#include <tuple>

#include "rdf/sparql/run/moment.hpp"
#include "rdf/store/number.hpp"

namespace wits::rdf {
namespace {

SortKey number_key(TermId id, const Number& number) {
  if (number.is_nan()) return {id, 0, SortKey::Rank::not_a_number};
  return {id, to_double(number), SortKey::Rank::number};
}

/// For numbers that are the same as doubles: an exact one may lie just below or above that.
std::weak_ordering compare_closely(const Number& left, const Number& right) {
  const auto exactly = [](const Number& number) {
    return number.is_exact()
               ? number
               : convert(real_number(NumberType::float64, number.real), NumberType::decimal);
  };
  const auto one = exactly(left);
  const auto other = exactly(right);
  if (!one || !other) return one.has_value() <=> other.has_value();
  const std::partial_ordering order = compare(*one, *other);
  return order < 0   ? std::weak_ordering::less
         : order > 0 ? std::weak_ordering::greater
                     : std::weak_ordering::equivalent;
}

}  // namespace

SortKey sort_key(Evaluation& run, TermId id, std::size_t comparisons) {
  using Rank = SortKey::Rank;
  if (id == no_term) return {id, 0, Rank::none};
  if (tag_of(id) == Tag::number) return number_key(id, value_of(ShortNumber::in(id)));
  if (is_blank(id)) return {id, 0, Rank::blank};
  TermRoom room;
  const Term term = run.term(id, room);
  if (!run.spend(comparisons * (term.text.size() / 256))) return {id, 0, Rank::none};
  if (is_iri(id)) return {id, 0, Rank::iri};
  if (!term.datatype.empty()) {
    if (const auto number = read_number(term)) return number_key(id, *number);
    if (const auto truth = boolean_of(term)) return {id, *truth ? 1.0 : 0.0, Rank::boolean};
    if (const auto moment = read_moment(term)) {
      return {id, static_cast<double>(moment->seconds_in_utc()) + to_double(moment->fraction()),
              Rank::moment};
    }
  }
  return {id, 0, Rank::other};
}

std::weak_ordering compare(const Evaluation& run, const SortKey& left, const SortKey& right) {
  using Rank = SortKey::Rank;
  if (left.rank != right.rank) return left.rank <=> right.rank;
  if (left.value < right.value) return std::weak_ordering::less;
  if (left.value > right.value) return std::weak_ordering::greater;
  if (left.id == right.id || left.rank == Rank::boolean || left.rank == Rank::moment) {
    return std::weak_ordering::equivalent;
  }
  if (left.rank == Rank::blank) return left.id <=> right.id;
  std::array<TermRoom, 2> rooms;
  const Term one = run.term(left.id, rooms[0]);
  const Term other = run.term(right.id, rooms[1]);
  if (left.rank == Rank::number) {
    return compare_closely(read_number(one).value_or(Number{}),
                           read_number(other).value_or(Number{}));
  }
  return std::tie(one.text, one.datatype, one.language) <=>
         std::tie(other.text, other.datatype, other.language);
}

}  // namespace wits::rdf
