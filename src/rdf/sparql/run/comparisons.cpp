#include "rdf/sparql/run/moment.hpp"
#include "rdf/sparql/run/values.hpp"

namespace wits::rdf {
namespace {

/// Which of the value spaces that we know holds a literal; these have no value in common.
enum class Space : std::uint8_t { unknown, string, number, boolean, date, date_time };

Space space_of(const Term& term) {
  if (is_simple(term)) return Space::string;
  if (read_number(term)) return Space::number;
  if (boolean_of(term)) return Space::boolean;
  const auto moment = read_moment(term);
  return !moment ? Space::unknown : moment->has_time ? Space::date_time : Space::date;
}

}  // namespace

std::optional<std::partial_ordering> compare_values(Evaluation& run, Computed left,
                                                    Computed right) {
  if (const auto one = number_in(run, left)) {
    const auto other = number_in(run, right);
    if (!other) return {};
    return compare(*one, *other);
  }
  const Term one = term_of(run, left);
  const Term other = term_of(run, right);
  if (is_simple(one) && is_simple(other)) return one.text <=> other.text;
  if (one.datatype != other.datatype) return {};
  if (boolean_of(one) && boolean_of(other)) return boolean_of(one) <=> boolean_of(other);
  const auto earlier = read_moment(one);
  const auto later = read_moment(other);
  if (!earlier || !later) return {};
  const std::partial_ordering order = compare(*earlier, *later);
  if (order == std::partial_ordering::unordered) return {};
  return order;
}

Truth are_equal(Evaluation& run, Computed left, Computed right) {
  if (left.id == no_term || right.id == no_term) return {};
  const Tag one = tag_of(left.id);
  const Tag other = tag_of(right.id);
  if (!is_literal(left.id) || !is_literal(right.id) || one == Tag::tagged || other == Tag::tagged ||
      (one == other && (one == Tag::string || one == Tag::special))) {
    return left.id == right.id;
  }
  if (const auto order = compare_values(run, left, right)) return *order == 0;
  if (left.id == right.id) return true;
  const Space first = space_of(term_of(run, left));
  const Space second = space_of(term_of(run, right));
  if (first == Space::unknown || second == Space::unknown || first == second) return {};
  return false;
}

}  // namespace wits::rdf
