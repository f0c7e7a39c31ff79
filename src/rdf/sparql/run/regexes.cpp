// REGEX and REPLACE.

#include "rdf/sparql/run/values.hpp"
#include "rdf/store/source.hpp"

namespace wits::rdf {
namespace {

/// Null if the pattern or flags are unusable. It lasts until another is asked for.
const Regex* regex_of(Evaluation& run, const Expression& call, std::size_t flags_at) {
  if (call.regex) return call.regex->problem().empty() ? call.regex.get() : nullptr;
  const Term pattern = evaluate_term(run, call.arguments[1]);
  const Term flags =
      call.arguments.size() > flags_at ? evaluate_term(run, call.arguments[flags_at]) : literal("");
  if (!is_simple(pattern) || !is_simple(flags)) return nullptr;
  Evaluation::LastRegex& last = run.last_regex;
  const std::array source{id_of(pattern), id_of(flags)};
  if (source != last.source)
    last = {source, false, std::make_unique<Regex>(pattern.text, flags.text)};
  if (!std::exchange(last.is_paid, true) && !run.spend(200 + 16 * last.compiled->size()))
    return nullptr;
  return last.compiled->problem().empty() ? last.compiled.get() : nullptr;
}

bool spend_on_search(Evaluation& run, const Regex& regex, std::size_t bytes) {
  return run.spend(4 + bytes * regex.size() / 64);
}

/// False if the replacement has a stray `$` or backslash.
bool append_replacement(Vector<char>& text, std::string_view replacement,
                        const Regex::Groups& groups) {
  for (std::size_t at = 0; at < replacement.size(); ++at) {
    const char letter = replacement[at];
    if (letter != '$' && letter != '\\') {
      text.push_back(letter);
      continue;
    }
    const char next = ++at < replacement.size() ? replacement[at] : ' ';
    if (letter == '$' ? !is_digit(next) : next != '$' && next != '\\') return false;
    const std::string_view part =
        letter == '$' ? groups[static_cast<std::size_t>(next - '0')] : replacement.substr(at, 1);
    text.insert(text.end(), part.begin(), part.end());
    if (text.size() > max_term_bytes) return false;
  }
  return true;
}

}  // namespace

Truth test_regex(Evaluation& run, const Expression& call) {
  const Term term = evaluate_term(run, call.arguments[0]);
  const Regex* const regex = regex_of(run, call, 2);
  if (!is_string(term) || regex == nullptr || !spend_on_search(run, *regex, term.text.size()))
    return {};
  return regex->occurs_in(term.text);
}

Computed replace_matches(Evaluation& run, const Expression& call) {
  const Term term = evaluate_term(run, call.arguments[0]);
  const Term replacement = evaluate_term(run, call.arguments[2]);
  const Regex* const regex = regex_of(run, call, 3);
  if (!is_string(term) || !is_simple(replacement) || regex == nullptr || regex->occurs_in("") ||
      !spend_on_search(run, *regex, term.text.size())) {
    return {};
  }
  Vector<char> text(&run.scratch);
  const auto append = [&text](std::string_view part) {
    text.insert(text.end(), part.begin(), part.end());
  };
  std::size_t done = 0;
  for (Regex::Groups groups; regex->find(term.text, done, groups);) {
    if (groups[0].empty()) return {};
    const auto start = static_cast<std::size_t>(groups[0].data() - term.text.data());
    append(term.text.substr(done, start - done));
    if (regex->is_literal()) {
      append(replacement.text);
    } else if (!append_replacement(text, replacement.text, groups)) {
      return {};
    }
    done = start + groups[0].size();
    // To settle on a match, a search may read far beyond it.
    if (!run.spend(4 + replacement.text.size() / 4 + (term.text.size() - done) / 256) ||
        !run.fits())
      return {};
  }
  append(term.text.substr(done));
  char* const letters = take_letters(run, text.size());
  if (letters == nullptr) return {};
  return fresh_value(run, tagged({letters, std::ranges::copy(text, letters).out}, term.language));
}

}  // namespace wits::rdf
