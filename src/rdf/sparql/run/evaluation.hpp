#pragma once

// The state of one run.
//
// Evaluation goes depth first. There is one row of bindings: each part of a request extends it,
// calls what comes next, and then takes its bindings back.

#include <optional>

#include "core/random.hpp"
#include "rdf/sparql/engine.hpp"
#include "rdf/sparql/program.hpp"
#include "rdf/sparql/regex.hpp"
#include "rdf/sparql/run/table.hpp"

namespace wits::rdf {

/// Refers to a function, which gives false to stop the search.
template <class... Arguments>
class Visitor {
 public:
  template <class Function>
  Visitor(const Function& function)
      : function_(&function), call_([](const void* erased, Arguments... arguments) {
          return (*static_cast<const Function*>(erased))(arguments...);
        }) {}
  bool operator()(Arguments... arguments) const { return call_(function_, arguments...); }

 private:
  const void* function_;
  bool (*call_)(const void*, Arguments...);
};
/// What to do with each solution.
using Next = Visitor<>;

/// What SERVICE and LOAD spend, so that a request cannot call out without end.
inline constexpr std::uint64_t work_of_a_call = 10'000;

/// The graphs in which a pattern is matched.
enum class Reach : std::uint8_t {
  exact,     ///< The one that it names.
  named,     ///< Each named graph.
  combined,  ///< Those that make up the default graph; a triple counts once.
};

/// A pattern, and where each store has its matches.
struct Probe {
  QuadIds pattern;
  Reach reach;
  std::size_t count;  ///< At most this many.
  std::array<Store::Scan, Dataset::max_stores> scans;

  /// Whether the whole triple is known.
  [[nodiscard]] bool is_test() const {
    return pattern[0] != no_term && pattern[1] != no_term && pattern[2] != no_term;
  }
};

class Evaluation {
 public:
  explicit Evaluation(Memory* memory) : host_memory(memory), scratch(memory), temporaries(memory) {}

  /// False if the dataset or the bindings are unusable.
  bool begin(const Program& request, const Dataset& data, const RunOptions& run_options);
  void begin(const Operation& next_operation);

  /// False if the run must end.
  [[nodiscard]] bool spend(std::uint64_t units = 1) {
    work_left -= static_cast<std::int64_t>(units);
    return work_left >= 0 || run_out_of_work();
  }
  /// Call after something was kept. False if the run must end.
  [[nodiscard]] bool fits() {
    return (scratch.used() + temporary_bytes <= options.budget.bytes || run_out_of_memory()) &&
           spend();
  }
  [[nodiscard]] std::uint64_t spent() const;
  /// Ends the run, and gives false.
  bool fail(std::string cause, std::string hint = {}, Outcome why = Outcome::failed);

  [[nodiscard]] TermId resolve(Operand operand) const {
    return is_variable(operand) ? row[variable_in(operand)] : operand;
  }
  /// The term of an id from the request, its bindings, the stores or `remember`. Its text is in
  /// `room` only if it lies in the id.
  [[nodiscard]] Term term(TermId id, TermRoom& room) const;
  /// Keeps a copy of the term until the next run.
  void remember(TermId id, const Term& written);
  TermId remember(const Term& written);
  std::uint64_t draw() { return random_bits(random, draws++); }

  Memory* host_memory;
  Scratch scratch;
  Arena temporaries;  ///< For the text of values within one expression.
  std::size_t temporary_bytes = 0;

  const Program* program = nullptr;
  const Operation* operation = nullptr;
  RunOptions options;
  std::array<const Store*, Dataset::max_stores> stores{};
  std::size_t store_count = 0;
  bool is_union = false;

  TermId* row = nullptr;
  const TermId* given = nullptr;  ///< The caller's bindings.
  const TermId* fixed = nullptr;  ///< Those, or within EXISTS the row around it. They act as terms.
  TermId graph = default_graph;   ///< The one that GRAPH has put in force.
  /// What the default graph is: one graph, or with `no_term` several combined.
  TermId graph_by_default = default_graph;
  Probe* probes = nullptr;          ///< For each triple pattern, its latest.
  const Triple** agenda = nullptr;  ///< Room for each step's order of patterns.
  struct Caches;
  Caches* caches = nullptr;  ///< Made when first needed.

