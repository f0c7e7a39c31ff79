#pragma once

#include "console.hpp"
#include "wits/pddl.hpp"

namespace wits::cli {

Json solution_json(const pddl::Solution& solution);

}  // namespace wits::cli
