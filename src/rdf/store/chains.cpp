// How a store's rows are chained, and found.

#include "core/random.hpp"
#include "rdf/store/ids.hpp"
#include "rdf/store/store.hpp"

namespace wits::rdf {
namespace {

constexpr std::uint32_t no_row = Dictionary::absent;
// A chain has the number of the place in a quad that it groups by.
constexpr unsigned by_subject = 0;
constexpr unsigned by_predicate = 1;
constexpr unsigned by_object = 2;
constexpr unsigned by_graph = 3;

std::uint64_t pair_hash(unsigned chain, TermId node, TermId predicate) {
  return spread(node + predicate * (2 * chain + 3));
}
std::uint64_t pair_tag(unsigned chain, std::uint64_t hash) { return hash >> 49 << 1 | chain >> 1; }

std::uint64_t quad_hash(const QuadIds& ids) {
  return scramble(scramble(scramble(ids[0] + 3 * ids[1]) + ids[2]) + ids[3]);
}

template <class Runs>
auto* find_named(Runs& runs, TermId id) {
  return runs.find(spread(id), [id](const auto& run) { return run.id == id; });
}
constexpr auto named_hash = [](const auto& run) { return spread(run.id); };

}  // namespace

[[gnu::always_inline]] inline const Store::PairRun* Store::find_pair(unsigned chain, TermId node,
                                                                     TermId predicate) const {
  const std::uint64_t hash = pair_hash(chain, node, predicate);
  const std::uint64_t tag = pair_tag(chain, hash);
  return pairs_.find(hash, [&](const PairRun& run) {
    if (run.tag != tag) return false;
    const auto& terms = rows_[run.first].terms;
    return terms_[terms[chain]].id == node && terms_[terms[1]].id == predicate;
  });
}

void Store::renew_sieve() {
  // With more predicates than bits it lets all through anyway.
  if (predicates_.all().size() > 64) return;
  sieve_ = 0;
  for (const NamedRun& run : predicates_.all()) sieve_ |= run ? sieve_bits(run.id) : 0;
}

void Store::add_to_history(std::uint64_t change) { history_ = random_bits(history_, change); }

std::uint64_t Store::hash_of(const PairRun& run) const {
  const unsigned chain = (run.tag & 1) != 0 ? by_object : by_subject;
  const auto& terms = rows_[run.first].terms;
  return pair_hash(chain, terms_[terms[chain]].id, terms_[terms[1]].id);
}

std::uint64_t Store::hash(TermId predicate) const {
  const NamedRun* const run = may_have(predicate) ? find_named(predicates_, predicate) : nullptr;
  return run == nullptr ? 0 : run->hash;
}

Store::Scan Store::run_of_subject(TermId subject, TermId predicate, Trail* trail) const {
  const PairRun* const run = find_pair(by_subject, subject, predicate);
  if (run == nullptr) return {};
  if (trail != nullptr && is_large()) {
    const auto& terms = rows_[run->first].terms;
    trail->add(run, &terms, &terms_[terms[by_subject]], &terms_[terms[by_object]]);
  }
  return run->scan(by_subject);
}

Store::Scan Store::shortest_run(const QuadIds& pattern) const {
  Scan best{first_, size_, by_graph};
  const auto consider = [&best](std::uint32_t row, std::uint32_t count, unsigned chain) {
    if (count <= best.left) best = {row, count, chain};
  };
  const TermId predicate = pattern[1];
#pragma GCC unroll 2
  for (unsigned chain = by_subject; chain <= by_object; chain += by_object) {
    if (pattern[chain] == no_term) continue;
    if (predicate != no_term) {
      const PairRun* const run = find_pair(chain, pattern[chain], predicate);
      if (run == nullptr) return {};
      if (run->count <= 2) return run->scan(chain);
      consider(run->first, run->count, chain);
    } else {
      const std::uint32_t number = terms_.find(pattern[chain]);
      if (number == Dictionary::absent || terms_[number].first[chain / 2] == no_row) return {};
      consider(terms_[number].first[chain / 2], std::min(terms_[number].uses, size_), chain);
      if (best.left <= 2) return best;
    }
  }
  if (predicate != no_term && best.chain == by_graph) {
    const NamedRun* const run = find_named(predicates_, predicate);
    if (run == nullptr) return {};
    consider(run->first, run->count, by_predicate);
  }
  if (pattern[3] != no_term && (pattern[3] != default_graph || graphs_.size() > 1)) {
    const NamedRun* const run = find_named(graphs_, pattern[3]);
    if (run == nullptr) return {};
    if (run->count < best.left) best = {run->first, run->count, by_graph};
  }
  return best;
}

std::uint32_t* Store::head_of(std::uint32_t row, unsigned chain) {
  if (chain == by_graph) return &first_;
  // A predicate's chain is one run.
  return chain == by_predicate ? nullptr : &terms_[rows_[row].terms[chain]].first[chain / 2];
}

void Store::link(std::uint32_t row, unsigned chain, const QuadIds& ids) {
  std::uint32_t* const head = head_of(row, chain);
  std::uint32_t next = head == nullptr ? no_row : *head;
  if (chain == by_subject || chain == by_object) {
    if (auto* const run = const_cast<PairRun*>(find_pair(chain, ids[chain], ids[1]))) {
      next = run->first;
      *run = {row, run->count + 1U, run->tag};
    } else {
      const std::uint64_t hash = pair_hash(chain, ids[chain], ids[1]);
      pairs_.add(hash, {row, 1, pair_tag(chain, hash)},
                 [this](const PairRun& other) { return hash_of(other); });
    }
  } else {
    Slots<NamedRun>& runs = chain == by_predicate ? predicates_ : graphs_;
    const std::uint64_t hash = quad_hash(ids);
    if (chain == by_graph) {
      hash_ += hash;
      add_to_history(hash);
    } else {
      sieve_ |= sieve_bits(ids[chain]);
    }
    if (NamedRun* const run = find_named(runs, ids[chain])) {
      next = run->first;
      *run = {run->id, run->hash + hash, row, run->count + 1};
    } else {
      runs.add(spread(ids[chain]), {ids[chain], hash, row, 1}, named_hash);
    }
  }
  const std::uint32_t previous = next == no_row ? no_row : rows_[next].previous[chain];
  rows_[row].next[chain] = next;
  rows_[row].previous[chain] = previous;
  if (next != no_row) rows_[next].previous[chain] = row;
  if (previous != no_row) {
    rows_[previous].next[chain] = row;
  } else if (head != nullptr) {
    *head = row;
  }
}

void Store::unlink(std::uint32_t row, unsigned chain, const QuadIds& ids) {
  const std::uint32_t next = rows_[row].next[chain];
  const std::uint32_t previous = rows_[row].previous[chain];
  if (chain == by_subject || chain == by_object) {
    auto* const run = const_cast<PairRun*>(find_pair(chain, ids[chain], ids[1]));
    if (run->count == 1) {
      pairs_.remove(run, [this](const PairRun& other) { return hash_of(other); });
    } else {
      *run = {run->first == row ? next : static_cast<std::uint32_t>(run->first), run->count - 1U,
              run->tag};
    }
  } else {
    Slots<NamedRun>& runs = chain == by_predicate ? predicates_ : graphs_;
    const std::uint64_t hash = quad_hash(ids);
    if (chain == by_graph) {
      hash_ -= hash;
      add_to_history(~hash);
    }
    NamedRun* const run = find_named(runs, ids[chain]);
    if (run->count == 1) {
      runs.remove(run, named_hash);
      if (chain == by_predicate) renew_sieve();
    } else {
      *run = {run->id, run->hash - hash, run->first == row ? next : run->first, run->count - 1};
    }
  }
  if (next != no_row) rows_[next].previous[chain] = previous;
  if (previous != no_row) {
    rows_[previous].next[chain] = next;
  } else if (std::uint32_t* const head = head_of(row, chain)) {
    *head = next;
  }
}

}  // namespace wits::rdf
