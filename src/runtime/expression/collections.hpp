#pragma once

#include "runtime/expression/factory.hpp"

namespace wits::detail {

/// What an assignment or a function such as `push` changes: a key, or an item or part of one.
struct Target {
  Expr whole = nullptr;  ///< The key.
  Expr index = nullptr;
  Expr column = nullptr;
  Type type;  ///< Of what is changed.
};

/// A list, or a grid if its items are lists of one length.
Expr make_list(ExpressionFactory& factory, const std::vector<Expr>& items, Spot spot);
/// `collection[index]`, `grid[index, column]`, or a part of a vec3. `column` may be null.
Expr make_item(ExpressionFactory& factory, Expr collection, Expr index, Expr column, Spot spot);
/// The type of `whole[index, column]`; nothing, after an error, if it cannot be indexed that way.
std::optional<Type> item_type(ExpressionFactory& factory, Expr whole, bool has_column, Spot spot);

/// `value` may be null for an operation that takes none. It gives the target's new value if that
/// is a whole key of the agent's own, and `value` otherwise.
Expr make_edit(ExpressionFactory& factory, Edit::Operation operation, const Target& target,
               Expr value, Spot spot);

}  // namespace wits::detail
