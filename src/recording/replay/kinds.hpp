#pragma once

#include "runtime/node_kind.hpp"

namespace wits::detail {

/// Some are listed more than once.
std::vector<const NodeKind*> every_kind();

/// Any technique's kind of node, by its `described_name`; null if there is none.
const NodeKind* find_described_kind(std::string_view name);

}  // namespace wits::detail
