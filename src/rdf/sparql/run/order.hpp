#pragma once

#include "rdf/sparql/run/evaluation.hpp"

namespace wits::rdf {

/// A term's place in the order of ORDER BY, MIN and MAX, as far as a number tells it.
struct SortKey {
  enum class Rank : std::uint8_t { none, blank, iri, not_a_number, number, boolean, moment, other };

  TermId id;
  double value;
  Rank rank;
};

/// Spends the work for the text that `comparisons` of it may read.
SortKey sort_key(Evaluation& run, TermId id, std::size_t comparisons = 1);
/// A total order, in which numbers of the same value may tie.
std::weak_ordering compare(const Evaluation& run, const SortKey& left, const SortKey& right);

}  // namespace wits::rdf
