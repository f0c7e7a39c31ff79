#pragma once

#include "runtime/expression/factory.hpp"

namespace wits::detail {

/// A call whose number of arguments has been checked.
struct FunctionCall {
  ExpressionFactory& factory;
  std::vector<Expr> arguments;
  Spot spot;
};

struct Builtin {
  std::string_view name;
  std::size_t least;
  std::size_t most;
  Expr (*make)(FunctionCall& call);
};

std::span<const Builtin> builtins();

}  // namespace wits::detail
