// Expressions and aggregates.

#include "core/text.hpp"
#include "rdf/sparql/parse/parser.hpp"
#include "rdf/sparql/regex.hpp"
#include "rdf/store/number.hpp"

namespace wits::rdf {
namespace {

struct BuiltIn {
  std::string_view name;
  Op op;
  std::size_t least = 1;
  std::size_t most = least;
};

// clang-format off
constexpr std::array<BuiltIn, 52> built_ins{{
    {"STR", Op::str}, {"LANG", Op::lang}, {"LANGMATCHES", Op::lang_matches, 2},
    {"DATATYPE", Op::datatype}, {"BOUND", Op::bound}, {"IRI", Op::iri}, {"URI", Op::iri},
    {"BNODE", Op::blank, 0, 1}, {"RAND", Op::rand, 0}, {"ABS", Op::abs}, {"CEIL", Op::ceil},
    {"FLOOR", Op::floor}, {"ROUND", Op::round}, {"CONCAT", Op::concat, 0, SIZE_MAX},
    {"SUBSTR", Op::substring, 2, 3}, {"STRLEN", Op::length}, {"REPLACE", Op::replace, 3, 4},
    {"UCASE", Op::upper}, {"LCASE", Op::lower}, {"ENCODE_FOR_URI", Op::encode},
    {"CONTAINS", Op::contains, 2}, {"STRSTARTS", Op::starts, 2}, {"STRENDS", Op::ends, 2},
    {"STRBEFORE", Op::before, 2}, {"STRAFTER", Op::after, 2}, {"YEAR", Op::year},
    {"MONTH", Op::month}, {"DAY", Op::day}, {"HOURS", Op::hours}, {"MINUTES", Op::minutes},
    {"SECONDS", Op::seconds}, {"TIMEZONE", Op::timezone}, {"TZ", Op::zone_text},
    {"NOW", Op::now, 0}, {"UUID", Op::uuid, 0}, {"STRUUID", Op::uuid_text, 0}, {"MD5", Op::md5},
    {"SHA1", Op::sha1}, {"SHA256", Op::sha256}, {"SHA384", Op::sha384}, {"SHA512", Op::sha512},
    {"COALESCE", Op::coalesce, 0, SIZE_MAX}, {"IF", Op::choose, 3},
    {"STRLANG", Op::with_language, 2}, {"STRDT", Op::with_datatype, 2},
    {"SAMETERM", Op::same_term, 2}, {"ISIRI", Op::is_iri}, {"ISURI", Op::is_iri},
    {"ISBLANK", Op::is_blank}, {"ISLITERAL", Op::is_literal}, {"ISNUMERIC", Op::is_numeric},
    {"REGEX", Op::regex, 2, 3}}};

constexpr std::array<std::pair<std::string_view, Aggregate::Kind>, 7> aggregate_names{{
    {"COUNT", Aggregate::Kind::count}, {"SUM", Aggregate::Kind::sum},
    {"AVG", Aggregate::Kind::average}, {"MIN", Aggregate::Kind::least},
    {"MAX", Aggregate::Kind::most}, {"SAMPLE", Aggregate::Kind::sample},
    {"GROUP_CONCAT", Aggregate::Kind::concat}}};

constexpr std::array<std::pair<std::string_view, Op>, 6> comparisons{{
    {"=", Op::equal}, {"!=", Op::unequal}, {"<", Op::less}, {"<=", Op::at_most},
    {">", Op::greater}, {">=", Op::at_least}}};
// clang-format on

/// More constant patterns than this are compiled when they run, where the budget counts them.
constexpr std::size_t max_prepared_regexes = 32;

Expression applied(Op op, Expression argument) {
  Expression made{op};
  made.arguments.push_back(std::move(argument));
  return made;
}

}  // namespace

Expression Parser::expression() {
  const Nested nested(*this);
  Expression made = conjunction();
  if (at("||")) made = applied(Op::any, std::move(made));
  while (accept("||")) made.arguments.push_back(conjunction());
  return made;
}

Expression Parser::conjunction() {
  Expression made = comparison();
  if (at("&&")) made = applied(Op::all, std::move(made));
  while (accept("&&")) made.arguments.push_back(comparison());
  return made;
}

Expression Parser::comparison() {
  Expression made = sum();
  for (const auto& [symbol, op] : comparisons) {
    if (!accept(symbol)) continue;
    made = applied(op, std::move(made));
    made.arguments.push_back(sum());
    return made;
  }
  if (!at("IN") && !at("NOT")) return made;
  const bool is_negated = accept("NOT");
  expect("IN");
  made = applied(Op::in, std::move(made));
  std::ranges::move(arguments(), std::back_inserter(made.arguments));
  if (is_negated) return applied(Op::negation, std::move(made));
  return made;
}

Expression Parser::sum() {
  // In `?x -1` the sign is a part of the number, which is added.
  const auto at_signed = [this] {
    return token_.is_number() && (token_.text[0] == '+' || token_.text[0] == '-');
  };
  const auto goes_on = [&] { return at("+") || at("-") || at_signed(); };
  Expression made = product();
  if (goes_on()) made = applied(Op::arithmetic, std::move(made));
  while (goes_on()) {
    const char joiner = at("-") ? '-' : '+';
    if (!at_signed()) advance();
    made.arguments.emplace_back(product()).joiner = joiner;
  }
  return made;
}

Expression Parser::product() {
  Expression made = unary();
  if (at("*") || at("/")) made = applied(Op::arithmetic, std::move(made));
  while (at("*") || at("/")) {
    const char joiner = token_.text[0];
    advance();
    made.arguments.emplace_back(unary()).joiner = joiner;
  }
  return made;
}

Expression Parser::unary() {
  if (accept("!")) return applied(Op::negation, primary());
  if (accept("-")) return applied(Op::minus, primary());
  return accept("+") ? applied(Op::plus, primary()) : primary();
}

Expression Parser::primary() {
  if (at("(")) return bracketed();
  if (at(Token::Kind::variable)) return {.operand = first_variable + variable()};
  if (at_iri()) return iri_or_call();
  if (at_constant()) return {.operand = constant()};
  return built_in();
}

Expression Parser::bracketed() {
  expect("(");
  Expression made = expression();
  expect(")");
  return made;
}

bool Parser::at_constraint() const {
  if (!at(Token::Kind::word)) return at("(") || at_iri();
  return !at("HAVING") && !at("ORDER") && !at("LIMIT") && !at("OFFSET") && !at("VALUES");
}

Expression Parser::constraint() {
  if (at("(")) return bracketed();
  if (!at_iri() && !at(Token::Kind::word)) expected("a condition in brackets");
  if (!at_iri()) return built_in();
  Expression call = iri_or_call();
  if (call.op == Op::operand) expected("'('");
  return call;
}

std::vector<Expression> Parser::arguments() {
  std::vector<Expression> list;
  expect("(");
  if (accept(")")) return list;
  do list.push_back(expression());
  while (accept(","));
  expect(")");
  return list;
}

Expression Parser::iri_or_call() {
  const std::size_t offset = token_.offset;
  const std::string name = iri_text();
  Expression made{.operand = keep(iri(name))};
  if (!at("(")) return made;
  // An aggregate of some other engine may start with DISTINCT.
  const Token inside = token_at(text_, token_.offset + 1);
  if (std::ranges::equal(inside.text, std::string_view("distinct"), {}, lower_case)) {
    token_.text = text_.substr(token_.offset, inside.offset + inside.text.size() - token_.offset);
    advance();
    do made.arguments.push_back(expression());
    while (accept(","));
    expect(")");
  } else {
    made.arguments = arguments();
  }
  constexpr std::array casts{xsd_string, xsd_boolean, xsd_date_time, xsd_date};
  const bool is_cast = number_type_of(name) || std::ranges::find(casts, name) != casts.end();
  made.op = is_cast && made.arguments.size() == 1 ? Op::cast : Op::unknown;
  if (made.op == Op::unknown && !has_stopped_ && diagnostics_.size() < Diagnostics::limit / 2) {
    diagnostics_.warning(locator_.at(offset), join("the function ", quote(name), " is not known"),
                         "it gives an error, so a FILTER on it is false");
  }
  return made;
}

Expression Parser::built_in() {
  const Token name = token_;
  if (at("NOT") || at("EXISTS")) return exists(accept("NOT"));
  for (const auto& [word, kind] : aggregate_names) {
    if (at(word)) return aggregate(kind);
  }
  const auto* const found =
      std::ranges::find_if(built_ins, [this](const BuiltIn& one) { return at(one.name); });
  if (found == built_ins.end()) {
    if (!at(Token::Kind::word)) expected("an expression");
    std::vector<std::string_view> known;
    std::ranges::transform(built_ins, std::back_inserter(known), &BuiltIn::name);
    fail(join(quote(name.text), " is not a function"), did_you_mean(name.text, known));
    return {};
  }
  advance();
  Expression call{.op = found->op, .arguments = arguments()};
  const std::size_t count = call.arguments.size();
  if (count < found->least || count > found->most) {
    report(name.offset, join(found->name, " takes ", found->least,
                             found->most > found->least ? join(" or ", found->most) : "",
                             found->most == 1 ? " argument" : " arguments", ", not ", count));
    return {};
  }
  if (call.op == Op::bound && !is_variable(call.arguments[0].operand)) {
    report(name.offset, "BOUND takes a variable");
  }
  if (call.op == Op::regex || call.op == Op::replace) prepare_regex(call, name.offset);
  if (found->least == 0 && found->most <= 1) program_->is_repeatable = false;
  return call;
}

void Parser::prepare_regex(Expression& call, std::size_t offset) {
  const std::size_t flags_at = call.op == Op::regex ? 2 : 3;
  const TermId pattern = call.arguments[1].operand;
  const TermId flags =
      call.arguments.size() > flags_at ? call.arguments[flags_at].operand : keep(literal(""));
  if (tag_of(pattern) != Tag::string || tag_of(flags) != Tag::string ||
      ++regexes_ > max_prepared_regexes) {
    return;
  }
  TermRoom room;
  call.regex = std::make_shared<const Regex>(program_->constant(pattern, room).text,
                                             program_->constant(flags, room).text);
  if (!call.regex->problem().empty() && !has_stopped_) {
    diagnostics_.warning(locator_.at(offset),
                         "the pattern cannot be used: " + call.regex->problem(),
                         "it gives an error, so a FILTER on it is false");
  }
}

Expression Parser::exists(bool is_negated) {
  expect("EXISTS");
  const bool outer = std::exchange(is_in_absence_, is_negated != is_in_absence_);
  Expression made{.op = Op::exists, .pattern = std::make_shared<const Group>(group())};
  is_in_absence_ = outer;
  if (is_negated) return applied(Op::negation, std::move(made));
  return made;
}

Expression Parser::aggregate(Aggregate::Kind kind) {
  Select* const select = std::exchange(aggregating_, nullptr);
  if (select == nullptr) {
    fail(join(quote(token_.text), " cannot stand here"),
         "an aggregate belongs in SELECT, HAVING or ORDER BY, outside any other");
    return {};
  }
  advance();
  expect("(");
  Aggregate made{kind, accept("DISTINCT")};
  if (kind == Aggregate::Kind::count && accept("*")) {
    made.kind = Aggregate::Kind::count_rows;
  } else {
    made.argument = expression();
  }
  if (kind == Aggregate::Kind::concat && accept(";")) {
    expect("SEPARATOR");
    expect("=");
    made.separator = string_text();
  }
  expect(")");
  // These depend on the order in which rows are found.
  program_->is_repeatable &= kind != Aggregate::Kind::sample && kind != Aggregate::Kind::concat;
  made.result = new_variable();
  aggregating_ = select;
  select->is_grouped = true;
  return {.operand = first_variable + select->aggregates.emplace_back(std::move(made)).result};
}

}  // namespace wits::rdf
