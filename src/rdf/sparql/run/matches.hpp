#pragma once

// Finding the quads that match one pattern in the union of the stores.

#include "rdf/sparql/run/evaluation.hpp"

namespace wits::rdf {

/// Whether FROM or FROM NAMED, by `reach`, has the graph.
bool is_listed(const Operation& operation, Reach reach, TermId graph);
/// Whether a quad of this graph is within reach.
inline bool is_within(const Evaluation& run, Reach reach, TermId graph) {
  if (run.operation->has_dataset) return is_listed(*run.operation, reach, graph);
  return reach == Reach::combined || graph != default_graph;
}
/// Whether no earlier store, or earlier graph of a combination, has the match too.
bool is_first_match(Evaluation& run, const Probe& probe, std::size_t store, const QuadIds& quad);
/// The graphs that GRAPH ranges over.
const Vector<TermId>& named_graphs(Evaluation& run);
bool is_named_graph(const Evaluation& run, TermId name);

/// `no_term` if that is several combined.
inline TermId graph_in_force(const Evaluation& run) {
  return run.graph == default_graph ? run.graph_by_default : run.graph;
}
/// Sets the last place of `pattern` to the graph in force.
inline Reach reach_in_force(const Evaluation& run, QuadIds& pattern) {
  pattern[3] = graph_in_force(run);
  return pattern[3] == no_term ? Reach::combined : Reach::exact;
}

/// Fills in the scans and the count.
inline void look_up(const Evaluation& run, Probe& probe) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < run.store_count; ++at) {
    const Store::Scan scan = run.stores[at]->scan(probe.pattern);
    probe.scans[at] = scan;
    count += scan.left;
  }
  probe.count = count;
}

/// Calls `visit(const QuadIds&)` until it gives false.
template <class Visit>
bool for_each_match(Evaluation& run, const Probe& probe, const Visit& visit) {
  const bool has_one_at_most = probe.count == 1 || (probe.is_test() && probe.reach != Reach::named);
  bool has_earlier = false;
  for (std::size_t at = 0; at < run.store_count; ++at) {
    if (probe.scans[at].left == 0) continue;
    const Store& store = *run.stores[at];
    const bool may_repeat =
        !has_one_at_most &&
        (has_earlier || (probe.reach == Reach::combined && store.graph_count() > 1));
    for (Store::Scan scan = probe.scans[at]; scan.left != 0; store.advance(scan)) {
      if (!run.spend()) return false;
      const QuadIds quad = store.ids_at(scan);
      if (!Store::matches(quad, probe.pattern)) continue;
      if (probe.reach != Reach::exact && !is_within(run, probe.reach, quad[3])) continue;
      has_earlier = true;
      if (may_repeat && !is_first_match(run, probe, at, quad)) continue;
      if (!visit(quad)) return false;
      if (has_one_at_most) return true;
    }
  }
  return true;
}

/// The same for a triple in the graph in force.
template <class Visit>
bool for_each_triple(Evaluation& run, QuadIds pattern, const Visit& visit) {
  Probe probe;
  probe.reach = reach_in_force(run, pattern);
  probe.pattern = pattern;
  look_up(run, probe);
  return run.spend() && for_each_match(run, probe, visit);
}

}  // namespace wits::rdf
