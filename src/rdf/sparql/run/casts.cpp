// The constructor functions of XSD types, such as xsd:integer(?x).

#include "core/text.hpp"
#include "rdf/sparql/run/moment.hpp"
#include "rdf/sparql/run/values.hpp"

namespace wits::rdf {
namespace {

Computed cast_to_string(Evaluation& run, const Term& term) {
  std::string_view text = term.text;
  if (const auto truth = boolean_of(term)) {
    text = boolean_term(*truth).text;
  } else if (const auto number = read_number(term)) {
    text = term_of(*number, take_room(run)).text;
    if (text.ends_with(".0")) text.remove_suffix(2);
  }
  return fresh_value(run, literal(text));
}

Computed cast_to_number(Evaluation& run, const Term& term, NumberType type,
                        std::string_view datatype) {
  std::optional<Number> number =
      is_simple(term) ? read_number(trim(term.text), type) : read_number(term);
  if (const auto truth = boolean_of(term)) number = whole_number(*truth ? 1 : 0);
  if (number) number = convert(*number, type);
  if (!number) return {};
  const Term made = literal(term_of(*number, take_room(run)).text, datatype);
  // A type such as xsd:byte has a range.
  return read_number(made) ? fresh_value(run, made) : Computed{};
}

Computed cast_to_moment(Evaluation& run, const Term& term, std::string_view datatype) {
  const bool wants_time = datatype == xsd_date_time;
  const std::string_view text = trim(term.text);
  const auto moment = is_simple(term) ? read_moment(text, wants_time) : read_moment(term);
  if (!moment) return {};
  if (moment->has_time == wants_time) return fresh_value(run, literal(text, datatype));
  const std::string_view date =
      text.substr(0, std::min(text.find('T'), text.size() - moment->zone.size()));
  TermRoom& room = take_room(run);
  char* end = room.data();
  for (const std::string_view part :
       {date, std::string_view(wants_time ? "T00:00:00" : ""), moment->zone}) {
    end = std::ranges::copy(part, end).out;
  }
  return fresh_value(run, literal({room.data(), end}, datatype));
}

}  // namespace

Computed cast(Evaluation& run, const Term& term, std::string_view datatype) {
  if (datatype == xsd_string) return cast_to_string(run, term);
  if (const auto type = number_type_of(datatype)) return cast_to_number(run, term, *type, datatype);
  if (datatype != xsd_boolean) return cast_to_moment(run, term, datatype);
  if (const auto number = read_number(term)) return truth_value(number->truth());
  const Truth truth = boolean_of(is_simple(term) ? literal(trim(term.text), xsd_boolean) : term);
  return truth ? truth_value(*truth) : Computed{};
}

}  // namespace wits::rdf
