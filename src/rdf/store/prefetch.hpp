#pragma once

// Asking the processor for memory ahead of its use. These functions, and all that only call them,
// must be inlined: otherwise GCC finds that the call does nothing, and drops it.

#include <array>
#include <cstddef>

namespace wits::rdf {

[[gnu::always_inline]] inline void prefetch_bytes(const void* from, std::size_t size) {
  constexpr std::size_t line = 64;
  const auto* const start = static_cast<const char*>(from);
  for (std::size_t at = 0; at < size; at += line) __builtin_prefetch(start + at);
  if (size != 0) __builtin_prefetch(start + size - 1);
}

/// Asks for the items, unless they are many.
template <class T>
[[gnu::always_inline]] inline void prefetch_few(const T* items, std::size_t count) {
  if (count * sizeof(T) <= 1536) prefetch_bytes(items, count * sizeof(T));
}

/// The first places at which some requests read large stores. An agent mostly asks about the same
/// things as in its last tick, so these are worth fetching for its next. They are never read
/// through, and one that has gone stale does no harm.
class Trail {
 public:
  template <class... Places>
  void add(const Places*... places) {
    if (size_ + sizeof...(places) > places_.size()) return;
    const void** next = &places_[size_];
    size_ += sizeof...(places);
    ((*next++ = places), ...);
  }
  void clear() { size_ = 0; }
  [[gnu::always_inline]] void prefetch() const {
    for (std::size_t at = 0; at < size_; ++at) __builtin_prefetch(places_[at]);
  }

 private:
  std::size_t size_ = 0;
  std::array<const void*, 16> places_{};
};

}  // namespace wits::rdf
