// Whole requests, and the four forms of query.

#include <charconv>

#include "core/text.hpp"
#include "rdf/sparql/parse/parser.hpp"
#include "rdf/sparql/parse/scopes.hpp"

namespace wits::rdf {
namespace {

void make_set(std::vector<TermId>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

std::vector<std::string> sorted_texts(std::vector<TermId>& ids, const Program& program) {
  make_set(ids);
  std::vector<std::string> texts;
  texts.reserve(ids.size());
  TermRoom room;
  for (const TermId id : ids) texts.emplace_back(program.constant(id, room).text);
  std::ranges::sort(texts);
  return texts;
}

/// Leaves out the variables that only an EXISTS has.
void add_plain_mentions(const Expression& expression, VariableSet& mentions) {
  mentions.add_operand(expression.operand);
  for (const Expression& argument : expression.arguments) add_plain_mentions(argument, mentions);
}

}  // namespace

Result<Request> Parser::request(Wanted wanted) {
  if (text_.size() > max_request_bytes) {
    fail(join("the request is larger than the limit of ", max_request_bytes >> 20, " MiB"),
         "split it");
  }
  if (has_stopped_ || !check_utf8(text_, locator_, diagnostics_)) return diagnostics_;
  advance();
  prologue();
  const bool is_query = at("SELECT") || at("ASK") || at("CONSTRUCT") || at("DESCRIBE");
  if (wanted == Wanted::update && is_query) {
    fail("this is a query, not an update", "an update has INSERT or DELETE");
  } else if (is_query || wanted == Wanted::query) {
    query(program_->operations.emplace_back());
  } else {
    update();
  }
  if (!at(Token::Kind::end)) expected("the end of the request");
  if (!diagnostics_.ok()) return diagnostics_;
  program_->predicates = sorted_texts(program_->predicate_ids, *program_);
  program_->written_predicates = sorted_texts(written_, *program_);
  program_->is_repeatable &= !program_->calls_out;
  return {Request(std::move(program_)), std::move(diagnostics_)};
}

void Parser::query(Operation& operation) {
  operation.where = locator_.at(token_.offset);
  Select& select = operation.select;
  if (at("SELECT")) {
    program_->form = Form::select;
    const Projection written = projection(select);
    dataset(operation, "FROM");
    where_and_modifiers(select);
    check_projection(select, written);
    for (const Variable column : select.columns) {
      program_->columns.push_back(program_->variables[column]);
    }
  } else if (accept("ASK")) {
    dataset(operation, "FROM");
    where_and_modifiers(select);
    select.columns = named_among(select.where.possible);
    select.limit = std::min<std::uint64_t>(select.limit, 1);
  } else if (accept("CONSTRUCT")) {
    construct(operation);
  } else if (accept("DESCRIBE")) {
    describe(operation);
  } else if (at("INSERT") || at("DELETE") || at("WITH")) {
    fail("this is an update, not a query", "a query has SELECT, ASK, CONSTRUCT or DESCRIBE");
  } else {
    expected("SELECT, ASK, CONSTRUCT or DESCRIBE");
  }
  operation.triple_count = triple_count_;
  note_loose_variables();
}

void Parser::construct(Operation& operation) {
  program_->form = Form::construct;
  const bool has_template = at("{");
  if (!has_template) {
    dataset(operation, "FROM");
    expect("WHERE");
  }
  Step match;
  Sink sink{has_template ? Block::insertion : Block::plain_pattern, match.triples};
  expect("{");
  triples(sink);
  expect("}");
  operation.insertions = as_template(match.triples, operation);
  if (has_template) {
    dataset(operation, "FROM");
    where_and_modifiers(operation.select);
    return;
  }
  for (QuadPattern& quad : operation.insertions) {
    for (Operand& place : quad) {
      if (is_variable(place) && program_->variables[variable_in(place)].empty()) {
        place = first_new_blank + variable_in(place);
      }
    }
  }
  operation.select.where = group_of(std::move(match));
  modifiers(operation.select);
}

void Parser::describe(Operation& operation) {
  program_->form = Form::describe;
  program_->reads_any_predicate = true;
  Select& select = operation.select;
  const bool is_all = accept("*");
  VariableSet variables;
  for (bool is_first = !is_all; is_first || (!is_all && (at_iri() || at(Token::Kind::variable)));
       is_first = false) {
    const Operand operand = variable_or_iri();
    is_variable(operand) ? variables.add_operand(operand) : operation.described.push_back(operand);
  }
  dataset(operation, "FROM");
  at("WHERE") || at("{") ? where_and_modifiers(select) : modifiers(select);
  select.columns = named_among(is_all ? select.where.possible : variables);
}

Select Parser::subquery() {
  Select select;
  const Projection written = projection(select);
  where_and_modifiers(select);
  check_projection(select, written);
  // Which rows are kept may depend on the order in which they are found.
  program_->is_repeatable &= select.limit == UINT64_MAX && select.offset == 0;
  return select;
}

Parser::Projection Parser::projection(Select& select) {
  advance();
  select.is_distinct = accept("DISTINCT") || accept("REDUCED");
  Projection written{at("*")};
  if (written.is_all) {
    written.offsets.push_back(token_.offset);
    advance();
    return written;
  }
  aggregating_ = &select;
  if (!at(Token::Kind::variable) && !at("(")) expected("a variable or '*'");
  VariableSet seen;
  while (at(Token::Kind::variable) || at("(")) {
    const bool is_computed = accept("(");
    if (is_computed) {
      select.assignments.push_back({expression()});
      expect("AS");
    }
    const Token name = token_;
    const Variable column = is_computed ? bound_variable() : variable();
    if (is_computed) {
      select.assignments.back().variable = column;
      expect(")");
      if (seen.has(column)) report(name.offset, join(quote(name.text), " is already a column"));
    }
    if (seen.has(column)) continue;
    seen.add(column);
    select.columns.push_back(column);
    written.offsets.push_back(name.offset);
  }
  aggregating_ = nullptr;
  return written;
}

void Parser::check_projection(Select& select, const Projection& written) {
  if (!diagnostics_.ok()) return;
  if (written.is_all) {
    if (select.is_grouped)
      report(written.offsets[0], "SELECT * cannot be grouped", "name the columns");
    select.columns = named_among(select.where.possible);
    return;
  }
  VariableSet known = select.is_grouped ? VariableSet() : select.where.possible;
  for (const Assignment& key : select.keys) known.add(key.variable);
  for (const Aggregate& aggregate : select.aggregates) known.add(aggregate.result);
  for (const Step& values : select.values) {
    for (const Variable column : values.columns) known.add(column);
  }
  auto assignment = select.assignments.begin();
  for (std::size_t column = 0; column < select.columns.size(); ++column) {
    const Variable variable = select.columns[column];
    const auto complain = [&](Variable about, std::string_view cause, std::string hint) {
      report(written.offsets[column], join(quote('?' + program_->variables[about]), cause),
             std::move(hint));
    };
    VariableSet used;
    if (assignment != select.assignments.end() && assignment->variable == variable) {
      if (known.has(variable)) complain(variable, " is already bound here", "name the column anew");
      add_plain_mentions(assignment++->expression, used);
    } else {
      used.add(variable);
    }
    if (select.is_grouped) {
      used.without(known).for_each([&](Variable loose) {
        complain(loose, " is not grouped",
                 "add it to GROUP BY, or use an aggregate such as SAMPLE");
      });
    }
    known.add(variable);
  }
}

std::vector<Variable> Parser::named_among(const VariableSet& variables) const {
  std::vector<Variable> list = variables.list();
  std::erase_if(list, [this](Variable variable) { return program_->variables[variable].empty(); });
  return list;
}

void Parser::dataset(Operation& operation, std::string_view keyword) {
  while (accept(keyword)) {
    operation.has_dataset = true;
    std::vector<TermId>& graphs = accept("NAMED") ? operation.from_named : operation.from;
    graphs.push_back(named());
  }
  make_set(operation.from);
  make_set(operation.from_named);
}

void Parser::where_and_modifiers(Select& select) {
  accept("WHERE");
  select.where = group();
  modifiers(select);
}

void Parser::grouping(Select& select) {
  expect("BY");
  select.is_grouped = true;
  do {
    const bool is_bracketed = accept("(");
    Assignment key{is_bracketed                ? expression()
                   : at(Token::Kind::variable) ? primary()
                                               : constraint()};
    if (is_bracketed && accept("AS")) {
      key.variable = bound_variable();
    } else {
      const Operand operand = key.expression.operand;
      key.variable = is_variable(operand) ? variable_in(operand) : new_variable();
    }
    if (is_bracketed) expect(")");
    select.keys.push_back(std::move(key));
  } while (at(Token::Kind::variable) || at_constraint());
}

void Parser::modifiers(Select& select) {
  if (accept("GROUP")) grouping(select);
  aggregating_ = &select;
  if (accept("HAVING")) {
    do select.having.push_back(constraint());
    while (at_constraint());
  }
  if (accept("ORDER")) {
    expect("BY");
    do {
      const bool is_descending = at("DESC");
      select.order.push_back({accept("ASC") || accept("DESC") ? bracketed()
                              : at(Token::Kind::variable)     ? primary()
                                                              : constraint(),
                              is_descending});
    } while (at(Token::Kind::variable) || at_constraint());
  }
  aggregating_ = nullptr;
  const bool is_limit_first = accept("LIMIT");
  if (is_limit_first) select.limit = row_count();
  if (accept("OFFSET")) select.offset = row_count();
  if (!is_limit_first && accept("LIMIT")) select.limit = row_count();
  if (select.is_grouped) select.visible = named_among(select.where.possible);
  if (!accept("VALUES")) return;
  if (select.is_grouped) {
    select.values.push_back(values());
  } else {
    select.where = group_of(values(), std::move(select.where));
  }
}

std::uint64_t Parser::row_count() {
  if (!at(Token::Kind::integer) || !is_digit(token_.text[0])) expected("a whole number");
  std::uint64_t count = UINT64_MAX;
  std::from_chars(token_.text.data(), token_.text.data() + token_.text.size(), count);
  advance();
  return count;
}

}  // namespace wits::rdf
