#pragma once

// How values lie in bytes, and how they convert.
//
// A collection's items lie end to end. A collection of strings begins with each item's end, as a
// 32-bit offset from its start, and the texts follow.

#include <optional>
#include <span>

#include "core/arena.hpp"
#include "wits/value.hpp"

namespace wits {

/// The most bytes in one text or collection.
inline constexpr std::size_t max_value_bytes = std::size_t{16} << 20;

/// Whether values of this type have contents of varying size.
constexpr bool has_contents(Type type) { return type.is_collection() || type.kind == Kind::string; }

/// The size of a single value of a kind that has no contents.
constexpr std::uint32_t item_size(Kind kind) {
  switch (kind) {
    case Kind::boolean: return 1;
    case Kind::int32:
    case Kind::float32: return 4;
    case Kind::float64:
    case Kind::symbol:
    case Kind::entity: return 8;
    case Kind::vec3: return 12;
    default: return 0;
  }
}

Value read_item(Kind kind, const std::byte* from);
/// `value` must be of `kind` already.
void write_item(Kind kind, std::byte* to, const Value& value);

/// A number as a value of `kind`; nothing if an int cannot hold it exactly.
std::optional<Value> number_as(Kind kind, double number);

/// Whether `convert` can succeed for some value of type `from`, without losing a fraction.
bool is_convertible(Type from, Type to);

/// Numbers convert among themselves, a string to a symbol, three numbers to a vec3, and
/// collections item by item. Anything converts to `any`.
std::optional<Value> convert(const Value& value, Type to, Arena& arena);

/// As `convert`, but also between text and other values, the way BehaviorTree.CPP's ports do:
/// `3`, `true`, and `1;2;3` for a list or a vec3.
std::optional<Value> convert_leniently(const Value& value, Type to, Arena& arena);

/// A list of `kind`; nothing if an item does not convert or the whole is too large.
std::optional<Value> pack_list(Kind kind, std::span<const Value> items, Arena& arena);

/// The text of a value, as `to_string` gives it.
std::string_view text_of(const Value& value, Arena& arena);

}  // namespace wits
