#include "rdf/sparql/run/moment.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "rdf/store/source.hpp"

namespace wits::rdf {
namespace {

namespace chrono = std::chrono;

/// The calendar repeats every 400 years, which lets std::chrono's few years stand for all.
chrono::year_month_day date_in_cycle(const Moment& moment) {
  return {chrono::year(static_cast<int>(moment.year % 400)), chrono::month(moment.month),
          chrono::day(moment.day)};
}

/// Takes `before` and two digits; else gives a number too large for any field.
int take_field(std::string_view& text, char before) {
  if (text.size() < 3 || text[0] != before || !is_digit(text[1]) || !is_digit(text[2])) return 100;
  const int number = (text[1] - '0') * 10 + (text[2] - '0');
  text.remove_prefix(3);
  return number;
}

bool take_date(std::string_view& text, Moment& moment) {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  const std::size_t digits = text.find_first_not_of("0123456789");
  if (digits < 4 || digits > 9 || (digits > 4 && text[0] == '0')) return false;
  for (const char digit : text.substr(0, digits)) moment.year = moment.year * 10 + (digit - '0');
  if (is_negative) moment.year = -moment.year;
  text.remove_prefix(digits);
  moment.month = take_field(text, '-');
  moment.day = take_field(text, '-');
  return date_in_cycle(moment).ok();
}

bool take_time(std::string_view& text, Moment& moment) {
  moment.hours = take_field(text, 'T');
  moment.minutes = take_field(text, ':');
  std::string_view rest = text;
  if (moment.minutes > 59 || take_field(rest, ':') > 59) return false;
  const std::string_view seconds = text.substr(1, text.find_first_not_of("0123456789.", 1) - 1);
  const auto number = read_number(seconds, NumberType::decimal);
  if (!number || seconds.size() == 3 || (seconds.size() > 3 && seconds[2] != '.')) return false;
  moment.seconds = *number;
  text.remove_prefix(seconds.size() + 1);
  return moment.hours < 24 || (moment.hours == 24 && moment.minutes == 0 && !number->truth());
}

bool take_zone(std::string_view text, Moment& moment) {
  moment.zone = text;
  if (text.empty() || text == "Z") return true;
  const bool is_west = text[0] == '-';
  const int hours = take_field(text, is_west ? '-' : '+');
  const int minutes = take_field(text, ':');
  moment.zone_minutes = (hours * 60 + minutes) * (is_west ? -1 : 1);
  return text.empty() && minutes < 60 && hours * 60 + minutes <= 14 * 60;
}

/// 24:00:00 is the start of the next day.
void roll_over(Moment& moment) {
  const chrono::year_month_day today = date_in_cycle(moment);
  const chrono::year_month_day next(chrono::sys_days(today) + chrono::days(1));
  moment.year += (next.year() - today.year()).count();
  moment.month = static_cast<int>(static_cast<unsigned>(next.month()));
  moment.day = static_cast<int>(static_cast<unsigned>(next.day()));
  moment.hours = 0;
}

}  // namespace

std::int64_t Moment::seconds_in_utc() const {
  constexpr std::int64_t days_in_cycle = 146097;
  const std::int64_t days = chrono::sys_days(date_in_cycle(*this)).time_since_epoch().count() +
                            year / 400 * days_in_cycle;
  return ((days * 24 + hours) * 60 + minutes - zone_minutes) * 60 +
         static_cast<std::int64_t>(rounded(seconds, Rounding::down).digits);
}

Number Moment::fraction() const {
  return calculate('-', seconds, rounded(seconds, Rounding::down)).value_or(Number{});
}

std::optional<Moment> read_moment(std::string_view text, bool has_time) {
  Moment moment{.has_time = has_time};
  if (!take_date(text, moment) || (has_time && !take_time(text, moment)) ||
      !take_zone(text, moment)) {
    return {};
  }
  if (moment.hours == 24) roll_over(moment);
  return moment;
}

std::optional<Moment> read_moment(const Term& term) {
  if (term.datatype != xsd_date_time && term.datatype != xsd_date) return {};
  return read_moment(term.text, term.datatype == xsd_date_time);
}

std::partial_ordering compare(const Moment& left, const Moment& right) {
  constexpr std::int64_t widest_zone = 14 * 3600;
  const std::int64_t lead = left.seconds_in_utc() - right.seconds_in_utc();
  if (left.zone.empty() != right.zone.empty() && lead >= -widest_zone && lead <= widest_zone) {
    return std::partial_ordering::unordered;
  }
  if (lead != 0) return lead <=> 0;
  return compare(left.fraction(), right.fraction());
}

Term moment_term(std::int64_t milliseconds, TermRoom& room) {
  constexpr std::int64_t start_of_year_1 = -62'135'596'800'000;
  constexpr std::int64_t end_of_year_9999 = 253'402'300'799'999;
  const chrono::sys_time<chrono::milliseconds> time(
      chrono::milliseconds(std::clamp(milliseconds, start_of_year_1, end_of_year_9999)));
  const chrono::sys_days midnight = chrono::floor<chrono::days>(time);
  const chrono::year_month_day date(midnight);
  const auto rest = static_cast<int>((time - midnight).count());
  const int size = std::snprintf(room.data(), room.size(), "%04d-%02u-%02uT%02d:%02d:%02d.%03dZ",
                                 static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                                 static_cast<unsigned>(date.day()), rest / 3'600'000,
                                 rest / 60'000 % 60, rest / 1000 % 60, rest % 1000);
  return literal({room.data(), static_cast<std::size_t>(size)}, xsd_date_time);
}

Term zone_term(int minutes, TermRoom& room) {
  char* end = std::ranges::copy(std::string_view(minutes < 0 ? "-PT" : "PT"), room.data()).out;
  const auto put = [&end](int count, char unit) {
    if (count >= 10) *end++ = static_cast<char>('0' + count / 10);
    *end++ = static_cast<char>('0' + count % 10);
    *end++ = unit;
  };
  const int size = minutes < 0 ? -minutes : minutes;
  if (size >= 60) put(size / 60, 'H');
  if (size % 60 != 0) put(size % 60, 'M');
  if (size == 0) put(0, 'S');
  return literal({room.data(), end}, "http://www.w3.org/2001/XMLSchema#dayTimeDuration");
}

}  // namespace wits::rdf
