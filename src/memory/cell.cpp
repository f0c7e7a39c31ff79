#include "memory/cell.hpp"

#include <array>
#include <cstring>

#include "wits/detail/frame.hpp"

namespace wits::detail {
namespace {

/// The cell of a text or a collection.
struct ContentsCell {
  std::uint32_t place;
  std::uint32_t bytes;
  std::uint32_t count;
  std::uint32_t columns;
};

/// The start of a cell of type `any`. A cell of the type that it holds follows.
struct AnyHeader {
  Type held;
  std::uint16_t unused;
  std::uint32_t writes;
};

Outcome write_contents(const Cell& cell, const Value& value, Arena& arena) {
  const auto old = load<ContentsCell>(cell.bytes);
  const std::span<const std::byte> before = cell.read().bytes();
  std::span<const std::byte> bytes = value.bytes();
  if (old.columns == value.columns() && old.count == value.size() &&
      std::ranges::equal(before, bytes)) {
    return Outcome::unchanged;
  }
  // Resizing frees the old place, which the value may be a part of.
  const std::less<> is_below;
  if (!is_below(bytes.data(), before.data()) && is_below(bytes.data(), before.data() + old.bytes)) {
    bytes = arena.keep(value).bytes();
  }
  const auto size = static_cast<std::uint32_t>(bytes.size());
  const std::optional<std::uint32_t> place = cell.heap->resize(old.place, old.bytes, size);
  if (!place) return Outcome::too_large;
  std::copy(bytes.begin(), bytes.end(), cell.heap->at(*place));
  store(cell.bytes, ContentsCell{*place, size, value.size(), value.columns()});
  return Outcome::changed;
}

Outcome write_any(const Cell& cell, Value value, Arena& arena) {
  const auto header = load<AnyHeader>(cell.bytes);
  if (value.bytes().size() > max_value_bytes) return Outcome::too_large;
  Cell held{header.held, cell.bytes + sizeof(AnyHeader), cell.heap};
  if (value.type() != header.held) {
    value = arena.keep(value);
    held.release();
    held.type = value.type();
  }
  store(cell.bytes, AnyHeader{held.type, 0, header.writes + 1});
  // Writing the same value counts as a change, since nodes can watch the count of writes.
  const Outcome outcome = held.write(value, arena);
  return succeeded(outcome) ? Outcome::changed : outcome;
}

}  // namespace

std::uint32_t cell_size(Type type) {
  if (type.kind == Kind::any) return sizeof(AnyHeader) + sizeof(ContentsCell);
  return has_contents(type) ? sizeof(ContentsCell) : item_size(type.kind);
}

Value read_cell(Type type, const std::byte* cell, const Heap& heap) {
  if (type.kind == Kind::any) {
    return read_cell(load<AnyHeader>(cell).held, cell + sizeof(AnyHeader), heap);
  }
  if (!has_contents(type)) return read_item(type.kind, cell);
  const auto contents = load<ContentsCell>(cell);
  return {type, {heap.at(contents.place), contents.bytes}, contents.count, contents.columns};
}

std::uint32_t write_count(const std::byte* any_cell) { return load<AnyHeader>(any_cell).writes; }

void hash_cell(Type type, const std::byte* cell, const Heap& heap, Hasher& hasher) {
  if (type.kind == Kind::any) {
    hasher.add({cell, sizeof(AnyHeader)});
    hash_cell(load<AnyHeader>(cell).held, cell + sizeof(AnyHeader), heap, hasher);
  } else if (has_contents(type)) {
    const Value value = read_cell(type, cell, heap);
    hasher.add(std::uint64_t{value.size()} << 32 | value.columns());
    hasher.add(value.bytes());
  } else {
    hasher.add({cell, cell_size(type)});
  }
}

Outcome Cell::write(const Value& value, Arena& arena) const {
  if (type.kind == Kind::any) return write_any(*this, value, arena);
  const std::optional<Value> converted = convert(value, type, arena);
  if (!converted) {
    return value.type().is_number() && type.is_number() ? Outcome::out_of_range
                                                        : Outcome::wrong_type;
  }
  if (has_contents(type)) return write_contents(*this, *converted, arena);
  std::array<std::byte, sizeof(Vec3)> item{};
  write_item(type.kind, item.data(), *converted);
  const std::uint32_t size = item_size(type.kind);
  if (std::memcmp(bytes, item.data(), size) == 0) return Outcome::unchanged;
  std::memcpy(bytes, item.data(), size);
  return Outcome::changed;
}

void Cell::set_write_count(std::uint32_t count) const {
  store(bytes + offsetof(AnyHeader, writes), count);
}

void Cell::release() const {
  if (type.kind == Kind::any) {
    Cell{load<AnyHeader>(bytes).held, bytes + sizeof(AnyHeader), heap}.release();
  } else if (has_contents(type)) {
    const auto contents = load<ContentsCell>(bytes);
    heap->resize(contents.place, contents.bytes, 0);
  }
  std::memset(bytes, 0, cell_size(type));
}

std::optional<std::byte*> Cell::resize_items(std::uint32_t count) const {
  const auto old = load<ContentsCell>(bytes);
  if (count > max_value_bytes) return std::nullopt;
  const std::uint32_t size = count * item_size(type.kind);
  const std::optional<std::uint32_t> place = heap->resize(old.place, old.bytes, size);
  if (!place) return std::nullopt;
  if (size > old.bytes) std::memset(heap->at(*place) + old.bytes, 0, size - old.bytes);
  store(bytes, ContentsCell{*place, size, count, count == 0 ? 0 : old.columns});
  return heap->at(*place);
}

}  // namespace wits::detail
