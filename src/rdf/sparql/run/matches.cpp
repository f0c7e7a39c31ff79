#include "rdf/sparql/run/matches.hpp"

namespace wits::rdf {

bool is_listed(const Operation& operation, Reach reach, TermId graph) {
  return std::ranges::binary_search(reach == Reach::named ? operation.from_named : operation.from,
                                    graph);
}

bool is_first_match(Evaluation& run, const Probe& probe, std::size_t store, const QuadIds& quad) {
  const bool is_combined = probe.reach == Reach::combined;
  const QuadIds pattern{quad[0], quad[1], quad[2], is_combined ? no_term : quad[3]};
  for (std::size_t at = 0; at < store + (is_combined ? 1 : 0); ++at) {
    if (probe.scans[at].left == 0) continue;
    const Store& other = *run.stores[at];
    for (Store::Scan scan = other.scan(pattern); scan.left != 0; other.advance(scan)) {
      if (!run.spend()) return false;
      const QuadIds found = other.ids_at(scan);
      if (Store::matches(found, pattern) &&
          (!is_combined || is_within(run, probe.reach, found[3]))) {
        return at == store && found[3] == quad[3];
      }
    }
  }
  return true;
}

const Vector<TermId>& named_graphs(Evaluation& run) {
  Evaluation::Caches& caches = caches_of(run);
  Vector<TermId>& names = caches.graphs;
  if (std::exchange(caches.has_graphs, true)) return names;
  if (run.operation->has_dataset) {
    names.assign(run.operation->from_named.begin(), run.operation->from_named.end());
    return names;
  }
  for (std::size_t at = 0; at < run.store_count; ++at) run.stores[at]->list_graphs(names);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  if (!run.spend(names.size()) || !run.fits()) names.clear();
  return names;
}

bool is_named_graph(const Evaluation& run, TermId name) {
  if (run.operation->has_dataset) return is_within(run, Reach::named, name);
  return std::any_of(run.stores.begin(), run.stores.begin() + run.store_count,
                     [name](const Store* store) {
                       return store->contains(QuadIds{no_term, no_term, no_term, name});
                     });
}

}  // namespace wits::rdf