  std::int64_t work_left = 0;
  std::uint64_t random = 0;
  std::uint64_t draws = 0;
  std::uint64_t solution = 0;  ///< Differs between solutions, for BNODE.
  Outcome outcome = Outcome::done;
  Diagnostic error;

  const Table* answer = nullptr;
  std::size_t removed = 0;
  std::size_t added = 0;

  /// The last pattern that was compiled while running.
  struct LastRegex {
    std::array<TermId, 2> source{};
    bool is_paid = false;  ///< By this run, so that the work does not depend on earlier ones.
    std::unique_ptr<Regex> compiled;
  } last_regex;

 private:
  struct Remembered {
    TermId id;
    const Term* term;
    explicit operator bool() const { return term != nullptr; }
  };

  bool run_out_of_work();
  bool run_out_of_memory();
  [[nodiscard]] const Term* remembered(TermId id) const;

  Slots<Remembered>* remembered_ = nullptr;
  std::uint64_t spent_at_failure_ = 0;
};

/// What is worked out once for an operation.
struct Evaluation::Caches {
  /// The rows of a VALUES, subquery or SERVICE.
  struct Rows {
    using Entry = std::pair<TermId, std::size_t>;

    const TermId* cells = nullptr;
    std::size_t size = 0;
    const Entry** indexes = nullptr;  ///< For each column, if made: its cells, sorted.
  };

  explicit Caches(Scratch& scratch) : keys(scratch, 2), rows(&scratch), graphs(&scratch) {}

  RowSet keys;  ///< A step, and its graph or endpoint.
  Vector<Rows*> rows;
  bool has_graphs = false;
  Vector<TermId> graphs;  ///< The named ones, sorted.
};

inline Evaluation::Caches& caches_of(Evaluation& run) {
  if (run.caches == nullptr) run.caches = &run.scratch.make<Evaluation::Caches>(run.scratch);
  return *run.caches;
}

// groups.cpp
bool solve(Evaluation& run, const Group& group, Next next);
/// Where a group stands: the step that comes next, and which of its first 64 filters are untested.
struct Progress {
  const Group& group;
  std::size_t step;
  const Next& next;
};
bool go_on(Evaluation& run, const Progress& progress, std::uint64_t untested);
/// Tests the filters that have become ready, and strikes them out.
bool passes_filters(Evaluation& run, const Group& group, std::uint64_t& untested);
/// Goes on if the variable is `id` or can be bound to it.
inline bool with_binding(Evaluation& run, Variable variable, TermId id, Next next) {
  TermId& cell = run.row[variable];
  if (cell != no_term || id == no_term) return (cell != id && id != no_term) || next();
  cell = id;
  const bool goes_on = next();
  cell = no_term;
  return goes_on;
}

// join.cpp
bool match_all(Evaluation& run, const Step& step, const Progress& after, std::uint64_t untested);

// paths.cpp
bool match_path(Evaluation& run, const Triple& triple, Next next);

// tables.cpp
/// Joins with the rows of a VALUES, subquery or SERVICE.
bool match_rows(Evaluation& run, const Step& step, Next next);

// select.cpp
void solve(Evaluation& run, const Select& select, Table& answer);

// aggregates.cpp
bool solve_grouped(Evaluation& run, const Select& select, Next next);

// templates.cpp
/// Visits the well-formed quads that the patterns make of each solution.
bool instantiate(Evaluation& run, const std::vector<QuadPattern>& patterns, const Table& solutions,
                 Visitor<const QuadIds&> visit);
const Table& constructed(Evaluation& run, const Table& solutions);
const Table& described(Evaluation& run, const Table& solutions);

// update.cpp
void apply_update(Evaluation& run, Store& target);
/// Inserts a quad whose terms the run knows.
Store::Insertion insert_known(const Evaluation& run, Store& store, const QuadIds& ids);

}  // namespace wits::rdf
