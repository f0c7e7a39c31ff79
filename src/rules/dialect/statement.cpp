#include "rules/dialect/statement.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace wits::asp {
namespace {

bool closes(const Token& closer, const Token& opener) {
  return (opener.is("(") && closer.is(")")) || (opener.is("[") && closer.is("]")) ||
         (opener.is("{") && closer.is("}")) || (opener.is("|") && closer.is("|"));
}

bool is_operand(const Token& token) {
  if (token.kind == Word::directive) {
    return token.text.starts_with("#sup") || token.text.starts_with("#inf") || token.is("#maxint");
  }
  return token.kind != Word::mark && !token.is("not");
}

/// Splits a statement at the marks that separate literals and terms.
class PartFinder {
 public:
  explicit PartFinder(Statement& statement) : statement_(statement) {}

  void find() {
    const Item& first = statement_[0];
    const bool is_rule = first.kind != Word::directive || first.is("#external") ||
                         statement_.has(1, "{") || statement_.has(2, "{");
    role_ = outer_ = is_rule ? Part::Role::head : Part::Role::tuple;
    start_ = first.kind == Word::directive ? 1 : 0;
    for (std::size_t at = start_; at < statement_.items.size();) at = visit(at);
  }

 private:
  std::size_t visit(std::size_t at) {
    const Item& item = statement_[at];
    const bool in_head = outer_ == Part::Role::head;
    if (item.is("{")) {
      open_braces(at);
    } else if (item.is("}")) {
      cut(at, Part::Role::bound);
      in_braces_ = in_condition_ = false;
    } else if (item.is(":-") || item.is(":~") || at == statement_.stop) {
      outer_ = at == statement_.stop ? Part::Role::tuple : Part::Role::body;
      cut(at, outer_);
      in_condition_ = false;
    } else if (at > statement_.stop && (item.is("[") || item.is("]") || item.is(":"))) {
      cut(at, Part::Role::tuple);
    } else if (item.is(":")) {
      // In a head, an aggregate's element is `tuple : atom : condition`.
      const bool atom_next = in_head && role_ == Part::Role::tuple && !is_objective();
      in_condition_ = true;
      cut(at, atom_next ? Part::Role::head : Part::Role::body);
    } else if (item.is(",")) {
      cut(at, role_ == Part::Role::bound ? outer_ : role_);
    } else if (item.is(";") || (item.is("|") && item.partner == at) || is_dlv_or(at)) {
      cut(at, in_braces_ ? element_ : outer_);
      in_condition_ = false;
    } else {
      return statement_.beyond(at);
    }
    return at + 1;
  }

  [[nodiscard]] bool is_objective() const {
    const std::string_view first = statement_.items[0].text;
    return first.starts_with("#minimi") || first.starts_with("#maximi");
  }

  [[nodiscard]] bool is_dlv_or(std::size_t at) const {
    return statement_.has(at, "v") && !statement_.items[at].ends_term;
  }

  void open_braces(std::size_t at) {
    const std::size_t function = at - (statement_.has(at - 1, "+") ? 2 : 1);
    const bool has_tuples = function < at && statement_[function].kind == Word::directive;
    element_ = has_tuples ? Part::Role::tuple : outer_;
    role_ = Part::Role::bound;
    cut(at, element_);
    in_braces_ = true;
  }

  void cut(std::size_t at, Part::Role next) {
    Part part{start_, at, role_, in_braces_ || in_condition_};
    for (; part.first < at && statement_.has(part.first, "not"); ++part.first) part.negated = true;
    if (part.first < at) {
      part.is_atom = (role_ == Part::Role::head || role_ == Part::Role::body) && is_atom(part);
      statement_.parts.push_back(part);
    }
    start_ = at + 1;
    role_ = next;
  }

