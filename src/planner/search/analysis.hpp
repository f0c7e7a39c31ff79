#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "planner/search/domain.hpp"

namespace wits::planner {

/// The most pairs of an action and a fact that reads what it writes. They grow as the square of a
/// domain's size when many actions change a number that is compared with many amounts.
inline constexpr std::size_t max_outcomes = 50'000'000;

/// Works out what each action does to each fact, and fills the domain's tables. Returns the action
/// that takes the domain past `max_outcomes`, or `none`.
ActionId analyse(Domain& domain);

inline void sort_unique(std::vector<std::uint32_t>& indices) {
  std::sort(indices.begin(), indices.end());
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
}

}  // namespace wits::planner
