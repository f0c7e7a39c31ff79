#include <map>

#include "planner/random_task.hpp"

namespace wits::planner {
namespace {

/// Small tasks never reach the guided engine through `Search`, so it is also run directly.
std::optional<double> guided_cost(Workshop& shop, const RandomTask& model) {
  auto* const memory = std::pmr::get_default_resource();
  Pruner pruner(memory);
  Task task(memory);
  if (pruner.run(shop.domain(), shop.request())) return std::nullopt;
  EXPECT_FALSE(task.build(shop.domain(), shop.request(), pruner));
  Forward forward(memory);
  Frontier frontier(memory);
  Effort effort;
  Buffer<std::uint32_t> path;
  forward.start(task, true, frontier, effort);
  Progress progress = Progress::running;
  while (progress == Progress::running) progress = forward.step(task, frontier, effort, path);
  if (progress != Progress::solved) return std::nullopt;
  std::vector<Step> plan;
  for (const std::uint32_t op : path) plan.push_back({task.operators[op].action});
  return model.cost_of(plan).value_or(-2);
}

void expect_same_in_slices(Workshop& shop) {
  Search sliced;
  sliced.start(shop.domain(), shop.request());
  while (sliced.status() == SearchStatus::searching) sliced.advance(1);
  EXPECT_TRUE(std::ranges::equal(sliced.plan(), shop.search.plan()));
  EXPECT_EQ(sliced.work(), shop.search.work());
}

void expect_least_cost(Workshop& shop, const RandomTask& model, double least) {
  shop.weight = 2;
  EXPECT_LE(shop.least_cost(), least < 0 ? -1 : 2 * least + 1e-9);
  shop.weight = 1;
  EXPECT_NEAR(shop.least_cost(), least, 1e-9);
  EXPECT_EQ(shop.search.status(), least < 0 ? SearchStatus::unsolvable : SearchStatus::solved);
  EXPECT_NEAR(model.cost_of(shop.search.plan()).value_or(-1), least, 1e-9);
  EXPECT_NEAR(guided_cost(shop, model).value_or(-1), least, 1e-9);
  expect_same_in_slices(shop);
}

void compare_with_exhaustive_search(RandomTask::Style style, int domains) {
  int solvable = 0;
  int unsolvable = 0;
  for (int seed = 0; seed < domains && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(join("seed ", seed));
    RandomTask model(style, seed);
    Workshop shop;
    model.describe_to(shop);
    std::map<Buffer<std::uint64_t>, double> cache;
    for (int request = 0; request < 3; ++request, model.restart()) {
      shop.values = model.start_values();
      const double least = model.least_cost().value_or(-1);
      ++(least < 0 ? unsolvable : solvable);
      expect_least_cost(shop, model, least);
      if (shop.search.start(shop.domain(), shop.request()) != SearchStatus::searching) continue;
      Buffer<std::uint64_t> key;
      shop.search.write_key(key);
      EXPECT_NEAR(cache.try_emplace(key, least).first->second, least, 1e-9);
    }
  }
  EXPECT_GT(solvable, domains / 2);
  EXPECT_GT(unsolvable, domains / 10);
}

TEST(RandomDomains, Flags) { compare_with_exhaustive_search(RandomTask::Style::flags, 100); }
TEST(RandomDomains, WiderThanAWord) { compare_with_exhaustive_search(RandomTask::Style::wide, 2); }
TEST(RandomDomains, NumbersOrdersAndTravel) {
  compare_with_exhaustive_search(RandomTask::Style::numbers, 60);
}

}  // namespace
}  // namespace wits::planner
