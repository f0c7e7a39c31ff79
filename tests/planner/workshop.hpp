#pragma once

#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <vector>

#include "core/text.hpp"
#include "planner/search/builder.hpp"
#include "planner/search/plan_checker.hpp"
#include "planner/search/search.hpp"

namespace wits::planner {

/// A domain that a test builds, and a request in it. The first request ends the building.
struct Workshop : DomainBuilder {
  Fact at_least(Variable variable, double amount) {
    return test(value_of(variable), Compare::at_least, amount);
  }
  Fact exactly(Variable variable, double amount) {
    return test(value_of(variable), Compare::equal, amount);
  }
  Fact near(Variable position, const Expr& place, double range = 2) {
    return test(distance(value_of(position), place), Compare::at_most, range);
  }

  const Domain& domain() {
    if (!built) {
      built = *std::move(*this).build();
      values.resize(built->variables.size());
    }
    return *built;
  }

  Request request() {
    values.resize(domain().variables.size());
    return {values, goal, places, allowed, context, weight, limits};
  }

  /// The plan as "a, b x3", or why there is none.
  std::string solve() {
    search.start(domain(), request());
    if (search.advance() != SearchStatus::solved) return describe(domain(), search.failure());
    std::string text;
    for (const auto [action, count] : search.plan()) {
      text += join(text.empty() ? "" : ", ", domain().action_names[action]);
      if (count > 1) text += join(" x", count);
    }
    return text;
  }

  /// The cost of the plan found, which must also pass the checker; -1 if there is none.
  double least_cost() {
    solve();
    if (search.status() != SearchStatus::solved) return -1;
    const auto verdict = PlanChecker().check(domain(), request(), search.plan());
    EXPECT_EQ(describe(domain(), verdict.failure), "");
    EXPECT_NEAR(verdict.cost, search.cost(), 1e-9);
    return search.cost();
  }

  /// What is wrong with a plan; empty if nothing is.
  std::string fault_of(const std::vector<std::string>& names) {
    const auto& known = domain().action_names;
    std::vector<Step> plan;
    plan.reserve(names.size());
    for (const std::string& name : names) {
      plan.push_back({static_cast<ActionId>(std::ranges::find(known, name) - known.begin())});
    }
    return describe(domain(), PlanChecker().check(domain(), request(), plan).failure);
  }

  std::vector<double> values = std::vector<double>(256);
  std::vector<Fact> goal;
  std::vector<Vec3> places;
  std::vector<std::uint8_t> allowed;
  Context context;
  double weight = 1;
  Limits limits;
  std::optional<Domain> built;
  Search search;
};

}  // namespace wits::planner
