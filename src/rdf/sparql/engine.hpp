#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "rdf/sparql/request.hpp"
#include "rdf/store/reader.hpp"
#include "rdf/store/store.hpp"

namespace wits::rdf {

/// Fixes a variable, wherever the request has it, to a term. It must last as long as the answer.
struct Binding {
  std::uint32_t variable;  ///< From `Request::variable`.
  Term value;              ///< `Term{}` leaves it free.
  TermId id = no_term;     ///< That of `value`, if the caller has it.
};

/// What a request may spend. Both are counted, not timed, so they end the same runs everywhere.
struct Budget {
  /// A unit is about one quad looked at, one row kept or compared, or 16 bytes of text handled.
  std::uint64_t work = 10'000'000;
  /// For rows, groups, paths and computed terms.
  std::size_t bytes = std::size_t{64} << 20;
};

/// Rows that own their terms.
struct Solutions {
  std::vector<std::string> columns;
  std::vector<std::vector<OwnedTerm>> rows;  ///< An unbound cell is an empty term.
};

/// How requests reach other hosts. What is left empty is refused.
struct Remote {
  /// For SERVICE: the answer of `endpoint` to a SELECT.
  std::function<Result<Solutions>(std::string_view endpoint, std::string_view query)> select;
  /// For LOAD: reads the document at `address` into an empty store.
  std::function<Diagnostics(std::string_view address, Store& into)> load;
};

struct RunOptions {
  std::span<const Binding> bindings;
  Budget budget;
  /// NOW, in milliseconds since 1970 began in UTC.
  std::int64_t now_ms = 0;
  /// The stream for RAND, UUID, STRUUID and new blank nodes. Give each run another.
  std::uint64_t random = 0;
  const Remote* remote = nullptr;
  Trail* trail = nullptr;  ///< It must last as long as the answer.
};

enum class Outcome : std::uint8_t { done, over_budget, failed };

class Evaluation;

/// Runs requests, one at a time, and holds the last answer. Give each thread its own. It keeps its
/// room, so a request that it has run before allocates nothing.
class Engine {
 public:
  explicit Engine(Memory* memory = std::pmr::new_delete_resource());
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  /// The answer lasts until the next run, and while the request and the stores stay as they are.
  [[nodiscard]] Outcome query(const Request& request, const Dataset& dataset,
                              const RunOptions& options = {});
  [[nodiscard]] Outcome query(const Request& request, const Store& store,
                              const RunOptions& options = {});
  /// Matches in `dataset`, which should include `target`, and changes only `target`. Unless the
  /// outcome is `done`, it changes nothing.
  [[nodiscard]] Outcome update(const Request& request, Store& target, const Dataset& dataset,
                               const RunOptions& options = {});
  [[nodiscard]] Outcome update(const Request& request, Store& target,
                               const RunOptions& options = {});

  /// Why the last run was not `done`.
  [[nodiscard]] const Diagnostic& error() const;
  /// The units of work that it spent.
  [[nodiscard]] std::uint64_t work() const;

  /// An ASK's answer; for another query, whether it has any row or triple.
  [[nodiscard]] bool truth() const { return size() != 0; }
  /// How many rows a SELECT gave, or triples a CONSTRUCT or DESCRIBE.
  [[nodiscard]] std::size_t size() const;
  /// A cell of a SELECT, empty if unbound. For a triple the columns are 0, 1 and 2.
  [[nodiscard]] Term term(std::size_t row, std::size_t column);
  [[nodiscard]] TermId id(std::size_t row, std::size_t column) const;
  [[nodiscard]] Quad triple(std::size_t row) { return {term(row, 0), term(row, 1), term(row, 2)}; }
  /// What a variable was in the solution that made an ASK true; empty if unbound.
  [[nodiscard]] Term witness(std::uint32_t variable);
  /// Adds the triples to a graph of `store`, which may be one that the query read. False if full.
  bool insert_triples(Store& store, const Term& graph = {});
  /// A copy of a SELECT's answer.
  [[nodiscard]] Solutions solutions();

  /// How many quads the last update took out and put in.
  [[nodiscard]] std::size_t removed() const;
  [[nodiscard]] std::size_t added() const;

 private:
  std::unique_ptr<Evaluation> evaluation_;
};

}  // namespace wits::rdf
