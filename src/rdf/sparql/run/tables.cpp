// Joining with rows that are made once: those of VALUES, a subquery or SERVICE.

#include "core/text.hpp"
#include "rdf/sparql/run/evaluation.hpp"

namespace wits::rdf {
namespace {

using KeptRows = Evaluation::Caches::Rows;

/// A subquery sees only the caller's bindings.
void select_alone(Evaluation& run, const Select& select, Table& table) {
  const std::size_t width = run.program->variables.size();
  Vector<TermId> fresh(run.given, run.given + width, &run.scratch);
  TermId* const row = std::exchange(run.row, fresh.data());
  const TermId* const fixed = std::exchange(run.fixed, run.given);
  if (run.spend(width / 8)) solve(run, select, table);
  run.row = row;
  run.fixed = fixed;
}

Result<Solutions> ask_service(Evaluation& run, const Step& step) {
  TermRoom room;
  const Term endpoint = run.term(run.resolve(step.operand), room);
  const Remote* const remote = run.options.remote;
  Diagnostics refusal;
  if (endpoint.kind != TermKind::iri) {
    refusal.error({}, "its variable is not an IRI", "bind it before SERVICE");
  } else if (remote == nullptr || !remote->select) {
    refusal.error({}, join("calls to ", quote(endpoint.text), " are not allowed"),
                  "only a host that lists the endpoint can reach it");
  }
  if (!refusal.ok()) return refusal;
  return remote->select(endpoint.text, step.query);
}

void call_service(Evaluation& run, const Step& step, Table& table) {
  if (!run.spend(work_of_a_call)) return;
  const Result<Solutions> reply = ask_service(run, step);
  if (!reply && step.is_silent) {
    std::fill_n(table.add(), table.width(), no_term);
  } else if (!reply) {
    const Diagnostic why = reply.diagnostics().empty() ? Diagnostic() : reply.diagnostics()[0];
    run.fail("SERVICE failed: " + why.message, why.hint);
  }
  if (!reply) return;
  std::vector<std::size_t> sources;
  for (const Variable column : step.columns) {
    const auto found = std::ranges::find(reply->columns, run.program->variables[column]);
    sources.push_back(found == reply->columns.end() ? SIZE_MAX : found - reply->columns.begin());
  }
  const std::uint64_t blank_seed = run.draw();
  for (const std::vector<OwnedTerm>& row : reply->rows) {
    TermId* cell = table.add();
    for (const std::size_t source : sources) {
      const Term term = source < row.size() ? row[source].view() : Term{};
      *cell++ = term.kind == TermKind::blank ? made_blank_id(scramble(id_of(term) + blank_seed))
                                             : run.remember(term);
    }
    if (!run.fits()) return;
  }
}

KeptRows& rows_of(Evaluation& run, const Step& step, std::size_t width) {
  Evaluation::Caches& caches = caches_of(run);
  const std::array<TermId, 2> key{reinterpret_cast<std::uintptr_t>(&step),
                                  step.select ? run.graph : run.resolve(step.operand)};
  if (const std::size_t at = caches.keys.find(key.data()); at != RowSet::absent) {
    return *caches.rows[at];
  }
  auto& rows = run.scratch.make<KeptRows>(
      KeptRows{step.cells.data(), step.rows, run.scratch.take<const KeptRows::Entry*>(width)});
  std::fill_n(rows.indexes, width, nullptr);
  if (step.kind != Step::Kind::values) {
    auto& table = run.scratch.make<Table>(run.scratch, width);
    step.select ? select_alone(run, *step.select, table) : call_service(run, step, table);
    rows.cells = table[0];
    rows.size = table.size();
  }
  caches.keys.add(key.data());
  caches.rows.push_back(&rows);
  return rows;
}

/// The rows whose cell in `column` is `id`.
std::span<const KeptRows::Entry> rows_with(Evaluation& run, KeptRows& rows, std::size_t width,
                                           std::size_t column, TermId id) {
  if (rows.indexes[column] == nullptr) {
    auto* const entries = run.scratch.take<KeptRows::Entry>(rows.size);
    if (!run.spend(rows.size * std::bit_width(rows.size) / 4) || !run.fits()) return {};
    for (std::size_t row = 0; row < rows.size; ++row) {
      new (entries + row) KeptRows::Entry(rows.cells[row * width + column], row);
    }
    std::sort(entries, entries + rows.size);
    rows.indexes[column] = entries;
  }
  const KeptRows::Entry* const begin = rows.indexes[column];
  return {std::lower_bound(begin, begin + rows.size, KeptRows::Entry(id, 0)),
          std::lower_bound(begin, begin + rows.size, KeptRows::Entry(id, SIZE_MAX))};
}

}  // namespace

bool match_rows(Evaluation& run, const Step& step, Next next) {
  const std::vector<Variable>& columns = step.select ? step.select->columns : step.columns;
  const std::size_t width = columns.size();
  KeptRows& rows = rows_of(run, step, width);
  if (!run.fits()) return false;
  Vector<TermId> before(&run.scratch);
  for (const Variable column : columns) before.push_back(run.row[column]);

  const auto join_row = [&](std::size_t row) {
    bool agrees = true;
    for (std::size_t column = 0; column < width; ++column) {
      const TermId id = rows.cells[row * width + column];
      TermId& cell = run.row[columns[column]];
      if (cell == no_term) cell = id;
      agrees &= id == no_term || id == cell;
    }
    ++run.solution;
    const bool goes_on = run.spend(1 + width / 4) && (!agrees || next());
    for (std::size_t column = 0; column < width; ++column)
      run.row[columns[column]] = before[column];
    return goes_on;
  };

  using Entries = std::span<const KeptRows::Entry>;
  std::optional<std::array<Entries, 2>> best;
  for (std::size_t column = 0; column < width && rows.size > 8; ++column) {
    if (before[column] == no_term) continue;
    const Entries equal = rows_with(run, rows, width, column, before[column]);
    const Entries unbound = rows_with(run, rows, width, column, no_term);
    if (!best || equal.size() + unbound.size() < (*best)[0].size() + (*best)[1].size()) {
      best = {equal, unbound};
    }
  }
  if (best) {
    const auto join_entry = [&](const KeptRows::Entry& entry) { return join_row(entry.second); };
    return std::ranges::all_of((*best)[0], join_entry) &&
           std::ranges::all_of((*best)[1], join_entry) && run.work_left >= 0;
  }
  for (std::size_t row = 0; row < rows.size; ++row) {
    if (!join_row(row)) return false;
  }
  return true;
}

}  // namespace wits::rdf
