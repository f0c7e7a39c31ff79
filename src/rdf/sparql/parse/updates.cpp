// The operations of an update.

#include "rdf/sparql/parse/parser.hpp"
#include "rdf/sparql/parse/scopes.hpp"

namespace wits::rdf {

void Parser::update() {
  program_->form = Form::update;
  while (!at(Token::Kind::end)) {
    Operation& made = program_->operations.emplace_back();
    made.where = locator_.at(token_.offset);
    triple_count_ = 0;
    elements_ = 0;
    template_labels_ = {};
    block_ = ++blocks_;
    operation(made);
    made.triple_count = triple_count_;
    note_loose_variables();
    if (!accept(";")) return;
    prologue();
  }
}

void Parser::operation(Operation& made) {
  using Kind = Operation::Kind;
  constexpr std::array<std::pair<std::string_view, Kind>, 7> keywords{{{"LOAD", Kind::load},
                                                                       {"CLEAR", Kind::clear},
                                                                       {"DROP", Kind::clear},
                                                                       {"CREATE", Kind::create},
                                                                       {"ADD", Kind::add},
                                                                       {"COPY", Kind::copy},
                                                                       {"MOVE", Kind::move}}};
  for (const auto& [keyword, kind] : keywords) {
    if (at(keyword)) made.kind = kind;
  }
  if (made.kind == Kind::match) return modification(made);
  advance();
  made.is_silent = accept("SILENT");
  program_->reads_any_predicate = true;
  if (made.kind == Kind::load) {
    program_->calls_out = true;
    made.source = named();
    if (!accept("INTO")) return;
  }
  if (made.kind >= Kind::add) {
    made.source = graph_or_default();
    expect("TO");
    made.target = graph_or_default();
  } else if (made.kind == Kind::clear && (at("DEFAULT") || at("NAMED") || at("ALL"))) {
    made.target = at("ALL")     ? Operation::all_graphs
                  : at("NAMED") ? Operation::named_graphs
                                : default_graph;
    advance();
  } else {
    expect("GRAPH");
    made.target = named();
  }
}

TermId Parser::graph_or_default() {
  if (accept("DEFAULT")) return default_graph;
  accept("GRAPH");
  return named();
}

void Parser::modification(Operation& made) {
  const bool has_with = accept("WITH");
  if (has_with) made.target = named();
  if (!at("DELETE") && !at("INSERT")) return expected("an operation, such as INSERT or DELETE");
  if (accept("DELETE")) {
    const bool is_data = !has_with && accept("DATA");
    const bool is_pattern = !has_with && !is_data && accept("WHERE");
    const std::vector<Triple> written = quads(Block::deletion, is_data);
    made.deletions = as_template(written, made);
    if (is_pattern) {
      Step match;
      for (const auto& [subject, predicate, object, graph] : made.deletions) {
        Sink sink{Block::plain_pattern, match.triples, false, graph};
        emit(sink, subject, predicate, object);
      }
      made.select.where = group_of(std::move(match));
    }
    if (is_data || is_pattern) return;
    if (accept("INSERT")) made.insertions = as_template(quads(Block::insertion), made);
  } else {
    advance();
    const bool is_data = !has_with && accept("DATA");
    made.insertions = as_template(quads(Block::insertion, is_data), made);
    if (is_data) return;
  }
  dataset(made, "USING");
  if (!accept("WHERE")) {
    if (at(Token::Kind::end) || at(";"))
      fail("expected 'WHERE'", "or write INSERT DATA, DELETE DATA");
    expected("'WHERE'");
  }
  made.select.where = group();
}

std::vector<Triple> Parser::quads(Block block, bool is_data) {
  std::vector<Triple> written;
  Sink sink{block, written, is_data};
  expect("{");
  triples(sink);
  while (accept("GRAPH")) {
    sink.graph = is_data ? named() : variable_or_iri();
    expect("{");
    triples(sink);
    expect("}");
    accept(".");
    sink.graph = no_term;
    triples(sink);
  }
  expect("}");
  return written;
}

std::vector<QuadPattern> Parser::as_template(const std::vector<Triple>& written,
                                             Operation& operation) {
  std::vector<QuadPattern> patterns;
  patterns.reserve(written.size());
  VariableSet columns;
  for (const Variable column : operation.select.columns) columns.add(column);
  for (const Triple& triple : written) {
    patterns.push_back(triple.places);
    for (const Operand place : triple.places) columns.add_operand(place);
    if (is_iri(triple.places[1])) written_.push_back(triple.places[1]);
  }
  operation.select.columns = columns.list();
  return patterns;
}

}  // namespace wits::rdf
