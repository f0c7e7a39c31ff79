// The woodcutter's plan: fetch the axe and the glove, then go to the tree and chop three times.

#include <benchmark/benchmark.h>

#include <array>

#include "core/text.hpp"
#include "planner/search/builder.hpp"
#include "planner/search/search.hpp"

namespace wits::bench {
namespace {

/// With a `rate` of 0 every move costs 1; otherwise it costs its distance.
void plan_axe(benchmark::State& state, double rate) {
  using namespace planner;
  const std::array<Vec3, 4> places{{{0, 0, 0}, {7, 0, 7}, {-7, 0, 7}, {0, 0, 19}}};
  DomainBuilder builder;
  const Variable position = builder.symbol("position", {"start", "axe", "glove", "tree"});
  const Variable wood = builder.number("wood");
  const auto at = [&](int place) {
    return builder.test(distance(value_of(position), place), Compare::at_most, 2);
  };
  for (const int place : {1, 2, 3}) {
    Action go(join("go to ", place));
    builder.add(rate == 0 ? go.set(position, place) : go.go(position, place, rate).cost(0));
  }
  std::vector<Fact> tools;
  for (const int place : {1, 2}) {
    const Variable tool = builder.flag(join("tool ", place));
    builder.add(Action(join("get ", place)).needs(at(place)).set(tool, 1));
    tools.push_back(builder.is(tool));
  }
  builder.add(Action("chop").needs(builder.then(tools, {at(3)})).add(wood, 1));
  const std::array goal{builder.test(value_of(wood), Compare::equal, 3)};
  const auto domain = std::move(builder).build();
  const std::vector<double> values(domain->variables.size());

  Search search;
  for ([[maybe_unused]] auto pass : state) {
    search.start(*domain, {.values = values, .goal = goal, .places = places});
    benchmark::DoNotOptimize(search.advance());
  }
  state.SetItemsProcessed(state.iterations());
  state.SetLabel(join("cost ", static_cast<float>(search.cost())));
}

BENCHMARK_CAPTURE(plan_axe, steps, 0)->Name("plan/wits/axe")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(plan_axe, travel, 1)->Name("plan/wits/axe_travel")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace wits::bench
