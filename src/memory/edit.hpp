#pragma once

#include <string>

#include "memory/cell.hpp"

namespace wits::detail {

/// A change to a key's value. Changes to shared keys wait in this form for the end of the step.
struct Edit {
  enum class Operation : std::uint8_t {
    set,      ///< Also an unset entry.
    replace,  ///< Only an entry that holds a value.
    add,
    subtract,
    multiply,
    divide,
    push,
    remove,
    remove_at,
    clear,
    resize,
  };
  static constexpr std::int64_t whole = -(std::int64_t{1} << 62);

  Operation operation = Operation::set;
  Value value;
  /// The item of a list, the row of a grid or the part of a vec3 to change; or the new size.
  std::int64_t index = whole;
  std::int64_t column = whole;
};

Outcome apply(const Edit& edit, const Cell& cell, Arena& arena);

/// Why an edit of the key `name` failed.
std::string explain(Outcome outcome, const Edit& edit, std::string_view name, Type type);

/// The position of an item within its collection; nothing if there is no such item.
std::optional<std::uint32_t> item_position(const Value& collection, std::int64_t index,
                                           std::int64_t column);

/// `a + b` and the like, for numbers, vectors and strings; nothing if the types do not fit.
std::optional<Value> calculate(Edit::Operation operation, const Value& a, const Value& b,
                               Arena& arena);

/// `a .. b`; nothing if the text would be too large.
std::optional<Value> concatenate(const Value& a, const Value& b, Arena& arena);

}  // namespace wits::detail
