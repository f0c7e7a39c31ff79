#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "planner/search/domain.hpp"

namespace wits::planner {

/// Works out what each action does to each fact, and fills the domain's tables.
void analyse(Domain& domain);

inline void sort_unique(std::vector<std::uint32_t>& indices) {
  std::sort(indices.begin(), indices.end());
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
}

}  // namespace wits::planner
