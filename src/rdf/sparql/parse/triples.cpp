// Triples and property paths.

#include "core/text.hpp"
#include "rdf/sparql/parse/parser.hpp"

namespace wits::rdf {
namespace {

void invert(Path& path) {
  path.is_inverse = !path.is_inverse;
  if (path.kind == Path::Kind::sequence) std::ranges::reverse(path.parts);
  for (Path& part : path.parts) invert(part);
}

Path path_of(Path::Kind kind, std::vector<Path> parts) {
  if (parts.size() == 1) return std::move(parts[0]);
  return {.kind = kind, .parts = std::move(parts)};
}

}  // namespace

bool Path::may_be_empty() const {
  if (kind == Kind::link || kind == Kind::other_link) return false;
  if (kind == Kind::maybe || kind == Kind::any) return true;
  return kind == Kind::choice ? std::ranges::any_of(parts, &Path::may_be_empty)
                              : std::ranges::all_of(parts, &Path::may_be_empty);
}

bool Parser::at_node() const {
  return at(Token::Kind::variable) || at(Token::Kind::blank) || at_constant() || at("[") || at("(");
}

bool Parser::at_verb(const Sink& sink) const {
  return at(Token::Kind::variable) || at_iri() || token_.text == "a" ||
         (sink.block == Block::pattern && (at("(") || at("^") || at("!")));
}

void Parser::triples(Sink& sink) {
  while (at_node()) {
    triples_of_subject(sink);
    if (accept(".")) continue;
    if (at_node()) expected("'.', ';' or ','");
    return;
  }
}

void Parser::triples_of_subject(Sink& sink) {
  const std::size_t before = sink.triples.size();
  const Operand subject = node(sink);
  if (sink.triples.size() == before || at_verb(sink)) properties(sink, subject);
}

void Parser::properties(Sink& sink, Operand subject) {
  bool may_go_on = true;
  do {
    const std::size_t before = elements_;
    const Verb written = verb(sink);
    const std::size_t steps = elements_ - before;
    for (bool is_first = true; is_first || accept(","); is_first = false) {
      elements_ += is_first ? 0 : steps;
      const Operand object = node(sink);
      written.path ? emit(sink, subject, *written.path, object)
                   : emit(sink, subject, written.predicate, object);
    }
    may_go_on = at(";");
    while (accept(";")) {
    }
  } while (may_go_on && at_verb(sink));
}

Operand Parser::node(Sink& sink) {
  if (at(Token::Kind::variable)) {
    if (sink.is_data) report(token_.offset, "DATA cannot hold a variable", "use a WHERE clause");
    return first_variable + variable();
  }
  if (at(Token::Kind::blank)) {
    const Operand made = blank_node(sink, token_.text);
    advance();
    return made;
  }
  if (at("(")) return collection(sink);
  if (!at("[")) return constant();
  const Nested nested(*this);
  const Operand made = blank_node(sink);
  advance();
  if (!at("]")) properties(sink, made);
  expect("]");
  return made;
}

Operand Parser::collection(Sink& sink) {
  const Nested nested(*this);
  advance();
  const TermId nil = keep(iri(rdf_nil));
  const Operand head = at_node() ? blank_node(sink) : nil;
  for (Operand cell = head; cell != nil;) {
    emit(sink, cell, keep(iri(rdf_first)), node(sink));
    const Operand rest = at_node() ? blank_node(sink) : nil;
    emit(sink, cell, keep(iri(rdf_rest)), rest);
    cell = rest;
  }
  expect(")");
  return head;
}

Operand Parser::blank_node(const Sink& sink, std::string_view label) {
  if (sink.block == Block::deletion) {
    report(token_.offset, "DELETE cannot hold a blank node", "match it with a variable");
  }
  const auto make = [&] {
    const bool is_matched = sink.block == Block::pattern || sink.block == Block::plain_pattern;
    return is_matched ? first_variable + new_variable() : first_new_blank + new_blanks_++;
  };
  if (label.empty()) return make();
  if (sink.block == Block::insertion && !sink.is_data) {
    Operand& made = template_labels_[label];
    return made == no_term ? made = make() : made;
  }
  auto& [made, block] = labels_[label];
  if (made == no_term) {
    made = make();
    block = block_;
  } else if (block != block_) {
    report(token_.offset, join("the blank node ", quote(label), " belongs to an earlier pattern"),
           "use a variable, or another label");
  }
  return made;
}

Parser::Verb Parser::verb(Sink& sink) {
  if (!at_verb(sink)) expected("a predicate");
  if (at(Token::Kind::variable)) return {node(sink)};
  if (sink.block != Block::pattern) return {path_link().predicate};
  const Token next = token_at(text_, token_.offset + token_.text.size());
  const bool is_link = !at(Token::Kind::symbol) && next.kind != Token::Kind::symbol;
  if (is_link) return {path_link().predicate};
  return {no_term, path_choice()};
}

void Parser::emit(Sink& sink, Operand subject, Operand predicate, Operand object) {
  Triple& triple = sink.triples.emplace_back(Triple{{subject, predicate, object, sink.graph}});
  if (sink.block != Block::pattern && sink.block != Block::plain_pattern) return;
  count_element();
  triple.number = triple_count_++;
  for (const Operand place : triple.places) bound_.add_operand(place);
  note_read(predicate);
  if (is_in_absence_ && predicate != no_term) program_->absent.push_back(triple.places);
}

void Parser::emit(Sink& sink, Operand subject, const Path& path, Operand object) {
  if (path.kind == Path::Kind::link) {
    if (path.is_inverse) std::swap(subject, object);
    emit(sink, subject, path.predicate, object);
  } else if (path.kind == Path::Kind::sequence) {
    for (const Path& part : path.parts) {
      const Operand next = &part == &path.parts.back() ? object : first_variable + new_variable();
      emit(sink, std::exchange(subject, next), part, next);
    }
  } else {
    emit(sink, subject, no_term, object);
    sink.triples.back().path = std::make_shared<const Path>(path);
    note_reads(path);
    // It then matches every node of the graph.
    program_->reads_any_predicate |=
        is_variable(subject) && is_variable(object) && path.may_be_empty();
  }
}

void Parser::note_read(Operand predicate) {
  program_->reads_any_predicate |= is_variable(predicate);
  if (is_iri(predicate)) program_->predicate_ids.push_back(predicate);
}

void Parser::note_reads(const Path& path) {
  program_->reads_any_predicate |= path.kind == Path::Kind::other_link;
  note_read(path.predicate);
  for (const Path& part : path.parts) note_reads(part);
}

Path Parser::path_choice() {
  std::vector<Path> parts;
  do parts.push_back(path_sequence());
  while (accept("|"));
  return path_of(Path::Kind::choice, std::move(parts));
}

Path Parser::path_sequence() {
  std::vector<Path> parts;
  do parts.push_back(path_step());
  while (accept("/"));
  return path_of(Path::Kind::sequence, std::move(parts));
}

Path Parser::path_step() {
  count_element();
  const bool is_inverse = accept("^");
  Path path;
  if (accept("(")) {
    const Nested nested(*this);
    path = path_choice();
    expect(")");
  } else {
    path = accept("!") ? path_exclusion() : path_link();
  }
  if (at("?") || at("+") || at("*")) {
    Path repeated{at("?") ? Path::Kind::maybe : at("+") ? Path::Kind::some : Path::Kind::any};
    advance();
    repeated.parts.push_back(std::move(path));
    path = std::move(repeated);
  }
  if (is_inverse) invert(path);
  return path;
}

Path Parser::path_link() {
  if (token_.text != "a") return {.predicate = named()};
  advance();
  return {.predicate = keep(iri(rdf_type))};
}

Path Parser::path_exclusion() {
  Path forward{Path::Kind::other_link};
  Path backward{Path::Kind::other_link, true};
  const bool is_list = accept("(");
  if (!is_list || !at(")")) {
    do {
      count_element();
      Path& side = accept("^") ? backward : forward;
      side.parts.push_back(path_link());
    } while (is_list && accept("|"));
  }
  if (is_list) expect(")");
  if (backward.parts.empty()) return forward;
  return forward.parts.empty() ? backward : path_of(Path::Kind::choice, {forward, backward});
}

}  // namespace wits::rdf
