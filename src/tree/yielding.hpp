#pragma once

#include "runtime/compiler.hpp"

namespace wits::tree {

/// A sequence over these children that never yields.
detail::Compiled make_plain_sequence(detail::Compiler& compiler,
                                     std::span<const detail::Compiled> children);

/// A `repeat` (`again` is success) or a `retry` whose argument `yield` is true.
detail::Compiled make_yielding_loop(detail::Compiler& compiler, const detail::Bound& bound,
                                    detail::Expr times, Status again);

}  // namespace wits::tree
