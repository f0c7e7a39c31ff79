#pragma once

// What a request is compiled to.

#include <memory>
#include <string>
#include <vector>

#include "rdf/sparql/request.hpp"
#include "rdf/sparql/variables.hpp"
#include "rdf/store/dictionary.hpp"

namespace wits::rdf {

class Regex;
struct Group;
struct Select;

// clang-format off
enum class Op : std::uint8_t {
  operand,
  // These give a truth value.
  any, all, negation, equal, unequal, less, at_most, greater, at_least, in, exists, bound,
  same_term, is_iri, is_blank, is_literal, is_numeric, lang_matches, regex, contains, starts, ends,
  // These give a number.
  arithmetic, minus, plus, abs, ceil, floor, round, rand, length,
  year, month, day, hours, minutes, seconds,
  // These give any term.
  choose, coalesce, str, lang, datatype, iri, blank, with_datatype, with_language, uuid, uuid_text,
  substring, upper, lower, before, after, encode, concat, replace,
  md5, sha1, sha256, sha384, sha512, now, timezone, zone_text, cast, unknown,
};
// clang-format on
constexpr bool gives_truth(Op op) { return op >= Op::any && op <= Op::ends; }
constexpr bool gives_number(Op op) { return op >= Op::arithmetic && op <= Op::seconds; }

struct Expression {
  Op op = Op::operand;
  char joiner = 0;            ///< The operator before it, as an argument of `arithmetic`.
  Operand operand = no_term;  ///< Also the datatype of a cast.
  std::vector<Expression> arguments;
  std::shared_ptr<const Group> pattern;  ///< Of EXISTS.
  std::shared_ptr<const Regex> regex;    ///< If the pattern and flags are constant.
};

/// A property path. Inversion has been pushed down to its links.
struct Path {
  enum class Kind : std::uint8_t { link, other_link, sequence, choice, maybe, some, any };

  Kind kind = Kind::link;
  bool is_inverse = false;
  TermId predicate = no_term;
  std::vector<Path> parts;  ///< For `other_link`, the links that it excludes.

  /// Whether it leads from every node to itself.
  [[nodiscard]] bool may_be_empty() const;
};

/// Subject, predicate, object and graph. As the graph, `no_term` is the one in force.
using QuadPattern = std::array<Operand, 4>;

struct Triple {
  QuadPattern places{};
  std::uint32_t number = 0;          ///< Unique within its query or operation.
  std::shared_ptr<const Path> path;  ///< Stands in for the predicate.
};

struct Filter {
  Expression condition;
  VariableSet mentions;
  /// It can be tested once these are bound, unless it must wait for the group's end.
  std::vector<Variable> needs;
  bool is_last = false;
};

/// One element of a group.
struct Step {
  enum class Kind : std::uint8_t {
    match,
    choice,
    optional,
    minus,
    graph,
    bind,
    values,
    select,
    service
  };

  Kind kind = Kind::match;
  bool is_silent = false;
  Operand operand = no_term;  ///< The graph, the endpoint, or the variable to bind.
  std::vector<Triple> triples;
  std::vector<Group> groups;            ///< The branches of a choice; else the one body, if any.
  std::vector<Expression> expressions;  ///< What to bind; an OPTIONAL's conditions on both sides.
  std::vector<Variable> columns;        ///< Of VALUES and SERVICE.
  std::vector<TermId> cells;            ///< Of VALUES, row by row.
  std::size_t rows = 0;
  std::shared_ptr<const Select> select;
  std::string query;  ///< What SERVICE sends.
};

/// `{ ... }`. It runs with what is bound already, which narrows its matches; but SPARQL says that
/// it is evaluated alone and then joined. The two differ only for the variables in `hidden`.
struct Group {
  std::vector<Step> steps;
  std::vector<Filter> filters;
  /// Bindings that a filter demands, as in `FILTER (?x = :a)`, made at the start.
  std::vector<std::pair<Variable, TermId>> seeds;
  std::vector<Variable> hidden;
  VariableSet certain;   ///< Bound in every solution.
  VariableSet possible;  ///< In scope.
  VariableSet mentions;
};

struct Assignment {
  Expression expression;
  Variable variable = 0;
};

struct Aggregate {
  enum class Kind : std::uint8_t { count_rows, count, sum, average, least, most, sample, concat };

  Kind kind = Kind::count;
  bool is_distinct = false;
  Expression argument;
  std::string separator = " ";
  Variable result = 0;
};

struct Ordering {
  Expression key;
  bool is_descending = false;
};

/// A pattern with its modifiers, which gives a table. Every form of request has one.
struct Select {
  Group where;
  bool is_grouped = false;
  std::vector<Assignment> keys;
  std::vector<Aggregate> aggregates;
  std::vector<Variable> visible;  ///< What `COUNT(DISTINCT *)` compares.
  std::vector<Expression> having;
  std::vector<Step> values;  ///< A closing VALUES, if it must wait for the groups.
  std::vector<Assignment> assignments;
  std::vector<Ordering> order;
  std::vector<Variable> columns;
  bool is_distinct = false;
  std::uint64_t offset = 0;
  std::uint64_t limit = UINT64_MAX;
};

/// The query, or one operation of an update.
struct Operation {
  enum class Kind : std::uint8_t { match, load, clear, create, add, copy, move };
  /// Beside a name and `default_graph`, what `target` may be.
  static constexpr TermId all_graphs = no_term;
  static constexpr TermId named_graphs = 4;

  Kind kind = Kind::match;
  bool is_silent = false;
  Location where;
  TermId source = no_term;
  TermId target = default_graph;  ///< Also the graph of WITH.
  bool has_dataset = false;
  std::vector<TermId> from;  ///< Sorted, as is the next.
  std::vector<TermId> from_named;
  Select select;
  std::uint32_t triple_count = 0;
  std::vector<QuadPattern> deletions;
  std::vector<QuadPattern> insertions;  ///< Also what CONSTRUCT makes.
  std::vector<Operand> described;
};

/// The first use of a variable that nothing in its query or operation binds.
struct LooseVariable {
  Variable variable;
  Location where;
};

struct Program {
  Form form = Form::ask;
  Location where;
  std::string base;
  std::vector<Operation> operations;
  Dictionary constants{std::pmr::new_delete_resource()};
  std::vector<std::string> variables;
  std::vector<std::string> columns;
  std::vector<std::string> predicates;
  std::vector<TermId> predicate_ids;
  std::vector<std::string> written_predicates;
  std::vector<QuadPattern> absent;
  std::vector<LooseVariable> loose;
  bool reads_any_predicate = false;
  bool is_repeatable = true;
  bool calls_out = false;

  /// The term of an id that the text has; else `Term{}`.
  [[nodiscard]] Term constant(TermId id, TermRoom& room) const;
};

}  // namespace wits::rdf
