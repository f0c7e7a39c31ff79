#include <cmath>

#include "planner/workshop.hpp"
#include "support/counting_memory.hpp"

namespace wits::planner {
namespace {

/// Carries balls between two rooms, two at a time: too many states for the quick engines.
struct Porter : Workshop {
  explicit Porter(int balls) {
    const Variable far = flag("far");
    const Variable load = number("load");
    add(Action("out").needs(is(far, false)).set(far, 1));
    add(Action("back").needs(is(far)).set(far, 0));
    const Fact has_room = test(value_of(load), Compare::less, 2);
    for (int index = 0; index < balls; ++index) {
      const Variable ball = symbol(join("ball", index), {"here", "held", "there"});
      Action take(join("take", index));
      add(take.needs(exactly(ball, 0))
              .needs(is(far, false))
              .needs(has_room)
              .set(ball, 1)
              .add(load, 1));
      Action drop(join("drop", index));
      add(drop.needs(exactly(ball, 1)).needs(is(far)).set(ball, 2).subtract(load, 1));
      goal.push_back(exactly(ball, 2));
    }
  }
};

/// Counts up in twos towards an odd number.
struct EndlessCounter : Workshop {
  explicit EndlessCounter(double cost) {
    const Variable count = number("count");
    add(Action("step").add(count, 2).cost(cost));
    goal = {exactly(count, 7)};
  }
};

void expect_same_result(const Search& search, const Search& whole) {
  EXPECT_EQ(search.status(), whole.status());
  EXPECT_TRUE(std::ranges::equal(search.plan(), whole.plan()));
  EXPECT_EQ(search.work(), whole.work());
  EXPECT_EQ(search.expanded(), whole.expanded());
}

TEST(Slices, ACopyGoesOnAloneAndWorkRestoresASearch) {
  Porter porter(6);
  ASSERT_EQ(porter.least_cost(), 17);
  auto original = std::make_unique<Search>();
  original->start(porter.domain(), porter.request());
  ASSERT_EQ(original->advance(porter.search.work() / 2), SearchStatus::searching);

  Search restored;
  restored.start(porter.domain(), porter.request());
  restored.advance(original->work() - restored.work());
  expect_same_result(restored, *original);

  Search copy = *original;
  original.reset();
  copy.advance();
  expect_same_result(copy, porter.search);
}

TEST(Slices, StayNearTheirBudget) {
  Porter porter(6);
  Search search;
  search.start(porter.domain(), porter.request());
  int slices = 0;
  for (; search.status() == SearchStatus::searching; ++slices) {
    const std::uint64_t before = search.work();
    search.advance(2000);
    EXPECT_LT(search.work() - before, 3000U);
  }
  EXPECT_GT(slices, 10);
}

TEST(Slices, ACancelledSearchStopsAndCanBeReused) {
  Porter porter(4);
  porter.search.start(porter.domain(), porter.request());
  porter.search.advance(100);
  porter.search.cancel();
  EXPECT_EQ(porter.search.advance(), SearchStatus::idle);
  EXPECT_EQ(porter.least_cost(), 11);
}

TEST(Memory, ComesFromTheResourceAndOnlyWhileCold) {
  Porter porter(6);
  Workshop simple;
  const Variable lit = simple.flag("lit");
  simple.add(Action("light").set(lit, 1));
  simple.goal = {simple.is(lit)};
  const std::array<std::pair<const Domain*, Request>, 2> requests{
      {{&porter.domain(), porter.request()}, {&simple.domain(), simple.request()}}};

  test::CountingMemory memory;
  test::CountingMemory stray;
  std::pmr::memory_resource* const usual = std::pmr::set_default_resource(&stray);
  Search search(&memory);
  for (const bool warm : {false, true}) {
    memory.allocations = 0;
    for (const auto& [domain, request] : requests) {
      search.start(*domain, request);
      EXPECT_EQ(search.advance(), SearchStatus::solved);
    }
    EXPECT_EQ(memory.allocations == 0, warm);
  }
  EXPECT_EQ(Search(search).cost(), 1);
  std::pmr::set_default_resource(usual);
  EXPECT_EQ(stray.allocations, 0);
}

TEST(Weight, TradesCostForSpeed) {
  Porter porter(8);
  ASSERT_EQ(porter.least_cost(), 23);
  const std::uint64_t full_work = porter.search.work();
  porter.weight = 3;
  EXPECT_THAT(porter.least_cost(), testing::AllOf(testing::Ge(23), testing::Le(69)));
  EXPECT_LT(porter.search.work() * 4, full_work);
}

TEST(SearchLimits, AnEndlessCounterIsNeverCalledUnsolvable) {
  for (const double cost : {0, 1}) {
    EndlessCounter counter(cost);
    counter.limits.work = 100'000;
    EXPECT_EQ(counter.solve(), "the search reached its work limit");
    EXPECT_EQ(counter.search.status(), SearchStatus::limit);
    EXPECT_LT(counter.search.work(), 101'000U);
    counter.limits = {.memory = 100'000};
    EXPECT_EQ(counter.solve(), "the search reached its memory limit");
    EXPECT_EQ(counter.search.status(), SearchStatus::limit);
  }
}

TEST(SearchLimits, LargeAmountsNeedLittleSearch) {
  Workshop store;
  for (const char* const name : {"wood", "stone", "bread"}) {
    const Variable stock = store.number(name);
    store.add(Action(name).add(stock, 1));
    store.goal.push_back(store.at_least(stock, 200));
  }
  EXPECT_EQ(store.least_cost(), 600);
  EXPECT_EQ(store.search.plan().size(), 3U);
  EXPECT_LT(store.search.expanded(), 1000U);
}

TEST(SearchLimits, ATaskTooHardForPairCostsMovesToLandmarks) {
  Workshop hall;
  for (int index = 0; index < 40; ++index) {
    const Variable lit = hall.flag(join("lit", index));
    hall.add(Action(join("light", index)).set(lit, 1));
    hall.goal.push_back(hall.is(lit));
  }
  EXPECT_EQ(hall.least_cost(), 40);
}

TEST(SearchLimits, ALongChainNeedsLittleMemory) {
  Workshop track;
  const Variable place = track.number("place");
  for (int from = 0; from < 500; ++from) {
    track.add(Action("on").needs(track.exactly(place, from)).set(place, from + 1));
  }
  track.goal = {track.exactly(place, 500)};
  track.limits.memory = 100'000;
  EXPECT_EQ(track.least_cost(), 500);
}

TEST(SearchLimits, FreeCyclesEnd) {
  Workshop dial;
  const Variable turn = dial.number("turn");
  dial.add(Action("up").needs(dial.test(value_of(turn), Compare::less, 4)).add(turn, 2).cost(0));
  dial.add(Action("down").needs(dial.at_least(turn, 2)).subtract(turn, 2).cost(0));
  dial.goal = {dial.exactly(turn, 3)};
  dial.solve();
  EXPECT_EQ(dial.search.status(), SearchStatus::unsolvable);
}

TEST(SearchLimits, ADomainThatGrowsAsItsSquareIsRefused) {
  Workshop shop;
  const Variable coins = shop.number("coins");
  for (int price = 0; price < 7100; ++price) {
    shop.add(Action("buy").needs(shop.at_least(coins, price)).subtract(coins, price));
  }
  EXPECT_THAT(to_string(std::move(shop).build().diagnostics()),
              testing::HasSubstr("more than 50000000 times"));
}

TEST(Costs, BadConstantsAreRefusedByTheBuilder) {
  for (const double cost : {-1.0, std::nan(""), HUGE_VAL}) {
    DomainBuilder builder;
    builder.add(Action("cheat").cost(cost));
    const auto domain = std::move(builder).build();
    ASSERT_FALSE(domain);
    EXPECT_THAT(to_string(domain.diagnostics()), testing::HasSubstr("'cheat' costs"));
  }
}

TEST(Costs, BadParametersStatesRatesAndAnswersAreErrors) {
  for (const double bad : {-1.0, std::nan("")}) {
    for (const int source : {0, 1, 2, 3}) {
      Workshop shop;
      const Variable price = shop.number("price");
      const Variable done = shop.flag("done");
      Action action("cheat");
      if (source <= 1) action.cost(value_of(price));
      if (source == 1) action.add(price, 1);
      if (source == 2) action.go(shop.number("position"), 1, value_of(price));
      if (source == 3) action.asks_context();
      shop.add(action.set(done, 1));
      shop.goal = {shop.is(done)};
      shop.places = {{}, {1, 0, 0}};
      shop.values[price] = bad;
      shop.context = [bad](ActionId) { return bad; };
      EXPECT_EQ(shop.solve(), "the cost of 'cheat' is not a number from 0 to 1e15") << source;
      EXPECT_EQ(shop.search.status(), SearchStatus::error);
    }
  }
}

TEST(Requests, ThatDoNotFitAreErrors) {
  Porter porter(1);
  const Request good = porter.request();
  const std::array<Fact, 1> unknown{999};
  const std::array<std::uint8_t, 1> too_few{1};
  for (const Request& request : {Request{.goal = good.goal}, Request{good.values, unknown},
                                 Request{good.values, good.goal, {}, too_few},
                                 Request{.values = good.values, .weight = 0.5}}) {
    EXPECT_EQ(porter.search.start(porter.domain(), request), SearchStatus::error);
  }
}

TEST(WhyNoPlan, NamesTheDeepestMissingCondition) {
  Workshop smith;
  const Variable coins = smith.number("coins");
  const Variable ore = smith.flag("ore");
  const Variable sword = smith.flag("sword");
  smith.add(Action("buy").needs(smith.at_least(coins, 5)).subtract(coins, 5).set(ore, 1));
  smith.add(Action("forge").needs(smith.is(ore)).set(sword, 1));
  smith.goal = {smith.is(sword)};
  EXPECT_EQ(smith.solve(), "nothing achieves 'coins >= 5'");
}

TEST(CacheKeys, IgnoreWhatCannotMatterAndHoldAllThatCan) {
  Workshop walker;
  const Variable position = walker.number("position");
  const Variable mood = walker.flag("mood");
  const Variable rate = walker.number("rate");
  walker.add(Action("walk").go(position, 1, value_of(rate)).asks_context());
  walker.add(Action("sulk").set(mood, 1));
  walker.goal = {walker.near(position, 1)};
  walker.places = {{}, {10, 0, 0}};
  const auto key = [&walker] {
    Buffer<std::uint64_t> words;
    EXPECT_EQ(walker.search.start(walker.domain(), walker.request()), SearchStatus::searching);
    const std::uint64_t hash = walker.search.write_key(words);
    return std::pair(hash, words);
  };
  auto last = key();
  walker.values[mood] = 1;
  EXPECT_EQ(key(), last);
  const std::vector<std::function<void()>> changes{
      [&] { walker.values[rate] = 3; }, [&] { walker.places[0].x = 1; },
      [&] { walker.context = [](ActionId) { return 2; }; }, [&] { walker.weight = 2; },
      [&] { walker.limits.work = 5; }};
  for (const auto& change : changes) {
    change();
    const auto before = std::exchange(last, key());
    EXPECT_NE(last.first, before.first);
    EXPECT_NE(last.second, before.second);
  }
}

}  // namespace
}  // namespace wits::planner