  [[nodiscard]] bool is_atom(const Part& part) const {
    const std::size_t name = part.first + (statement_.has(part.first, "-") ? 1 : 0);
    const Item& item = statement_.items[name];
    if (item.kind != Word::name && (item.kind != Word::variable || item.is("_"))) return false;
    return name + 1 == part.last ||
           (statement_.has(name + 1, "(") && statement_.beyond(name + 1) == part.last);
  }

  Statement& statement_;
  std::size_t start_ = 0;
  Part::Role role_ = Part::Role::head;
  Part::Role outer_ = Part::Role::head;
  Part::Role element_ = Part::Role::head;
  bool in_braces_ = false;
  bool in_condition_ = false;
};

}  // namespace

StatementReader::StatementReader(const Source& source, Diagnostics& diagnostics)
    : scanner_(source, diagnostics),
      places_(source),
      diagnostics_(diagnostics),
      ahead_(scanner_.next()) {}

bool StatementReader::refuse(const Token& token, std::string cause, std::string hint) {
  diagnostics_.error(places_.of(token), std::move(cause), std::move(hint));
  return false;
}

bool StatementReader::next(Statement& statement) {
  while (ahead_.kind != Word::end && !diagnostics_.full()) {
    if (ahead_.is("#script")) {
      // What follows is another language.
      return refuse(ahead_, "#script is refused: a brain's rules never run code",
                    "compute the values in a sensor");
    }
    if (read(statement)) return true;
    if (statement.items.back().is(".") || statement.items.back().is("?")) continue;
    while (ahead_.kind != Word::end && !std::exchange(ahead_, scanner_.next()).is(".")) continue;
  }
  return false;
}

bool StatementReader::read(Statement& statement) {
  statement.items.clear();
  statement.parts.clear();
  open_.clear();
  bool may_be_query = true;
  do {
    if (ahead_.kind == Word::end && open_.empty()) {
      return refuse(statement.items.back(), "the file ends in the middle of a rule",
                    "add a full stop");
    }
    if (!take(statement)) return false;
    const Item& item = statement.items.back();
    if (!open_.empty()) continue;
    if (item.is("?") && may_be_query) {
      return refuse(item, "DLV's queries, such as 'p(X)?', are not supported", "use #show");
    }
    may_be_query &= item.kind != Word::directive && !item.is(":-") && !item.is(":~");
  } while (!statement.items.back().is("."));
  statement.stop = statement.items.size() - 1;
  if (!ahead_.is("[")) return true;
  do {
    if (!take(statement)) return false;
  } while (!open_.empty());
  return true;
}

bool StatementReader::take(Statement& statement) {
  const std::size_t at = statement.items.size();
  Item& item = statement.items.emplace_back(Item{std::exchange(ahead_, scanner_.next()), at});
  if (!open_.empty() && (item.is(".") || item.kind == Word::end)) {
    if (statement[at - 1].kind == Word::number && ahead_.kind == Word::number) {
      statement.items.pop_back();
      return refuse(statement[at - 1], "ASP has no fractions", "scale the number to an integer");
    }
    const Item& opener = statement[open_.back()];
    return refuse(opener, join("this ", quote(opener.text), " is not closed"), {});
  }
  const bool opens_bars = item.is("|") && !statement.follows_term(at);
  if (item.is("(") || item.is("[") || item.is("{") || opens_bars) {
    open_.push_back(at);
    return open_.size() <= max_nesting ||
           refuse(item, join("brackets nest deeper than the limit of ", max_nesting), {});
  }
  if (!open_.empty() && closes(item, statement[open_.back()])) {
    statement[open_.back()].partner = at;
    open_.pop_back();
    item.ends_term = !item.is("}");
  } else if (item.is(")") || item.is("]") || item.is("}")) {
    return refuse(item, join("this ", quote(item.text), " closes nothing"),
                  open_.empty() ? "" : join(quote(statement[open_.back()].text), " is still open"));
  } else {
    item.ends_term =
        is_operand(item) && !(item.is("v") && open_.empty() && statement.follows_term(at));
  }
  return true;
}

void find_parts(Statement& statement) { PartFinder(statement).find(); }

}  // namespace wits::asp
