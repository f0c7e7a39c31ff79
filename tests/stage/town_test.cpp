#include <gmock/gmock.h>

#include <filesystem>
#include <set>
#include <sstream>

#include "stage/rehearsal.hpp"
#include "wits/beliefs.hpp"
#include "wits/recording.hpp"
#include "wits/why.hpp"

namespace wits::stage {
namespace {

using TownSettings = std::vector<std::string>;

Files town_files() {
  Files files;
  for (const auto& file : std::filesystem::directory_iterator(WITS_SOURCE_DIR "/examples/town"))
    files[file.path().filename()] = *read_file(file.path());
  files["posts.asp"] += "% wits: 1\n";
  return files;
}

/// The example, with walkers that go straight.
struct Town : Rehearsal {
  explicit Town(TownSettings settings = {}, std::uint32_t citizens = 100, std::uint32_t threads = 1)
      : Rehearsal(town_files(), options(std::move(settings), citizens), {.threads = threads}) {
    count_plan_failures(stage.runtime());
  }

  static SceneOptions options(TownSettings settings, std::uint32_t citizens) {
    settings.emplace_back("steering=straight");
    return {.agents = citizens, .settings = std::move(settings)};
  }

  void run_until_there_is(std::string_view kind) {
    for (int halves = 0; halves < 400 && all(kind).empty(); ++halves) run(0.5);
  }
  template <class Test>
  [[nodiscard]] int count(std::string_view kind, const Test& test) const {
    return static_cast<int>(std::ranges::count_if(all(kind), test));
  }
  [[nodiscard]] int believers_in(const std::string& pattern) const {
    return count("citizen", [&](Agent citizen) {
      return *beliefs::Store(stage.runtime(), citizen)
                  .ask("PREFIX t: <http://example.org/town#> ASK { " + pattern + " }");
    });
  }
  /// Citizens who are being served.
  [[nodiscard]] int customers() const {
    const std::set<std::string> shopping{"browse", "queue", "haggle", "pay"};
    return count("citizen", [&](Agent citizen) { return shopping.contains(doing(citizen)); });
  }
  [[nodiscard]] int guards_near(Vec3 place) const {
    return count("guard", [&](Agent guard) { return distance(position(guard), place) < 9; });
  }
  [[nodiscard]] double figure(std::string_view name) const { return metric(name).value_or(-1); }

