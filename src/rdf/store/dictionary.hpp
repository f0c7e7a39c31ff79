#pragma once

#include "core/allocator.hpp"
#include "rdf/store/prefetch.hpp"
#include "rdf/store/slots.hpp"
#include "rdf/store/term.hpp"

namespace wits::rdf {

/// The terms of one store, each under a small number. A term goes with its last use.
class Dictionary {
 public:
  static constexpr std::uint32_t absent = 0xFFFFFF;

  struct Entry {
    TermId id;
    std::uint32_t text;  ///< Where its record starts; in a free entry, the next free one.
    std::uint32_t uses;
    std::array<std::uint32_t, 2> first;  ///< Its first quad as subject and as object.
  };

  explicit Dictionary(Memory* memory) : entries_(memory), slots_(memory), texts_(memory) {}

  /// The term's number, or `absent`.
  [[nodiscard]] std::uint32_t find(TermId id) const;
  /// Adds an absent term, not yet used. `term` may be empty if it lies in `id`.
  std::uint32_t add(TermId id, const Term& term);
  /// Ends one use. No text moves.
  void release(std::uint32_t number);
  /// Closes the gaps that released terms left, if that is worth it. Texts move.
  void tidy();
  /// Whether four more terms of `bytes` in all fit.
  [[nodiscard]] bool has_room(std::size_t bytes) const;
  /// Whether `text` lies in here.
  [[nodiscard]] bool owns(std::string_view text) const;
  void clear();

  [[nodiscard]] Term term(std::uint32_t number, TermRoom& room) const;
  Entry& operator[](std::uint32_t number) { return entries_[number]; }
  const Entry& operator[](std::uint32_t number) const { return entries_[number]; }
  /// More than any term's number.
  [[nodiscard]] std::size_t bound() const { return entries_.size(); }
  /// Notes what finding the term reads.
  void retrace(std::uint32_t number, Trail& trail) const;
  [[gnu::always_inline]] void prefetch() const {
    prefetch_few(entries_.data(), entries_.size());
    prefetch_few(slots_.all().data(), slots_.all().size());
  }
  [[nodiscard]] std::size_t bytes() const;

 private:
  [[nodiscard]] std::uint64_t hash_of(std::uint32_t slot) const;

  Vector<Entry> entries_;
  Slots<std::uint32_t> slots_;  // Eight bits of the hash, above the number plus one.
  Bytes texts_;
  std::uint32_t free_ = absent;
  std::uint32_t garbage_ = 0;
};

}  // namespace wits::rdf
