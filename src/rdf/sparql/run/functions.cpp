// The functions on terms, numbers and times.

#include "rdf/sparql/run/moment.hpp"
#include "rdf/sparql/run/values.hpp"
#include "rdf/store/source.hpp"

namespace wits::rdf {
namespace {

constexpr std::string_view rdf_lang_string =
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#langString";

/// Of version 4.
Computed new_uuid(Evaluation& run, bool is_iri) {
  constexpr std::string_view form = "urn:uuid:xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
  TermRoom& room = take_room(run);
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < form.size(); ++at, bits >>= 4) {
    if (at % 16 == 0) bits = run.draw();
    room[at] = form[at] == 'x'   ? "0123456789abcdef"[bits & 15]
               : form[at] == 'y' ? "89ab"[bits & 3]
                                 : form[at];
  }
  const std::string_view text(room.data(), form.size());
  return fresh_value(run, is_iri ? iri(text) : literal(text.substr(text.rfind(':') + 1)));
}

Computed new_blank(Evaluation& run, const Expression& call) {
  if (call.arguments.empty()) return {made_blank_id(run.draw())};
  const TermId label = evaluate(run, call.arguments[0]).id;
  if (tag_of(label) != Tag::string) return {};
  return {made_blank_id(random_bits(scramble(run.random + label), run.solution))};
}

Computed as_iri(Evaluation& run, const Term& term) {
  if (term.kind != TermKind::iri &&
      (!is_simple(term) || !std::ranges::all_of(term.text, fits_iri))) {
    return {};
  }
  if (run.program->base.empty() || has_scheme(term.text)) return fresh_value(run, iri(term.text));
  const std::string resolved = resolve_iri(term.text, run.program->base);
  char* const letters = take_letters(run, resolved.size());
  if (letters == nullptr) return {};
  return fresh_value(run, iri({letters, std::ranges::copy(resolved, letters).out}));
}

bool is_language_tag(std::string_view text) {
  bool is_first_part = true;
  char last = '-';
  for (const char letter : text) {
    if (letter == '-' ? last == '-' : !is_letter(letter) && (is_first_part || !is_digit(letter))) {
      return false;
    }
    is_first_part &= letter != '-';
    last = letter;
  }
  return last != '-';
}

Computed with_suffix(Evaluation& run, const Term& term, const Expression& call) {
  const Term suffix = evaluate_term(run, call.arguments[1]);
  if (!is_simple(term)) return {};
  if (call.op == Op::with_language) {
    if (!is_simple(suffix) || !is_language_tag(suffix.text)) return {};
    return fresh_value(run, tagged(term.text, suffix.text));
  }
  if (suffix.kind != TermKind::iri || suffix.text == rdf_lang_string) return {};
  return fresh_value(run, literal(term.text, suffix.text));
}

Computed call_on_term(Evaluation& run, const Expression& call) {
  const Term term = evaluate_term(run, call.arguments[0]);
  if (!term || term.kind == TermKind::blank) return {};
  switch (call.op) {
    case Op::str: return fresh_value(run, literal(term.text));
    case Op::iri: return as_iri(run, term);
    case Op::cast: return cast(run, term, term_of(run, {call.operand}).text);
    case Op::with_datatype:
    case Op::with_language: return with_suffix(run, term, call);
    default: break;
  }
  if (term.kind != TermKind::literal) return {};
  if (call.op == Op::lang) return fresh_value(run, literal(term.language));
  if (call.op == Op::datatype) {
    return fresh_value(run, iri(is_simple(term)   ? xsd_string
                                : is_string(term) ? rdf_lang_string
                                                  : term.datatype));
  }
  const auto moment = read_moment(term);
  if (!moment) return {};
  if (call.op == Op::zone_text) return fresh_value(run, literal(moment->zone));
  if (moment->zone.empty()) return {};
  return fresh_value(run, zone_term(moment->zone_minutes, take_room(run)));
}

std::optional<Number> field_of(const Moment& moment, Op op) {
  if (op >= Op::hours && !moment.has_time) return {};
  switch (op) {
    case Op::year: return whole_number(moment.year);
    case Op::month: return whole_number(moment.month);
    case Op::day: return whole_number(moment.day);
    case Op::hours: return whole_number(moment.hours);
    case Op::minutes: return whole_number(moment.minutes);
    default: return moment.seconds;
  }
}

}  // namespace

Computed call_function(Evaluation& run, const Expression& call) {
  switch (call.op) {
    case Op::choose: {
      const Truth truth = evaluate_truth(run, call.arguments[0]);
      return truth ? evaluate(run, call.arguments[*truth ? 1 : 2]) : Computed{};
    }
    case Op::coalesce:
      for (const Expression& argument : call.arguments) {
        if (const Computed value = evaluate(run, argument); value.id != no_term) return value;
      }
      return {};
    case Op::blank: return new_blank(run, call);
    case Op::uuid:
    case Op::uuid_text: return new_uuid(run, call.op == Op::uuid);
    case Op::now: return fresh_value(run, moment_term(run.options.now_ms, take_room(run)));
    case Op::unknown: return {};
    default: break;
  }
  const bool is_on_strings = call.op >= Op::substring && call.op <= Op::sha512;
  return is_on_strings ? call_on_strings(run, call) : call_on_term(run, call);
}

std::optional<Number> call_for_number(Evaluation& run, const Expression& call) {
  if (call.op == Op::rand) {
    return real_number(NumberType::float64, static_cast<double>(run.draw() >> 11) * 0x1p-53);
  }
  if (call.op >= Op::length) {
    const Term term = evaluate_term(run, call.arguments[0]);
    if (call.op == Op::length && is_string(term)) {
      return whole_number(std::ranges::count_if(term.text, std::not_fn(is_continuation)));
    }
    const auto moment = read_moment(term);
    return call.op != Op::length && moment ? field_of(*moment, call.op) : std::nullopt;
  }
  const auto number = evaluate_number(run, call.arguments[0]);
  if (!number) return {};
  switch (call.op) {
    case Op::minus: return negated(*number);
    case Op::abs: return number->is_negative() ? negated(*number) : *number;
    case Op::ceil: return rounded(*number, Rounding::up);
    case Op::floor: return rounded(*number, Rounding::down);
    case Op::round: return rounded(*number, Rounding::nearest);
    default: return number;
  }
}

}  // namespace wits::rdf