  void expect_no_warnings() const {
    for (const Fault& fault : stage.faults()) ADD_FAILURE() << fault.first.message;
    for (const PlanFailure& failure : plan_failures(stage.runtime())) ADD_FAILURE() << failure.why;
  }
};

TEST(TownLife, NewsOfTheMarketSpreadsByGossipAndThenLapses) {
  Town talking({"first_fire=999"});
  Town silent({"first_fire=999", "gossip=false"});
  for (Town* const town : {&talking, &silent}) {
    town->run_until_there_is("market");
    town->run(45);
  }
  EXPECT_GT(talking.believers_in("?market a t:Market"), 70);
  EXPECT_GT(talking.believers_in("?market t:heardFrom ?teller ; t:knownTo ?teller"), 60);
  EXPECT_LT(silent.believers_in("?market a t:Market"), 35);
  EXPECT_EQ(silent.believers_in("?market t:heardFrom ?teller"), 0);
  EXPECT_GT(talking.figure("market_sales"), 2 * silent.figure("market_sales"));

  talking.set(talking.first("town_hall"), "global.market_lasts", 0.0F);
  talking.run(80);
  EXPECT_EQ(talking.believers_in("?news ?is ?anything"), 0);
  talking.expect_no_warnings();
}

TEST(TownLife, MarketDayTakesTradeFromTheShops) {
  const TownSettings always{"first_fire=999", "first_market=1", "market_lasts=200",
                            "market_every=999"};
  Town market_day(always);
  Town plain_day({"first_fire=999", "first_market=999"});
  market_day.run(120);
  plain_day.run(120);
  EXPECT_EQ(plain_day.figure("market_sales"), 0);
  EXPECT_GT(market_day.figure("market_sales"), 80);
  EXPECT_LT(market_day.figure("shop_sales"), 0.75 * plain_day.figure("shop_sales"));
}

TEST(TownLife, AFireEmptiesTheShopsUntilItIsOut) {
  Town town({"first_fire=999", "first_market=999", "buckets=60"});
  town.run(20);
  ASSERT_GT(town.customers(), 5);
  town.stage.place("fire", town.position(town.first("tavern")));
  town.run(1);
  const double sales = town.figure("shop_sales");
  for (int second = 1; second < 29; ++second) {
    EXPECT_EQ(town.customers(), 0) << second;
    town.run(1);
  }
  EXPECT_EQ(town.figure("shop_sales"), sales);
  EXPECT_GT(town.counts("run").started, 5U);
  EXPECT_GT(town.figure("wasted_trips"), 0);
  EXPECT_GT(town.counts("gather").started, 0U);
  town.run(45);
  EXPECT_GT(town.figure("shop_sales"), sales + 15);
  town.expect_no_warnings();
}

TEST(TownWatch, RulesSendTheGuardsToTheFireAndTheMarket) {
  constexpr Vec3 west_gate{5, 0, 32};
  constexpr Vec3 east_gate{91, 0, 32};
  Town town({"first_fire=999", "first_market=999", "buckets=22"}, 5);
  const auto at_gates = [&] { return town.guards_near(west_gate) + town.guards_near(east_gate); };
  const auto on_duty = [&](const char* post) {
    return town.count("guard",
                      [&](Agent guard) { return town.get<Symbol>(guard, "duty") == Symbol(post); });
  };
  town.run(20);
  EXPECT_EQ(town.guards_near(west_gate), 1);
  EXPECT_EQ(town.guards_near(east_gate), 1);

  const Vec3 square = town.position(town.stage.place("market", Vec3{48, 0, 46}));
  town.run(10);
  EXPECT_EQ(town.guards_near(square), 2);
  EXPECT_EQ(at_gates(), 2);

  // Three for the fire and one for a gate leave one for the market.
  const Vec3 woodyard = town.position(town.first("woodyard"));
  town.stage.place("fire", woodyard);
  town.run(2);
  EXPECT_EQ(on_duty("fire"), 3);
  EXPECT_EQ(on_duty("square"), 1);
  town.run(17);  // One comes from the far gate, out of sight of the fire.
  EXPECT_EQ(town.guards_near(woodyard), 3);
  EXPECT_EQ(at_gates(), 1);
  town.run(12);
  EXPECT_EQ(town.figure("fires_put_out"), 1);
  EXPECT_EQ(on_duty("fire"), 0);
  EXPECT_EQ(town.figure("solves"), 4);
  town.expect_no_warnings();
}

TEST(TownLife, StaysAliveAndItsStateDoesNotGrow) {
  Town town({}, 40);
  const auto largest_save = [&](int minutes) {
    std::size_t most = 0;
    for (int i = 0; i < 4 * minutes; ++i) {
      town.run(15);
      most = std::max(most, town.stage.save()->size());
    }
    return most;
  };
  const std::size_t early = largest_save(6);
  const double meals = town.figure("meals");
  const double rumours = town.figure("rumours");
  EXPECT_LT(largest_save(12), early + early / 4);
  EXPECT_GT(town.figure("meals"), 2.5 * meals);
  EXPECT_GT(town.figure("rumours"), 2 * rumours);
  EXPECT_GE(town.figure("fires"), 10);
  EXPECT_GE(town.figure("markets"), 8);
  town.expect_no_warnings();
}

TEST(TownLife, ManyWardsBehaveLikeFew) {
  Town few({}, 400);
  Town many({}, 1200);
  few.run(45);
  many.run(45);
  EXPECT_EQ(many.all("guard").size(), 60U);
  for (const char* const name : {"meals", "shop_sales", "plans"})
    EXPECT_NEAR(many.figure(name) / few.figure(name), 3, 0.6) << name;
  many.expect_no_warnings();
}

/// Three blocks of citizens, who all meet with a market and a fire within seconds.
constexpr std::uint32_t crowd_of_citizens = 2100;
const TownSettings hurried{"first_market=1", "first_fire=3"};

TEST(TownHash, IsTheSameOnAnyNumberOfThreads) {
  const auto hash = [](std::uint32_t threads) {
    Town town(hurried, crowd_of_citizens, threads);
    town.run(6);
    for (const char* const name : {"plans", "solves", "rumours", "fires", "postings"})
      EXPECT_GT(town.figure(name), 10) << name;
    return town.stage.state_hash();
  };
  const std::uint64_t alone = hash(1);
  EXPECT_EQ(hash(2), alone);
  EXPECT_EQ(hash(7), alone);
}

TEST(TownHash, IsTheSameWithoutSimdAcrossSavesAndInReplay) {
  Town whole(hurried, crowd_of_citizens, 2);
  Recorder recorder = *Recorder::start(whole.stage.runtime(), {.keep_seconds = 60});
  whole.run(10);
  EXPECT_GT(whole.figure("market_sales"), 0);

  setenv("WITS_SIMD", "off", 1);  // NOLINT(concurrency-mt-unsafe): no thread reads it meanwhile.
  Town scalar(hurried, crowd_of_citizens);
  unsetenv("WITS_SIMD");  // NOLINT(concurrency-mt-unsafe)
  scalar.run(10);
  EXPECT_EQ(scalar.stage.state_hash(), whole.stage.state_hash());

  Town saved(hurried, crowd_of_citizens);
  for (const double seconds : {1.5, 2.5, 3.0, 3.0}) {
    saved.run(seconds);
    Result<Stage> loaded = Stage::load(
        *load_files(town_files(), Town::options(hurried, crowd_of_citizens)), *saved.stage.save());
    ASSERT_EQ(to_string(loaded.diagnostics()), "");
    saved.stage = *std::move(loaded);
  }
  EXPECT_EQ(saved.stage.state_hash(), whole.stage.state_hash());

  Result<Replay> replay = Replay::start(*recorder.recording());
  ASSERT_EQ(to_string(replay.diagnostics()), "");
  while (replay->step()) {
  }
  EXPECT_FALSE(replay->difference());
  EXPECT_EQ(replay->runtime().state_hash(), whole.stage.runtime().state_hash());
}

std::string with_single_spaces(std::string text) {
  const auto are_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
  text.erase(std::unique(text.begin(), text.end(), are_spaces), text.end());
  return text;
}

TEST(TownLife, TheManualsWhyPassesThroughFiveTechniques) {
  const std::string page = *read_file(WITS_SOURCE_DIR "/docs/town.md");
  const std::size_t begin = page.find("Agent ", page.find("```text"));
  const std::string shown = page.substr(begin, page.find("```", begin) - begin);
  const Question question{static_cast<std::uint32_t>(std::stoul(shown.substr(6))),
                          std::stoul(shown.substr(shown.find("at tick ") + 8))};
  Town town;
  Recorder recorder = *Recorder::start(town.stage.runtime(), {.keep_seconds = 1e6});
  town.run(static_cast<double>(question.tick) * tick_seconds);
  const std::string told = with_single_spaces(to_string(*why(*recorder.recording(), question)));

  std::istringstream lines(with_single_spaces(shown));
  std::size_t at = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with("...")) continue;
    ASSERT_NE(at = told.find(line, at), std::string::npos) << line << "\nis not in\n" << told;
  }
  for (const char* const link :
       {"\npriority", "\nutility", "\nplan for", "\nstates", "by its derivation", "?teller"})
    EXPECT_THAT(shown, testing::HasSubstr(link));
}

}  // namespace
}  // namespace wits::stage
