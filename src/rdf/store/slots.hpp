#pragma once

#include <cstdint>

#include "core/allocator.hpp"

namespace wits::rdf {

/// The room of an open-addressed hash table of any size, which is at most three quarters full.
/// `Slot{}` is empty and converts to false. The caller knows the keys and hashes.
template <class Slot>
class Slots {
 public:
  explicit Slots(Memory* memory) : slots_(memory) {}

  /// The slot for which `matches` holds, or null.
  template <class Matches>
  [[gnu::always_inline]] const Slot* find(std::uint64_t hash, const Matches& matches) const {
    if (used_ == 0) return nullptr;
    for (std::size_t at = home(hash); slots_[at]; at = after(at)) {
      if (matches(slots_[at])) return &slots_[at];
    }
    return nullptr;
  }
  template <class Matches>
  Slot* find(std::uint64_t hash, const Matches& matches) {
    return const_cast<Slot*>(static_cast<const Slots&>(*this).find(hash, matches));
  }

  /// Where `find` starts.
  [[nodiscard]] const Slot* start_of(std::uint64_t hash) const {
    return slots_.data() + home(hash);
  }

  /// Adds a slot whose key is absent. `hash_of` gives the hash of any slot. A table that must grow
  /// does so by a third, and for `soon` more slots.
  template <class HashOf>
  Slot& add(std::uint64_t hash, const Slot& slot, const HashOf& hash_of, std::size_t soon = 0) {
    if (++used_ * 4 > slots_.size() * 3) grow(hash_of, soon);
    return place(hash, slot);
  }

  template <class HashOf>
  void remove(Slot* slot, const HashOf& hash_of) {
    auto hole = static_cast<std::size_t>(slot - slots_.data());
    for (std::size_t at = after(hole); slots_[at]; at = after(at)) {
      if (distance(home(hash_of(slots_[at])), at) < distance(hole, at)) continue;
      slots_[hole] = slots_[at];
      hole = at;
    }
    slots_[hole] = Slot{};
    --used_;
  }

  void clear() {
    std::fill(slots_.begin(), slots_.end(), Slot{});
    used_ = 0;
  }
  [[nodiscard]] std::size_t size() const { return used_; }
  [[nodiscard]] std::size_t bytes() const { return slots_.capacity() * sizeof(Slot); }
  /// Every slot, the empty ones too, in an order that depends on the table's past.
  [[nodiscard]] const Vector<Slot>& all() const { return slots_; }

 private:
  [[nodiscard]] std::size_t home(std::uint64_t hash) const {
    return ((hash & 0xFFFFFFFF) * slots_.size()) >> 32;
  }
  [[nodiscard]] std::size_t after(std::size_t at) const {
    return at + 1 == slots_.size() ? 0 : at + 1;
  }
  [[nodiscard]] std::size_t distance(std::size_t from, std::size_t to) const {
    return to >= from ? to - from : to + slots_.size() - from;
  }
  Slot& place(std::uint64_t hash, const Slot& slot) {
    std::size_t at = home(hash);
    while (slots_[at]) at = after(at);
    return slots_[at] = slot;
  }
  template <class HashOf>
  void grow(const HashOf& hash_of, std::size_t soon) {
    Vector<Slot> old(slots_.size() + slots_.size() / 3 + 8 + 2 * soon, Slot{},
                     slots_.get_allocator());
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot) place(hash_of(slot), slot);
    }
  }

  Vector<Slot> slots_;
  std::size_t used_ = 0;
};

}  // namespace wits::rdf
