// Tokens, errors, the prologue and single terms.

#include "core/text.hpp"
#include "rdf/sparql/parse/parser.hpp"
#include "rdf/store/reader.hpp"

namespace wits::rdf {
namespace {

std::string hint_for_word(std::string_view word) {
  std::string capitals(word);
  for (char& letter : capitals)
    letter = is_letter(letter) ? static_cast<char>(letter & ~32) : letter;
  const std::string hint =
      did_you_mean(capitals, {"SELECT", "CONSTRUCT", "DESCRIBE", "ASK",   "WHERE",  "PREFIX",
                              "FILTER", "OPTIONAL",  "UNION",    "MINUS", "GRAPH",  "BIND",
                              "VALUES", "DISTINCT",  "ORDER",    "GROUP", "HAVING", "LIMIT",
                              "OFFSET", "INSERT",    "DELETE",   "DATA",  "EXISTS"});
  return hint.find(join('\'', capitals, '\'')) == std::string::npos ? hint : std::string();
}

}  // namespace

Parser::Parser(std::string_view text, const CompileOptions& options)
    : text_(without_bom(text)),
      locator_(text_, options.start, options.indent),
      given_prefixes_(options.prefixes) {
  program_->base = options.base;
  program_->where = locator_.at(0);
}

Parser::Nested::Nested(Parser& parser) : parser_(parser) {
  if (++parser.depth_ > max_nesting) {
    parser.fail(join("brackets nest deeper than the limit of ", max_nesting),
                "flatten the request");
  }
}

void Parser::count_element() {
  if (++elements_ > max_elements) {
    fail(join("the request joins more than the limit of ", max_elements, " patterns"),
         "split it, or list alternatives with VALUES");
  }
}

void Parser::count_expansion(std::size_t bytes) {
  expansion_ += bytes;
  if (expansion_ > std::size_t{256} << 20) {
    fail("with its prefixes written out, the request is larger than the limit of 256 MiB",
         "split it");
  }
}

void Parser::advance() {
  if (has_stopped_) return;
  previous_end_ = token_.offset + token_.text.size();
  token_ = token_at(text_, previous_end_);
  if (!at(Token::Kind::bad)) return;
  if (token_.text == "\"" || token_.text == "'") {
    fail("this string is not closed", "a string of several lines needs three quotes at each end");
  } else {
    fail(join("unexpected ", quote(token_.text)), hint_for_slip(text_, token_.offset));
  }
}

bool Parser::at(std::string_view text) const {
  if (token_.text.size() != text.size()) return false;
  if (at(Token::Kind::symbol)) return token_.text == text;
  return at(Token::Kind::word) && std::ranges::equal(token_.text, text, {}, lower_case, lower_case);
}

bool Parser::at_constant() const {
  return at_iri() || at(Token::Kind::string) || token_.is_number() || at("TRUE") || at("FALSE");
}

bool Parser::accept(std::string_view text) {
  if (!at(text)) return false;
  advance();
  return true;
}

void Parser::expect(std::string_view text) {
  if (!accept(text)) expected(quote(text));
}

void Parser::expected(std::string_view what) {
  if (has_stopped_) return;
  std::string hint = hint_for_slip(text_, token_.offset);
  if (hint.empty() && at(Token::Kind::word)) hint = hint_for_word(token_.text);
  if (token_.text == "=" && text_.substr(0, token_.offset).ends_with('='))
    hint = "SPARQL compares with one =";
  if (token_.text == "@prefix") hint = "SPARQL writes PREFIX name: <...>, with no @ or full stop";
  fail(join("expected ", what, ", not ",
            at(Token::Kind::end) ? "the end of the text" : quote(token_.text)),
       hint);
}

void Parser::fail(std::string cause, std::string hint) {
  report(token_.offset, std::move(cause), std::move(hint));
  has_stopped_ = true;
  token_ = {Token::Kind::end, text_.size()};
}

void Parser::report(std::size_t offset, std::string cause, std::string hint) {
  if (has_stopped_ || (diagnostics_.full() && !diagnostics_.ok())) return;
  diagnostics_.error(locator_.at(offset), std::move(cause), std::move(hint));
}

void Parser::prologue() {
  while (true) {
    if (accept("BASE")) {
      program_->base = written_iri();
    } else if (accept("PREFIX")) {
      const std::string_view name = token_.text.substr(0, token_.text.find(':'));
      if (!at(Token::Kind::prefixed) || name.size() + 1 != token_.text.size()) {
        return expected("a prefix, such as 'ex:'");
      }
      advance();
      prefixes_[name] = written_iri();
    } else {
      return;
    }
  }
}

std::string Parser::written_iri() {
  if (!at(Token::Kind::iri)) {
    expected("an IRI in angle brackets");
    return {};
  }
  auto text = unescaped(token_.text.substr(1, token_.text.size() - 2), false);
  if (!text || !std::ranges::all_of(*text, fits_iri)) {
    fail("the IRI has a bad escape", "write a backslash as %5C");
    return {};
  }
  if (!has_scheme(*text)) text = resolve_iri(*text, program_->base);
  count_expansion(text->size());
  advance();
  return *std::move(text);
}

std::string Parser::iri_text() {
  if (!at_iri()) expected("an IRI");
  if (!at(Token::Kind::prefixed)) return written_iri();
  const std::string_view name = token_.text.substr(0, token_.text.find(':'));
  auto found = prefixes_.find(name);
  if (found == prefixes_.end()) {
    const auto given = std::find_if(given_prefixes_.rbegin(), given_prefixes_.rend(),
                                    [name](const Prefix& prefix) { return prefix.name == name; });
    if (given == given_prefixes_.rend() && !diagnostics_.full()) {
      std::vector<std::string_view> known;
      for (const auto& prefix : prefixes_) known.push_back(prefix.first);
      for (const Prefix& prefix : given_prefixes_) known.emplace_back(prefix.name);
      report(token_.offset, join("the prefix ", quote(name), " is not declared"),
             hint_for_prefix(name, known));
    } else if (given == given_prefixes_.rend()) {
      fail("there are too many problems");
      return {};
    }
    found = prefixes_.emplace(name, given == given_prefixes_.rend() ? "" : given->iri).first;
  }
  std::string text;
  text.reserve(found->second.size() + token_.text.size());
  text += found->second;
  for (const char letter : token_.text.substr(name.size() + 1)) {
    if (letter != '\\') text += letter;
  }
  count_expansion(text.size());
  advance();
  return text;
}

std::string Parser::string_text() {
  if (!at(Token::Kind::string)) {
    expected("a string");
    return {};
  }
  const std::size_t quotes = token_.text.size() >= 6 && token_.text[1] == token_.text[0] ? 3 : 1;
  auto text = unescaped(token_.text.substr(quotes, token_.text.size() - 2 * quotes), true);
  if (!text) report(token_.offset, "the string has a bad escape", "write a backslash as \\\\");
  advance();
  return std::move(text).value_or("");
}

TermId Parser::keep(const Term& term) {
  const TermId id = id_of(term);
  Dictionary& constants = program_->constants;
  if (!lies_in_id(id) && constants.find(id) == Dictionary::absent) constants.add(id, term);
  return id;
}

TermId Parser::named() { return keep(iri(iri_text())); }

TermId Parser::constant() {
  if (at_iri()) return named();
  if (accept("TRUE")) return true_id;
  if (accept("FALSE")) return false_id;
  if (token_.is_number()) {
    const TermId id = keep(literal(token_.text, at(Token::Kind::integer)   ? xsd_integer
                                                : at(Token::Kind::decimal) ? xsd_decimal
                                                                           : xsd_double));
    advance();
    return id;
  }
  if (!at(Token::Kind::string)) expected("a term");
  const std::string text = string_text();
  if (accept("^^")) return keep(literal(text, iri_text()));
  if (!at(Token::Kind::language)) return keep(literal(text));
  const TermId id = keep(tagged(text, token_.text.substr(1)));
  advance();
  return id;
}

Variable Parser::new_variable(std::string_view name) {
  if (program_->variables.size() == max_variables) {
    fail(join("the request has more than the limit of ", max_variables, " variables"), "split it");
    return 0;
  }
  program_->variables.emplace_back(name);
  return static_cast<Variable>(program_->variables.size() - 1);
}

Variable Parser::variable() {
  if (!at(Token::Kind::variable)) {
    expected("a variable");
    return new_variable();
  }
  const auto [found, is_new] = variables_.try_emplace(token_.text.substr(1));
  if (is_new) found->second = new_variable(found->first);
  if (!used_.has(found->second)) first_uses_.emplace_back(found->second, token_.offset);
  used_.add(found->second);
  advance();
  return found->second;
}

Variable Parser::bound_variable() {
  const Variable named = variable();
  bound_.add(named);
  return named;
}

void Parser::note_loose_variables() {
  for (const auto& [used, offset] : first_uses_) {
    if (!bound_.has(used)) program_->loose.push_back({used, locator_.at(offset)});
  }
  first_uses_.clear();
  used_ = bound_ = {};
}

Operand Parser::variable_or_iri() {
  if (at_iri()) return named();
  if (!at(Token::Kind::variable)) expected("a variable or an IRI");
  return first_variable + variable();
}

}  // namespace wits::rdf
