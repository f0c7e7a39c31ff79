#pragma once

#include <string>

#include "wits/diagnostics.hpp"

namespace wits::cli {

/// Lays a DOT graph out as SVG, with Graphviz's `dot`. Problems are reported at `where`.
Result<std::string> svg_from_dot(const std::string& graph, const Location& where);

}  // namespace wits::cli
