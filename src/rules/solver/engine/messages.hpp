#pragma once

#include <string_view>

#include "wits/diagnostics.hpp"

namespace wits::asp {

/// Adds one of clingo's messages, at its line and column in the text that clingo was given.
void add_clingo_message(std::string_view message, Severity severity, Diagnostics& diagnostics);

}  // namespace wits::asp
