#include "planner/search/request.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace wits::planner {

Failure check_request(const Domain& domain, const Request& request) {
  const bool fits =
      request.values.size() == domain.variables.size() &&
      (request.allowed.empty() || request.allowed.size() == domain.actions.size()) &&
      std::ranges::all_of(request.goal, [&](Fact fact) { return fact < domain.facts.size(); }) &&
      request.weight >= 1 && request.weight <= max_cost;
  return {fits ? Failure::Kind::no_failure : Failure::Kind::bad_request};
}

std::string describe(const Domain& domain, const Failure& failure) {
  using Kind = Failure::Kind;
  const std::string fact = failure.fact == none ? "" : quote(domain.describe(failure.fact));
  const std::string action =
      failure.action == none ? "" : quote(domain.action_names[failure.action]);
  switch (failure.kind) {
    case Kind::no_failure: break;
    case Kind::unachievable:
      if (action.empty()) return join("nothing achieves ", fact);
      return join("nothing achieves ", fact, " while ", action, " is unavailable");
    case Kind::exhausted: return "no sequence of actions reaches the whole goal";
    case Kind::work_limit: return "the search reached its work limit";
    case Kind::memory_limit: return "the search reached its memory limit";
    case Kind::bad_cost: return join("the cost of ", action, " is not a number from 0 to 1e15");
    case Kind::bad_request: return "the request does not fit the domain, or its weight is below 1";
    case Kind::unmet:
      return join(action.empty() ? "the goal" : action, " needs ", fact, ", which would be false");
    case Kind::unavailable: return join(action, " is unavailable");
  }
  return {};
}

}  // namespace wits::planner
