#pragma once

#include "core/packing.hpp"
#include "core/random.hpp"
#include "memory/heap.hpp"

namespace wits::detail {

enum class Outcome : std::uint8_t {
  unchanged,
  changed,
  wrong_type,
  out_of_range,  ///< A number that an int cannot hold.
  bad_index,
  too_large,
  unset,
};

constexpr bool succeeded(Outcome outcome) { return outcome <= Outcome::changed; }

/// The bytes that hold one value of a key. All zeros is false, zero, empty or unset.
std::uint32_t cell_size(Type type);
/// Whether a cell of this type may own a place in a heap.
constexpr bool uses_heap(Type type) { return has_contents(type) || type.kind == Kind::any; }

Value read_cell(Type type, const std::byte* cell, const Heap& heap);
/// How often a cell of type `any` has been written, even with the same value.
std::uint32_t write_count(const std::byte* any_cell);
/// Adds a cell's value to a hash, whatever its place in the heap.
void hash_cell(Type type, const std::byte* cell, const Heap& heap, Hasher& hasher);

/// A cell that can be changed.
struct Cell {
  Type type;
  std::byte* bytes;
  Heap* heap;

  [[nodiscard]] Value read() const { return read_cell(type, bytes, *heap); }
  /// Converts the value to the cell's type first.
  Outcome write(const Value& value, Arena& arena) const;
  /// For a cell of type `any`.
  void set_write_count(std::uint32_t count) const;
  /// Frees its contents and leaves all zeros.
  void release() const;
  /// For a collection of items without contents: makes it hold `count` items, of which new ones
  /// are zero, and gives where they lie; nothing if that is too large.
  [[nodiscard]] std::optional<std::byte*> resize_items(std::uint32_t count) const;
};

}  // namespace wits::detail
