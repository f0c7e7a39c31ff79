#include "plan_report.hpp"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

namespace wits::cli {

Json solution_json(const pddl::Solution& solution) {
  constexpr std::array names{"solved", "unsolvable", "limit"};
  const bool solved = solution.status == pddl::Solution::Status::solved;
  const bool whole = solution.cost == std::floor(solution.cost) && solution.cost < 1e15;
  const Json cost = whole ? Json(static_cast<std::uint64_t>(solution.cost)) : Json(solution.cost);
  return {{"status", names[static_cast<std::size_t>(solution.status)]},
          {"plan", solution.plan},
          {"cost", solved ? cost : Json()},
          {"expanded", solution.expanded},
          {"prepare_us", solution.prepare_us},
          {"search_us", solution.search_us},
          {"reason", solved ? Json() : Json(solution.reason)}};
}

}  // namespace wits::cli
