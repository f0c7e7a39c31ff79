#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rdf/store/store.hpp"
#include "rdf/store/term.hpp"
#include "wits/diagnostics.hpp"

namespace wits::rdf {

struct Program;

enum class Form : std::uint8_t { ask, select, construct, describe, update };

/// What a request reads: the union of some stores.
struct Dataset {
  static constexpr std::size_t max_stores = 8;

  std::span<const Store* const> stores;
  /// Whether the default graph is the union of all graphs, unless the request has FROM or USING.
  /// Deleting from the default graph then deletes from every graph.
  bool union_default_graph = false;
};

/// One place of a triple pattern: a variable (as a blank node is too), or else a term.
struct PatternTerm {
  std::optional<std::uint32_t> variable;
  OwnedTerm term;
};
using TriplePattern = std::array<PatternTerm, 3>;

/// A compiled query or update. It never changes and knows no store, so all threads may share it.
/// Copies are cheap.
class Request {
 public:
  explicit Request(std::shared_ptr<const Program> program) : program_(std::move(program)) {}

  [[nodiscard]] Form form() const;
  /// Where its text starts.
  [[nodiscard]] const Location& where() const;
  /// The name, without `?`, of every variable, by its number. Those that stand for blank nodes and
  /// intermediate values have empty names.
  [[nodiscard]] std::span<const std::string> variables() const;
  /// The number by which `?name` or `$name` can be bound, if the request mentions it.
  [[nodiscard]] std::optional<std::uint32_t> variable(std::string_view name) const;
  /// The names of a SELECT's columns.
  [[nodiscard]] std::span<const std::string> columns() const;

  /// The IRIs that it matches as predicates, each once.
  [[nodiscard]] std::span<const std::string> predicates() const;
  /// Whether it may read other predicates too, as `?s ?p ?o` does.
  [[nodiscard]] bool reads_any_predicate() const;
  /// The IRIs that an update or CONSTRUCT has as predicates in its templates, each once.
  [[nodiscard]] std::span<const std::string> written_predicates() const;
  /// Whether the answer depends on the data and bindings alone: it has no NOW, RAND, UUID, STRUUID,
  /// BNODE, SERVICE or LOAD.
  [[nodiscard]] bool is_repeatable() const;
  /// Whether it has SERVICE or LOAD.
  [[nodiscard]] bool calls_out() const;
  /// A digest of the quads that it can read. While this and the bindings stay the same, so does a
  /// repeatable ASK's answer. It depends on contents alone, so it may be kept in saved state.
  [[nodiscard]] std::uint64_t stamp(const Dataset& dataset) const;

  /// A warning for each variable that is used but gets no value, neither in the text nor as one of
  /// `given`. That is allowed, but it is most often a slip of the pen.
  [[nodiscard]] Diagnostics unbound_variables(std::span<const std::uint32_t> given = {}) const;

  /// The triple patterns inside its NOT EXISTS filters.
  [[nodiscard]] std::vector<TriplePattern> absent_patterns() const;

  [[nodiscard]] const Program& program() const { return *program_; }

 private:
  std::shared_ptr<const Program> program_;
};

struct CompileOptions {
  Location start;                    ///< The file, and where in it the text starts (default 1:1).
  std::uint32_t indent = 0;          ///< Columns that the file has before each later line.
  std::string_view base;             ///< Without one, relative IRIs stay as they are.
  std::span<const Prefix> prefixes;  ///< Known without being declared.
};

Result<Request> compile_query(std::string_view text, const CompileOptions& options = {});
Result<Request> compile_update(std::string_view text, const CompileOptions& options = {});
/// Whichever of the two the text is.
Result<Request> compile_request(std::string_view text, const CompileOptions& options = {});

}  // namespace wits::rdf
