// Triples from solutions: the templates of CONSTRUCT and of updates, and DESCRIBE.

#include "rdf/sparql/run/matches.hpp"

namespace wits::rdf {

bool instantiate(Evaluation& run, const std::vector<QuadPattern>& patterns, const Table& solutions,
                 Visitor<const QuadIds&> visit) {
  const std::vector<Variable>& columns = run.operation->select.columns;
  bool goes_on = true;
  for (std::size_t row = 0; row < solutions.size() && goes_on && !patterns.empty(); ++row) {
    for (std::size_t at = 0; at < columns.size(); ++at) run.row[columns[at]] = solutions[row][at];
    const std::uint64_t blanks = run.draw();
    const auto fill = [&](Operand place) {
      return is_new_blank(place) ? made_blank_id(random_bits(blanks, place)) : run.resolve(place);
    };
    goes_on =
        run.spend(patterns.size()) && std::ranges::all_of(patterns, [&](const QuadPattern& places) {
          const QuadIds quad{fill(places[0]), fill(places[1]), fill(places[2]),
                             places[3] == no_term ? run.operation->target : fill(places[3])};
          return !is_statement(quad) || visit(quad);
        });
  }
  for (const Variable column : columns) run.row[column] = run.given[column];
  return goes_on;
}

const Table& constructed(Evaluation& run, const Table& solutions) {
  auto& triples = run.scratch.make<RowSet>(run.scratch, 3);
  instantiate(run, run.operation->insertions, solutions,
              [&](const QuadIds& quad) { return !triples.insert(quad.data()) || run.fits(); });
  return triples.rows();
}

/// What the default graph says of each resource, and of the blank nodes that this leads to.
const Table& described(Evaluation& run, const Table& solutions) {
  RowSet subjects(run.scratch, 1);
  for (const TermId& id : run.operation->described) subjects.insert(&id);
  for (const TermId& id : std::span(solutions[0], solutions.size() * solutions.width())) {
    if (id != no_term) subjects.insert(&id);
  }
  auto& triples = run.scratch.make<Table>(run.scratch, 3);
  const auto add = [&](const QuadIds& quad) {
    triples.add(quad.data());
    if (is_blank(quad[2])) subjects.insert(&quad[2]);
    return run.fits();
  };
  for (std::size_t at = 0; at < subjects.size(); ++at) {
    if (!for_each_triple(run, {*subjects.rows()[at]}, add)) break;
  }
  return triples;
}

}  // namespace wits::rdf
