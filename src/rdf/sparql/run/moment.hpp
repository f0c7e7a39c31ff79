#pragma once

// The values of xsd:dateTime and xsd:date.

#include <compare>
#include <optional>

#include "rdf/store/number.hpp"

namespace wits::rdf {

struct Moment {
  std::int64_t year = 0;
  int month = 0;
  int day = 0;
  int hours = 0;
  int minutes = 0;
  Number seconds{NumberType::decimal};
  bool has_time = false;
  std::string_view zone;  ///< As written; empty if there is none.
  int zone_minutes = 0;

  /// Whole seconds since 1970 began. With no zone it is taken to be UTC.
  [[nodiscard]] std::int64_t seconds_in_utc() const;
  [[nodiscard]] Number fraction() const;
};

std::optional<Moment> read_moment(std::string_view text, bool has_time);
std::optional<Moment> read_moment(const Term& term);
/// Unordered if only one has a zone and the other's zone would decide.
std::partial_ordering compare(const Moment& left, const Moment& right);

/// The xsd:dateTime of a count of milliseconds since 1970 began in UTC.
Term moment_term(std::int64_t milliseconds, TermRoom& room);
/// The xsd:dayTimeDuration of a zone.
Term zone_term(int minutes, TermRoom& room);

}  // namespace wits::rdf
