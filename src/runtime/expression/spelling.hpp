#pragma once

#include "core/syntax.hpp"

namespace wits::detail {

/// An expression, or a part of one, much as its author wrote it.
std::string spell_syntax(const Syntax& syntax);

}  // namespace wits::detail
