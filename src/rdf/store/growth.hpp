#pragma once

#include "core/allocator.hpp"

namespace wits::rdf {

/// Room for `needed` items and some more: half as many below `small`, and from there an eighth,
/// since spare room counts against the bytes that a quad takes.
constexpr std::size_t next_capacity(std::size_t needed, std::size_t small) {
  return needed + (needed < small ? needed / 2 + small / 32 : needed / 8);
}

template <class T>
void add_one(Vector<T>& items) {
  if (items.size() == items.capacity()) items.reserve(next_capacity(items.size() + 1, 128));
  items.emplace_back();
}

}  // namespace wits::rdf
