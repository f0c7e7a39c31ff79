#pragma once

#include "runtime/world.hpp"

namespace wits::detail {

/// Adds an empty column for a shared key, and gives its number.
inline std::uint32_t add_column(World& world, const KeyInfo& key) {
  Memory* const memory = world.columns.get_allocator().memory;
  // Each brain gives its own agents their first published values.
  const bool published = key.scope == Scope::published;
  world.columns.push_back({key.name, key.type, key.scope,
                           published ? OwnedValue(Value::zero(key.type)) : key.initial,
                           cell_size(key.type), 0, Bytes(memory), Vector<std::int64_t>(memory)});
  return static_cast<std::uint32_t>(world.columns.size() - 1);
}

}  // namespace wits::detail
