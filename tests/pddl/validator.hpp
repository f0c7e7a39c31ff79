#pragma once

#include <optional>
#include <string>
#include <vector>

namespace wits::test {

/// The cost of a plan, or nothing if it is not valid. It replays the plan on the text of a STRIPS
/// task with types and action costs, and shares no code with the reader or the planner.
std::optional<double> validated_cost(const std::string& domain, const std::string& problem,
                                     const std::vector<std::string>& plan);

}  // namespace wits::test
