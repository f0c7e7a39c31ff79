#include <gmock/gmock.h>

#include "stage/rehearsal.hpp"
#include "wits/why.hpp"

namespace wits::stage {
namespace {

Files village_files() {
  Files files{{"scene.yaml", *read_file(WITS_SOURCE_DIR "/examples/village/scene.yaml")}};
  for (const std::string name : {"director", "villager", "work", "building", "ox", "wolf"}) {
    files[name + ".brain.yaml"] =
        *read_file(WITS_SOURCE_DIR "/examples/village/" + name + ".brain.yaml");
  }
  return files;
}

/// The example, with walkers that go straight, which is quicker.
struct Village : Rehearsal {
  explicit Village(std::map<std::string, std::string> settings = {}, std::uint32_t people = 24)
      : Rehearsal(with(std::move(settings), people)) {}

  static Files with(std::map<std::string, std::string> settings, std::uint32_t people) {
    Files files = village_files();
    std::string& scene = files["scene.yaml"];
    settings["villager.brain.yaml, count"] =
        std::to_string(people) + ", area: [[38, 24], [62, 46]],";
    for (const auto& [name, value] : settings) {
      const std::size_t at = scene.find(name + ": ");
      scene.replace(at, scene.find('\n', at) - at, name + ": " + value);
    }
    scene += "steering: straight\n";
    return files;
  }

