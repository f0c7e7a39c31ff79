// Each operation first lists its changes, which is where it can fail, and then makes them.

#include "core/text.hpp"
#include "rdf/sparql/run/evaluation.hpp"

namespace wits::rdf {
namespace {

QuadIds quad_in(const TermId* row) { return {row[0], row[1], row[2], row[3]}; }
QuadIds whole_graph(TermId graph) { return {no_term, no_term, no_term, graph}; }

/// The changes of one operation.
class Changes {
 public:
  Changes(Evaluation& run, Store& target)
      : deletions(run.scratch, 4), insertions(run.scratch, 4), run_(run), target_(target) {
    const Operation& operation = *run.operation;
    switch (operation.kind) {
      case Operation::Kind::match: list_matches(operation); break;
      case Operation::Kind::load: list_loaded(operation); break;
      case Operation::Kind::clear: delete_graphs(operation.target); break;
      case Operation::Kind::create:
        if (!operation.is_silent && target.contains(whole_graph(operation.target))) {
          run.fail("the graph exists already", "write CREATE SILENT");
        }
        break;
      default: list_transfer(operation);
    }
  }

  Table deletions;
  RowSet insertions;

 private:
  template <class Visit>
  bool for_each_in(const Store& store, const QuadIds& pattern, const Visit& visit) {
    for (Store::Scan at = store.scan(pattern); at.left != 0; store.advance(at)) {
      const QuadIds quad = store.ids_at(at);
      if (Store::matches(quad, pattern)) visit(quad);
      if (!run_.fits()) return false;
    }
    return true;
  }

  /// Looking for a quad in the store is work too.
  bool spend_on(const QuadIds& quad) {
    constexpr std::size_t large = 4096;
    return run_.spend(target_.size() < large ? 4 : 4 + target_.scan(quad).left) && run_.fits();
  }

  bool insert(const QuadIds& quad) { return !insertions.insert(quad.data()) || spend_on(quad); }

  bool erase(const QuadIds& quad) {
    if (run_.is_union && quad[3] == default_graph) {
      return for_each_in(target_, {quad[0], quad[1], quad[2]},
                         [this](const QuadIds& found) { deletions.add(found.data()); });
    }
    deletions.add(quad.data());
    return spend_on(quad);
  }

  void list_matches(const Operation& operation) {
    Table solutions(run_.scratch, operation.select.columns.size());
    solve(run_, operation.select, solutions);
    if (run_.outcome == Outcome::done &&
        instantiate(run_, operation.deletions, solutions,
                    [this](const QuadIds& quad) { return erase(quad); })) {
      instantiate(run_, operation.insertions, solutions,
                  [this](const QuadIds& quad) { return insert(quad); });
    }
  }

  void delete_graphs(TermId which) {
    const bool is_named = which == Operation::named_graphs;
    for_each_in(target_, whole_graph(is_named ? no_term : which), [&](const QuadIds& quad) {
      if (!is_named || quad[3] != default_graph) deletions.add(quad.data());
    });
  }

  void list_transfer(const Operation& operation) {
    if (operation.source == operation.target) return;
    for (std::size_t at = 0; at < run_.store_count; ++at) {
      for_each_in(*run_.stores[at], whole_graph(operation.source), [&](const QuadIds& quad) {
        insert({quad[0], quad[1], quad[2], operation.target});
      });
    }
    if (operation.kind != Operation::Kind::add) delete_graphs(operation.target);
    if (operation.kind == Operation::Kind::move) delete_graphs(operation.source);
  }

  void list_loaded(const Operation& operation) {
    TermRoom room;
    const std::string_view address = run_.term(operation.source, room).text;
    const Remote* const remote = run_.options.remote;
    Store loaded(run_.host_memory);
    Diagnostics problems;
    if (remote == nullptr || !remote->load) {
      problems.error({}, join("calls to ", quote(address), " are not allowed"),
                     "only a host that lists the address can reach it");
    } else if (run_.spend(work_of_a_call)) {
      problems = remote->load(address, loaded);
    }
    if (!problems.ok()) {
      if (!operation.is_silent) run_.fail("LOAD failed: " + problems[0].message, problems[0].hint);
      return;
    }
    const std::uint64_t blank_seed = run_.draw();
    for_each_in(loaded, {}, [&](QuadIds quad) {
      if (quad[3] == default_graph || operation.target != default_graph) quad[3] = operation.target;
      for (TermId& id : quad) {
        if (is_blank(id)) id = made_blank_id(scramble(id + blank_seed));
        if (const Term term = loaded.term(id, room)) run_.remember(id, term);
      }
      insert(quad);
    });
  }

  Evaluation& run_;
  Store& target_;
};

class Transaction {
 public:
  Transaction(Evaluation& run, Store& target) : run_(run), target_(target), log_(run.scratch, 5) {}

  /// Inserts first, while the store still has the text of terms that only move.
  bool apply(const Changes& changes, bool is_last) {
    for (std::size_t at = 0; at < changes.insertions.size(); ++at) {
      const QuadIds quad = quad_in(changes.insertions.rows()[at]);
      const Store::Insertion insertion = insert_known(run_, target_, quad);
      if (insertion == Store::Insertion::refused) {
        return run_.fail("the store is full, or a term is too long", {}, Outcome::over_budget);
      }
      if (insertion == Store::Insertion::present) continue;
      note(quad, true);
      ++run_.added;
    }
    for (std::size_t at = 0; at < changes.deletions.size(); ++at) {
      const QuadIds quad = quad_in(changes.deletions[at]);
      if (changes.insertions.find(quad.data()) != RowSet::absent) continue;
      if (!is_last && !keep_terms(quad)) return false;
      if (!target_.erase(quad)) continue;
      if (!is_last) note(quad, false);
      ++run_.removed;
    }
    return true;
  }

  void roll_back() {
    for (std::size_t at = log_.size(); at-- > 0;) {
      const QuadIds quad = quad_in(log_[at]);
      log_[at][4] != 0 ? void(target_.erase(quad)) : void(insert_known(run_, target_, quad));
    }
    run_.added = run_.removed = 0;
  }

 private:
  bool keep_terms(const QuadIds& quad) {
    TermRoom room;
    for (const TermId id : quad) {
      if (const Term term = target_.term(id, room)) run_.remember(id, term);
    }
    return run_.fits();
  }

  void note(const QuadIds& quad, bool was_added) {
    *std::ranges::copy(quad, log_.add()).out = was_added ? 1 : 0;
  }

  Evaluation& run_;
  Store& target_;
  Table log_;
};

}  // namespace

Store::Insertion insert_known(const Evaluation& run, Store& store, const QuadIds& ids) {
  // Most often the store has all the terms.
  const Store::Insertion insertion = store.insert(ids, {});
  if (insertion != Store::Insertion::refused) return insertion;
  std::array<TermRoom, 4> rooms;
  return store.insert(ids, {run.term(ids[0], rooms[0]), run.term(ids[1], rooms[1]),
                            run.term(ids[2], rooms[2]), run.term(ids[3], rooms[3])});
}

void apply_update(Evaluation& run, Store& target) {
  // So that new blank nodes are new even if the caller repeats its stream.
  run.random += target.hash();
  Transaction transaction(run, target);
  for (const Operation& operation : run.program->operations) {
    run.begin(operation);
    const Changes changes(run, target);
    if (!run.fits() || !transaction.apply(changes, &operation == &run.program->operations.back())) {
      return transaction.roll_back();
    }
  }
}

}  // namespace wits::rdf
