#pragma once

#include <span>
#include <vector>

#include "core/allocator.hpp"
#include "rdf/store/dictionary.hpp"
#include "rdf/store/slots.hpp"
#include "rdf/store/term.hpp"

namespace wits::rdf {

/// A set of quads. An empty one allocates nothing. Any number of threads may read a store that none
/// changes. Assigning one store to another reuses the room that the other has.
///
/// The order in which quads are found depends only on the changes made to this store, and survives
/// copying and saving. A `Term` or `Scan` from a store lasts until the store changes.
class Store {
 public:
  static constexpr std::size_t max_quads = 16'000'000;

  enum class Insertion : std::uint8_t {
    added,
    present,
    refused,  ///< It is not an RDF statement (a literal as subject, say), or the store is full.
  };

  /// A place among the quads that may match a pattern.
  struct Scan {
    std::uint32_t row = Dictionary::absent;
    std::uint32_t left : 28 = 0;  ///< At most this many remain.
    std::uint32_t chain : 4 = 0;
  };

  explicit Store(Memory* memory = std::pmr::new_delete_resource());

  /// The quad's terms may be this store's own.
  Insertion insert(const Quad& quad);
  /// The same, given the ids. `terms` may leave out those that the store holds or that lie in ids.
  Insertion insert(const QuadIds& ids, const Quad& terms);
  /// Adds the quads of another store: each to its own graph, or all to `graph`. False if full.
  bool insert_all(const Store& other, const std::optional<Term>& graph = {});
  bool erase(const Quad& quad) { return erase(ids_of(quad)); }
  bool erase(const QuadIds& ids);
  /// Erases what matches `pattern`, in which `no_term` matches anything. Gives how many.
  std::size_t erase_all(const QuadIds& pattern);
  /// Keeps the room.
  void clear();

  [[nodiscard]] bool contains(const Quad& quad) const { return contains(ids_of(quad)); }
  /// Whether anything matches `pattern`.
  [[nodiscard]] bool contains(const QuadIds& pattern) const;
  /// Calls `visit(const Quad&)` for each match. It must not change this store.
  template <class Visit>
  void for_each(const QuadIds& pattern, const Visit& visit) const {
    std::array<TermRoom, 4> rooms;
    for (Scan at = scan(pattern); at.left != 0; advance(at)) {
      if (matches(ids_at(at), pattern)) visit(quad_at(at, rooms));
    }
  }
  /// Calls `visit(QuadIds, Quad)` for each quad until that gives false, in the order in which
  /// another store must get them to find them as this one does.
  template <class Visit>
  bool for_each_oldest_first(const Visit& visit) const {
    Scan at = scan({});
    while (at.left > 1) advance(at);
    std::array<TermRoom, 4> rooms;
    for (; at.row != Dictionary::absent; at.row = rows_[at.row].previous[at.chain]) {
      if (!visit(ids_at(at), quad_at(at, rooms))) return false;
    }
    return true;
  }
  /// The term with this id, if it is in a quad here or lies in the id; else `Term{}`.
  [[nodiscard]] Term term(TermId id, TermRoom& room, Trail* trail = nullptr) const;
  /// Appends the names of the graphs that hold anything, in no fixed order.
  void list_graphs(Vector<TermId>& names) const;
  /// How many graphs hold anything, the default one included.
  [[nodiscard]] std::size_t graph_count() const { return graphs_.size(); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  /// The bytes that it has allocated.
  [[nodiscard]] std::size_t bytes() const;
  /// A digest of the set of quads, at no cost. It is 0 for an empty store.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  /// The same for the quads that have this predicate.
  [[nodiscard]] std::uint64_t hash(TermId predicate) const;

  /// Assignment, which costs nothing if both stores have been through the same changes.
  void catch_up_with(const Store& other) {
    if (history_ != other.history_) *this = other;
  }

  /// Appends the store to `bytes`, the same on every machine.
  void save(std::vector<std::byte>& bytes) const;
  /// Becomes what `save` wrote. For any other bytes it becomes empty and gives false.
  [[nodiscard]] bool load(std::span<const std::byte> bytes);

  /// Asks the processor for a small store's indices, ahead of a request.
  [[gnu::always_inline]] void prefetch() const {
    prefetch_few(pairs_.all().data(), pairs_.all().size());
    prefetch_few(rows_.data(), rows_.size());
    terms_.prefetch();
    prefetch_few(predicates_.all().data(), predicates_.all().size());
  }

  /// The shortest run of quads that has all the matches of `pattern`, and maybe others.
  [[nodiscard]] Scan scan(const QuadIds& pattern) const {
    return pattern[1] == no_term || may_have(pattern[1]) ? shortest_run(pattern) : Scan{};
  }
  /// Exactly the quads that have this subject and this predicate.
  [[nodiscard]] Scan scan_objects(TermId subject, TermId predicate, Trail* trail) const {
    return may_have(predicate) ? run_of_subject(subject, predicate, trail) : Scan{};
  }
  void advance(Scan& at) const {
    at.row = rows_[at.row].next[at.chain];
    at.left = at.row == Dictionary::absent ? 0 : at.left - 1;
  }
  [[nodiscard]] QuadIds ids_at(const Scan& at) const {
    const auto& terms = rows_[at.row].terms;
    return {terms_[terms[0]].id, terms_[terms[1]].id, terms_[terms[2]].id, terms_[terms[3]].id};
  }
  [[nodiscard]] TermId id_at(const Scan& at, std::size_t place) const {
    return terms_[rows_[at.row].terms[place]].id;
  }
  [[nodiscard]] Quad quad_at(const Scan& at, std::array<TermRoom, 4>& rooms) const;
  static bool matches(const QuadIds& quad, const QuadIds& pattern) {
    return (pattern[0] == no_term || pattern[0] == quad[0]) &&
           (pattern[1] == no_term || pattern[1] == quad[1]) &&
           (pattern[2] == no_term || pattern[2] == quad[2]) &&
           (pattern[3] == no_term || pattern[3] == quad[3]);
  }

 private:
  friend class StoreCodec;

  /// A row's number in three bytes.
  class Link {
   public:
    operator std::uint32_t() const { return bytes_[0] | bytes_[1] << 8 | bytes_[2] << 16; }
    Link& operator=(std::uint32_t row) {
      bytes_ = {static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(row >> 8),
                static_cast<std::uint8_t>(row >> 16)};
      return *this;
    }

   private:
    std::array<std::uint8_t, 3> bytes_;
  };

  // A quad is on four chains, newest first: its subject's, its predicate's, its object's, and the
  // one of all quads. On a subject's or object's chain those of one predicate are neighbours, and
  // on the last chain those of one graph are. Such neighbours are a run.
  struct Row {
    std::array<std::uint32_t, 4> terms;
    std::array<Link, 4> next;
    std::array<Link, 4> previous;
  };
  /// The run of a subject or object with a predicate.
  struct PairRun {
    std::uint64_t first : 24;
    std::uint64_t count : 24;
    std::uint64_t tag : 16;  // Bits of the hash, above one that tells an object from a subject.
    [[nodiscard]] Scan scan(unsigned chain) const {
      return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count), chain};
    }
    explicit operator bool() const { return count != 0; }
  };
  /// The run of a predicate or graph.
  struct NamedRun {
    TermId id;
    std::uint64_t hash;
    std::uint32_t first;
    std::uint32_t count;
    explicit operator bool() const { return count != 0; }
  };

