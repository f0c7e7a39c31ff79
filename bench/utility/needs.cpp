// Shoppers among objects, with no host: a wait stands for each walk. The unit is an agent-tick.

#include <benchmark/benchmark.h>

#include <cmath>

#include "core/random.hpp"
#include "core/text.hpp"
#include "utility/brains.hpp"

namespace wits::bench::utility {
namespace {

constexpr std::array motives{"energy", "hunger", "desire", "social"};

std::string shopper_brain() {
  std::string text =
      "wits: 1\nname: shopper\ntraits: {money: 'random(0, 20)', zeal: 'random(0.5, "
      "2)'}\nmotives:\n";
  for (const char* const motive : motives) {
    text +=
        join("  ", motive, ": {initial: 'random(20, 100)', decay: 0.3 * zeal, curve: logistic}\n");
  }
  text += R"(influence: {crowd: {of: shopper, radius: 6}}
behaviors:
  visit: [{wait: "distance(self, target) / 2"}, {wait: target.duration}]
  main:
    buckets: next
    commit: true
    top: 3
    remember: 1min
    utility:
      - wait: random(1, 4)
)";
  for (const char* const motive : motives) {
    text += join("      - {use: visit, serves: ", motive,
                 R"x(, within: 40, funds: money, considerations: [
          {input: "distance(self, target)", range: [60, 0]},
          {input: crowd(target), range: [20, 0], output: [0.2, 1]}]}
)x");
  }
  return text;
}

void needs(benchmark::State& state) {
  const std::int64_t shoppers = state.range(0);
  const double side = 3 * std::sqrt(static_cast<double>(shoppers));
  Runtime runtime;
  std::uint64_t draws = 0;
  const auto scatter = [&](const Brain& brain, std::int64_t count) {
    const auto along = [&] {
      return static_cast<float>(side * unit_interval(random_bits(1, draws++)));
    };
    for (std::int64_t i = 0; i < count; ++i)
      runtime.place(runtime.spawn(brain), {along(), 0, along()});
  };
  for (const char* const motive : motives) {
    scatter(brain_of(join("wits: 1\nadvertises: {gains: {", motive,
                          ": 20}, price: 3, duration: 6s, capacity: 8}")),
            shoppers / 10 / std::ssize(motives));
  }
  scatter(brain_of(shopper_brain()), shoppers);
  for (int step = 0; step < 120; ++step) runtime.step(0.25);
  for ([[maybe_unused]] auto pass : state) runtime.step(1.0 / 60);
  state.SetItemsProcessed(state.iterations() * shoppers);
  state.counters["bytes_per_agent"] =
      static_cast<double>(runtime.memory_used()) / static_cast<double>(runtime.agent_count());
  state.SetLabel(join("hash ", runtime.state_hash()));
}

BENCHMARK(needs)
    ->Name("utility/wits/needs")
    ->Arg(10'000)
    ->Arg(100'000)
    ->Iterations(600)
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace wits::bench::utility
