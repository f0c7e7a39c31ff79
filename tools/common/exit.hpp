#pragma once

#include <cstdint>

namespace wits::cli {

enum class Exit : std::uint8_t {
  done = 0,
  no = 1,  ///< No plan, unsatisfiable, a replay that differs, a failed expectation.
  bad_input = 2,
  out_of_budget = 3,
};

}  // namespace wits::cli