  static std::uint64_t sieve_bits(TermId predicate) {
    return std::uint64_t{1} << predicate % 64 | std::uint64_t{1} << predicate / 64 % 64;
  }
  [[nodiscard]] bool may_have(TermId predicate) const {
    return (sieve_bits(predicate) & ~sieve_) == 0;
  }
  /// Whether `prefetch` leaves parts of it out.
  [[nodiscard]] bool is_large() const { return size_ > 32; }
  void renew_sieve();
  void add_to_history(std::uint64_t change);
  [[nodiscard]] Scan shortest_run(const QuadIds& pattern) const;
  [[nodiscard]] Scan run_of_subject(TermId subject, TermId predicate, Trail* trail) const;
  [[nodiscard]] const PairRun* find_pair(unsigned chain, TermId node, TermId predicate) const;
  [[nodiscard]] std::uint64_t hash_of(const PairRun& run) const;
  [[nodiscard]] std::uint32_t find_row(const QuadIds& pattern) const;
  std::uint32_t new_row(const QuadIds& ids, const Quad& terms);
  void link(std::uint32_t row, unsigned chain, const QuadIds& ids);
  void unlink(std::uint32_t row, unsigned chain, const QuadIds& ids);
  std::uint32_t* head_of(std::uint32_t row, unsigned chain);
  void erase_row(std::uint32_t row, const QuadIds& ids);

  std::uint64_t hash_ = 0;
  std::uint64_t history_ = 0;  // A digest of the changes since it was cleared, in their order.
  // Has the bits of each predicate. Most patterns concern one of a request's stores, and this
  // spares the others a search.
  std::uint64_t sieve_ = 0;
  std::uint32_t size_ = 0;
  std::uint32_t first_ = Dictionary::absent;
  std::uint32_t free_ = Dictionary::absent;
  Slots<PairRun> pairs_;
  Vector<Row> rows_;
  Dictionary terms_;
  Slots<NamedRun> predicates_;
  Slots<NamedRun> graphs_;
};

}  // namespace wits::rdf
