#pragma once

#include "wits/detail/frame.hpp"

namespace wits::detail {

/// How many call instructions `dispatch` has. Classes of behaviour past this many share them.
inline constexpr std::uint32_t call_sites = 16;

}  // namespace wits::detail
