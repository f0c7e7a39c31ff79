#pragma once

#include <cstddef>

namespace wits::test {

/// How often this program has allocated so far, on all its threads.
std::size_t allocation_count();

}  // namespace wits::test