  [[nodiscard]] int with_role(const char* role) const {
    return static_cast<int>(std::ranges::count_if(all("villager"), [&](Agent villager) {
      return get<Symbol>(villager, "role") == Symbol(role);
    }));
  }
  /// The plans that run, outermost first.
  [[nodiscard]] std::vector<std::string> plans(Agent villager) const {
    std::vector<std::string> running;
    for (const PlanReport& report : plans_of(stage.runtime(), villager)) {
      if (report.state == PlanReport::State::running) running.push_back(to_string(report.steps));
    }
    return running;
  }
};

/// One villager, whose lot gives it the role, in fair weather and peace.
Village one(double lot, const char* rain_after = "999.0") {
  Village village({{"wolves", "0"}, {"rain_after", rain_after}}, 1);
  village.set(village.first("villager"), "lot", static_cast<float>(lot));
  return village;
}

// Each falls within its role's share, with the stocks of the tests below.
constexpr double woodcutters_lot = 0;
constexpr double farmers_lot = 0.3;
constexpr double bakers_lot = 0.45;
constexpr double builders_lot = 0.99;

TEST(VillageWork, TheWoodcutterFetchesToolsAndChopsOrInRainGathersSticks) {
  Village fair = one(woodcutters_lot);
  fair.set(fair.first("villager"), "global.wood", 1);
  fair.finish("chop", 3);
  fair.finish("walk", fair.counts("walk").succeeded + 1);
  fair.run(0.2);
  EXPECT_EQ(fair.counts("fetch").succeeded, 2U);
  EXPECT_EQ(fair.metric("wood"), 4);

  Village wet = one(woodcutters_lot, "0.0");
  wet.set(wet.first("villager"), "global.wood", 1);
  wet.run(2);
  EXPECT_THAT(wet.plans(wet.first("villager")),
              testing::ElementsAre(testing::HasSubstr("gather_sticks x3")));
}

TEST(VillageWork, TheFarmerLeadsAWillingOxToTheFieldAndPloughs) {
  Village village = one(farmers_lot);
  village.set(village.first("villager"), "global.grain", 0);
  village.finish("plough");
  EXPECT_EQ(village.counts("lead").succeeded, 1U);
  const auto is_beside = [&](Agent ox) {
    return village.get<bool>(ox, "willing") &&
           distance(village.position(ox), village.position(village.first("villager"))) < 5;
  };
  EXPECT_EQ(std::ranges::count_if(village.all("ox"), is_beside), 1);
  village.run(20);
  EXPECT_EQ(village.metric("grain"), 4);
}

TEST(VillageWork, TheBakerTurnsGrainAndWoodIntoBreadWhichTheHungryEat) {
  Village village = one(bakers_lot);
  const Agent baker = village.first("villager");
  village.set(baker, "global.bread", 0);
  village.finish("bake");
  EXPECT_EQ(village.metric("grain"), 3);
  EXPECT_EQ(village.metric("wood"), 3);
  village.set(baker, "hunger", 1.0F);
  village.finish("eat");
  village.run(0.1);
  EXPECT_EQ(village.metric("bread"), 2);
  EXPECT_EQ(village.metric("meals"), 1);
  EXPECT_EQ(village.counts("bake").started, 1U);
}

TEST(VillageWork, TheHallIsPlannedInThreeLayers) {
  Village village = one(builders_lot);
  const Agent builder = village.first("villager");
  village.set(builder, "global.wood", 40);
  for (int tick = 0; tick < 200 && village.plans(builder).size() < 3; ++tick) village.stage.tick();
  EXPECT_THAT(
      village.plans(builder),
      testing::ElementsAre("frame, roof", testing::StartsWith("supply, move(site), raise_beam x2"),
                           testing::EndsWith("take_timber x2")));
  village.finish("build", 10);
  village.run(6);
  EXPECT_EQ(village.metric("halls"), 1);
}

TEST(VillageWork, NoPlanFailsWhenTheStoreRunsOut) {
  Village village({{"wolves", "0"}}, 24);
  count_plan_failures(village.stage.runtime());
  village.set(village.first("villager"), "global.wood", 0);
  village.set(village.first("villager"), "global.grain", 0);
  village.run(45);
  EXPECT_GT(village.counts("bake").succeeded, 0U);
  EXPECT_GT(village.counts("build").succeeded, 0U);
  for (const PlanFailure& failure : plan_failures(village.stage.runtime()))
    ADD_FAILURE() << failure.why;
}

TEST(VillageLife, RolesFollowTheStocks) {
  Village village({{"wolves", "0"}}, 40);
  const Agent anyone = village.first("villager");
  village.set(anyone, "global.wood", 500);
  village.set(anyone, "global.bread", 500);
  village.run(1);
  const int farmers = village.with_role("farmer");
  const int woodcutters = village.with_role("woodcutter");
  EXPECT_GT(farmers, 2 * woodcutters);
  village.run(28);
  village.set(anyone, "global.wood", 0);
  village.set(anyone, "global.grain", 500);
  village.run(2);
  EXPECT_GT(village.with_role("woodcutter"), 2 * woodcutters);
  EXPECT_LT(village.with_role("farmer"), farmers / 2);
}

TEST(VillageLife, AtAnAttackTheBraveFightAndTheCowardlyHideThenAllGoBackToWork) {
  Village village(std::map<std::string, std::string>{{"raid_after", "5.0"}});
  village.run(8.3);
  int brave = 0;
  for (const Agent villager : village.all("villager")) {
    const bool fights = village.get<bool>(villager, "brave");
    brave += fights ? 1 : 0;
    EXPECT_THAT(village.plans(villager),
                testing::ElementsAre(testing::EndsWith(fights ? "shoot" : "hide")));
  }
  EXPECT_THAT(brave, testing::AllOf(testing::Gt(0), testing::Lt(24)));
  while (!village.all("wolf").empty()) village.run(0.5);
  village.run(1);
  EXPECT_GT(village.metric("wolves_slain"), 0);
  EXPECT_GT(village.counts("hide").halted, 0U);
  for (const Agent villager : village.all("villager")) {
    EXPECT_THAT(village.doing(villager), testing::Not(testing::AnyOf("run", "hide", "shoot")));
  }
  EXPECT_GT(village.metric("replans"), 0);
  EXPECT_GT(village.metric("plans"), 72);
  EXPECT_TRUE(village.stage.faults().empty());
}

TEST(VillageLife, HasOneHashOnAnyNumberOfThreads) {
  const auto hash = [](std::uint32_t threads) {
    Rehearsal village(village_files(), {}, {1, threads});
    village.run(4);
    EXPECT_GE(village.metric("plans"), 24);
    return village.stage.state_hash();
  };
  const std::uint64_t alone = hash(1);
  EXPECT_EQ(hash(2), alone);
  EXPECT_EQ(hash(7), alone);
}

}  // namespace
}  // namespace wits::stage
