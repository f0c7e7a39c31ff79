// Groups and their elements.

#include "core/text.hpp"
#include "rdf/sparql/parse/parser.hpp"
#include "rdf/sparql/parse/scopes.hpp"
#include "rdf/store/writer.hpp"

namespace wits::rdf {

Group Parser::group() {
  Group made = open_group();
  close_group(made);
  return made;
}

Group Parser::open_group() {
  const Nested nested(*this);
  Select* const outer = std::exchange(aggregating_, nullptr);
  Group made;
  expect("{");
  block_ = ++blocks_;
  if (at("SELECT")) {
    count_element();
    append_step(made, {.kind = Step::Kind::select, .select = std::make_shared<Select>(subquery())});
  } else {
    do {
      Step match;
      Sink sink{Block::pattern, match.triples};
      triples(sink);
      if (!match.triples.empty()) append_step(made, std::move(match));
    } while (element(made));
  }
  if (!accept("}")) expected("a pattern or '}'");
  block_ = ++blocks_;
  aggregating_ = outer;
  return made;
}

bool Parser::element(Group& into) {
  if (accept("FILTER")) {
    into.filters.push_back(filter());
    accept(".");
    return true;
  }
  Step step;
  if (at("{")) {
    step = choice();
  } else if (accept("OPTIONAL")) {
    step.kind = Step::Kind::optional;
    step.groups.push_back(open_group());
    close_optional(step);
  } else if (accept("MINUS")) {
    step = step_with_body(Step::Kind::minus);
  } else if (accept("GRAPH")) {
    step = step_with_body(Step::Kind::graph, variable_or_iri());
    bound_.add_operand(step.operand);
    // A body that needs no triple tells whether the graph holds anything at all.
    const auto needs_triple = [](const Step& inner) {
      return std::ranges::any_of(inner.triples, [](const Triple& triple) {
        return !triple.path && triple.places[3] == no_term;
      });
    };
    program_->reads_any_predicate |= std::ranges::none_of(step.groups[0].steps, needs_triple);
  } else if (accept("BIND")) {
    step = binding(into);
  } else if (accept("VALUES")) {
    step = values();
  } else if (accept("SERVICE")) {
    step = service();
  } else {
    return false;
  }
  count_element();
  append_step(into, std::move(step));
  block_ = ++blocks_;
  accept(".");
  return true;
}

Step Parser::step_with_body(Step::Kind kind, Operand operand) {
  Step step{.kind = kind, .operand = operand};
  step.groups.push_back(group());
  return step;
}

Step Parser::choice() {
  Step step{Step::Kind::choice};
  const std::size_t before = elements_;
  std::size_t most = before;
  do {
    elements_ = before;
    step.groups.push_back(group());
    most = std::max(most, elements_);
  } while (accept("UNION"));
  elements_ = most;
  return step;
}

Filter Parser::filter() {
  const std::size_t block = block_;
  Filter made{constraint()};
  add_mentions(made.condition, made.mentions);
  block_ = block;
  return made;
}

Step Parser::binding(const Group& before) {
  Step step{Step::Kind::bind};
  expect("(");
  step.expressions.push_back(expression());
  expect("AS");
  const Token name = token_;
  step.operand = first_variable + bound_variable();
  if (before.possible.has(variable_in(step.operand))) {
    report(name.offset, join(quote(name.text), " is already bound here"), "bind a new variable");
  }
  expect(")");
  return step;
}

Step Parser::values() {
  Step step{Step::Kind::values};
  const bool has_rows = accept("(");
  if (!has_rows) step.columns.push_back(bound_variable());
  while (has_rows && at(Token::Kind::variable)) step.columns.push_back(bound_variable());
  if (has_rows) expect(")");
  expect("{");
  const auto at_cell = [this] { return at("UNDEF") || at_constant(); };
  const auto take_cell = [&] { step.cells.push_back(accept("UNDEF") ? no_term : constant()); };
  for (; has_rows ? accept("(") : at_cell(); ++step.rows) {
    if (!has_rows) take_cell();
    while (has_rows && at_cell()) take_cell();
    if (step.cells.size() != (step.rows + 1) * step.columns.size()) {
      fail(join("this row needs ", step.columns.size(), " values"),
           "write UNDEF for a missing one");
      step.cells.resize((step.rows + 1) * step.columns.size());
    }
    if (has_rows) expect(")");
  }
  expect("}");
  return step;
}

Step Parser::service() {
  Step step{Step::Kind::service};
  step.is_silent = accept("SILENT");
  step.operand = variable_or_iri();
  const std::size_t start = token_.offset;
  step.columns = named_among(group().possible);
  if (has_stopped_) return step;
  if (!program_->base.empty()) step.query = join("BASE ", to_string(iri(program_->base)), '\n');
  for (const auto& [name, address] : prefixes_) {
    step.query += join("PREFIX ", name, ": ", to_string(iri(address)), '\n');
  }
  step.query += join("SELECT * WHERE ", text_.substr(start, previous_end_ - start));
  count_expansion(step.query.size());
  program_->calls_out = true;
  return step;
}

}  // namespace wits::rdf
