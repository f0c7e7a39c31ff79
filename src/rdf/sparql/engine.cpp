#include "rdf/sparql/engine.hpp"

#include "rdf/sparql/run/evaluation.hpp"

namespace wits::rdf {

Engine::Engine(Memory* memory) : evaluation_(std::make_unique<Evaluation>(memory)) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

Outcome Engine::query(const Request& request, const Dataset& dataset, const RunOptions& options) {
  Evaluation& run = *evaluation_;
  const Program& program = request.program();
  if (!run.begin(program, dataset, options)) return run.outcome;
  if (program.form == Form::update) {
    run.fail("this is an update, not a query");
    return run.outcome;
  }
  run.begin(program.operations[0]);
  const Select& select = run.operation->select;
  auto& solutions = run.scratch.make<Table>(run.scratch, select.columns.size());
  solve(run, select, solutions);
  if (run.outcome != Outcome::done) return run.outcome;
  const Table& answer = program.form == Form::construct  ? constructed(run, solutions)
                        : program.form == Form::describe ? described(run, solutions)
                                                         : solutions;
  if (run.outcome == Outcome::done) run.answer = &answer;
  return run.outcome;
}

Outcome Engine::query(const Request& request, const Store& store, const RunOptions& options) {
  const std::array stores{&store};
  return query(request, Dataset{stores}, options);
}

Outcome Engine::update(const Request& request, Store& target, const Dataset& dataset,
                       const RunOptions& options) {
  Evaluation& run = *evaluation_;
  if (!run.begin(request.program(), dataset, options)) return run.outcome;
  if (request.form() == Form::update) {
    apply_update(run, target);
  } else {
    run.fail("this is a query, not an update");
  }
  return run.outcome;
}

Outcome Engine::update(const Request& request, Store& target, const RunOptions& options) {
  const std::array<const Store*, 1> stores{&target};
  return update(request, target, Dataset{stores}, options);
}

const Diagnostic& Engine::error() const { return evaluation_->error; }
std::uint64_t Engine::work() const { return evaluation_->spent(); }
std::size_t Engine::removed() const { return evaluation_->removed; }
std::size_t Engine::added() const { return evaluation_->added; }

std::size_t Engine::size() const {
  return evaluation_->answer == nullptr ? 0 : evaluation_->answer->size();
}

TermId Engine::id(std::size_t row, std::size_t column) const {
  const Table* const answer = evaluation_->answer;
  return row < size() && column < answer->width() ? (*answer)[row][column] : no_term;
}

Term Engine::term(std::size_t row, std::size_t column) {
  const TermId cell = id(row, column);
  if (lies_in_id(cell)) return term_in(cell, *evaluation_->scratch.take<TermRoom>(1));
  TermRoom unused;
  return evaluation_->term(cell, unused);
}

Term Engine::witness(std::uint32_t variable) {
  if (!truth() || evaluation_->program->form != Form::ask) return {};
  const std::vector<Variable>& columns = evaluation_->operation->select.columns;
  return term(0, static_cast<std::size_t>(std::ranges::find(columns, variable) - columns.begin()));
}

bool Engine::insert_triples(Store& store, const Term& graph) {
  const TermId name = graph && truth() ? evaluation_->remember(graph) : default_graph;
  for (std::size_t row = 0; row < size(); ++row) {
    const QuadIds quad{id(row, 0), id(row, 1), id(row, 2), name};
    if (insert_known(*evaluation_, store, quad) == Store::Insertion::refused) return false;
  }
  return true;
}

Solutions Engine::solutions() {
  Solutions copy;
  if (evaluation_->answer == nullptr) return copy;
  copy.columns = evaluation_->program->columns;
  copy.rows.resize(size());
  TermRoom room;
  for (std::size_t row = 0; row < size(); ++row) {
    for (std::size_t column = 0; column < copy.columns.size(); ++column) {
      copy.rows[row].emplace_back(evaluation_->term(id(row, column), room));
    }
  }
  return copy;
}

}  // namespace wits::rdf
