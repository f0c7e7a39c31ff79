#include <gmock/gmock.h>

#include "stage/rehearsal.hpp"

namespace wits::stage {
namespace {

using testing::HasSubstr;

Files farm(const std::string& more = "") {
  return {{"scene.yaml", R"(settings: {coins: 100, open: true, oldest: 9}
map: {size: [30, 20], obstacles: [{at: [25, 15], radius: 0.3}]}
populations:
  hen:
    brain: hen.yaml
    limit: 2
    from: coop
    keys: {age: {between: [7, oldest]}, weight: {between: [1, 2]}, brown: {chance: 0.25}}
objects:
  coop: {tags: building, size: [4, 4], solid: true, keys: {cost: 60.0}}
  trough: {tags: building, radius: 1, keys: {cost: 10.4}}
purse: global.coins
commands:
  build:
    parameters: {kind: {type: kind, of: building}, at: point}
    if: global.open
    else: the yard is closed
    price: kind.cost
    spawn: kind
    at: at
    set: global.spent += price
  sell:
    parameters: {what: {type: agent, of: building}}
    price: -what.cost / 2
    remove: what
  hatch:
    parameters:
      at: point
      age: {type: int, min: 0, max: 12, optional: true}
      goal: {type: point, optional: true}
    spawn: hen
    at: at
    keys: [age, goal]
  feed:
    parameters: {who: {type: agent, of: hen}, grams: {type: float, default: 500}}
    change: who
    keys: {weight: who.weight + grams / 1000}
  extend: {price: 20, grow: [30, 0], set: limit.hen += 1}
  clap: {parameters: {at: point}, sound: {at: at}}
  close: {set: global.open = false}
  gamble: {parameters: {stake: float}, price: stake, set: "global.spent = random_int(1, 1000000) + 1"}
  overflow: {set: global.spent = global.coins * 100000000}
metrics: {coins: global.coins, spent: global.spent, hens: population.hen}
)" + more},
          {"hen.yaml", once("{if: goal.x > 0, go_to: goal, speed: 6}", R"(
blackboard: {age: 0, weight: 0.0, brown: false, goal: vec3}
global: {spent: 0}
senses: {ears: {hearing: {range: 5, of: clap}}})")}};
}

Order build(const char* kind, float x, float z) {
  return {"build", {{"kind", kind}, {"at", Vec3{x, 0, z}}}};
}

Order hatch(Vec3 at, Vec3 goal = {}) { return {"hatch", {{"at", at}, {"goal", goal}}}; }

/// The refusal, which must leave everything as it was, and be what a preview foretells.
Receipt refused(Rehearsal& scene, const Order& order, Refusal expected) {
  const std::uint64_t before = scene.stage.state_hash();
  EXPECT_EQ(scene.stage.preview(order).refusal, expected);
  Receipt receipt = scene.stage.order(order);
  EXPECT_EQ(receipt.refusal, expected) << receipt.reason;
  EXPECT_EQ(scene.stage.state_hash(), before);
  return receipt;
}

TEST(Commands, PlaceForAPriceAndSellForARefund) {
  Rehearsal scene(farm());
  const std::uint64_t before = scene.stage.state_hash();
  EXPECT_EQ(scene.stage.preview(build("coop", 10, 10)).price, 60);
  EXPECT_EQ(scene.stage.state_hash(), before);

  const Receipt coop = scene.stage.order(build("coop", 10, 10));
  ASSERT_TRUE(coop) << coop.reason;
  EXPECT_EQ(scene.position(coop.agent), (Vec3{10, 0, 10}));
  EXPECT_LT(scene.stage.map().room({10, 0, 10}), 0);
  EXPECT_EQ(scene.stage.order(build("trough", 13, 10)).price, 10);
  EXPECT_EQ(scene.metric("coins"), 30);
  EXPECT_EQ(scene.metric("spent"), 70);

  const Receipt sale = scene.stage.order({"sell", {{"what", Vec3{9, 0, 11}}}});
  EXPECT_EQ(sale.agent, coop.agent);
  EXPECT_EQ(scene.metric("coins"), 60);
  EXPECT_GT(scene.stage.map().room({10, 0, 10}), 0);
  refused(scene, {"sell", {{"what", coop.agent}}}, Refusal::bad_argument);
  EXPECT_TRUE(scene.stage.order({"sell", {{"what", "trough"}}}));
  EXPECT_TRUE(scene.all("trough").empty());
}

TEST(Commands, RefuseWithAReasonAndChangeNothing) {
  Rehearsal scene(farm());
  refused(scene, build("coop", 26, 15.9F), Refusal::place_taken);  // On a small obstacle.
  refused(scene, build("coop", 1, 10), Refusal::place_taken);      // Over the edge.
  ASSERT_TRUE(scene.stage.order(build("coop", 10, 10)));
  ASSERT_TRUE(scene.stage.order(build("trough", 20, 5)));
  EXPECT_EQ(refused(scene, build("coop", 20, 10), Refusal::cannot_afford).reason,
            "it costs 60, and there is 30");
  EXPECT_EQ(refused(scene, build("trough", 21, 5), Refusal::place_taken).reason,
            "there is no room for 'trough' at [21, 5]");
  EXPECT_THAT(refused(scene, {"biuld"}, Refusal::unknown_command).reason, HasSubstr("'build'?"));
  refused(scene, {"overflow"}, Refusal::fault);
  refused(scene, {"gamble", {{"stake", -2147483647.0}}}, Refusal::fault);
  ASSERT_TRUE(scene.stage.order({"close"}));
  EXPECT_EQ(refused(scene, build("trough", 3, 3), Refusal::not_allowed).reason,
            "the yard is closed");
}

TEST(Commands, CheckTheirArguments) {
  Rehearsal scene(farm());
  const auto reason = [&](const Order& order) {
    return refused(scene, order, Refusal::bad_argument).reason;
  };
  const Vec3 at{5, 0, 5};
  EXPECT_EQ(reason(build("hen", 5, 5)), "'kind' must be coop or trough, not 'hen'");
  EXPECT_EQ(reason({"hatch"}), "'at' is missing");
  EXPECT_THAT(reason({"hatch", {{"at", at}, {"agee", 1}}}), HasSubstr("did you mean 'age'?"));
  EXPECT_THAT(reason({"hatch", {{"at", at}, {"age", 13}}}), HasSubstr("number from 0 to 12"));
  EXPECT_THAT(reason({"hatch", {{"at", at}, {"age", 1.5}}}), HasSubstr("a whole number"));
  EXPECT_THAT(reason(hatch({NAN, 0, 1})), HasSubstr("must be a point"));
  EXPECT_THAT(reason({"gamble", {{"stake", NAN}}}), HasSubstr("must be a number"));
  EXPECT_THAT(reason({"sell", {{"what", scene.stage.order(hatch(at)).agent}}}),
              HasSubstr("a coop or trough"));
}

TEST(Commands, SpawnWithKeysChangeThemAndMakeNoise) {
  Rehearsal scene(farm());
  const Agent young = scene.stage.order({"hatch", {{"at", Vec3{5, 0, 5}}, {"age", 2}}}).agent;
  const Agent drawn = scene.stage.order(hatch({20, 0, 5})).agent;
  EXPECT_EQ(scene.get<int>(young, "age"), 2);
  EXPECT_GE(scene.get<int>(drawn, "age"), 7);
  EXPECT_EQ(scene.metric("hens"), 2);
  refused(scene, hatch({9, 0, 9}), Refusal::at_limit);

  const auto weight = scene.get<float>(young, "weight");
  ASSERT_TRUE(scene.stage.order({"feed", {{"who", young}}}));
  EXPECT_FLOAT_EQ(scene.get<float>(young, "weight"), weight + 0.5F);

  ASSERT_TRUE(scene.stage.order({"clap", {{"at", Vec3{6, 0, 5}}}}));
  scene.stage.tick();
  EXPECT_EQ(scene.get<int>(young, "ears.count"), 1);
  EXPECT_EQ(scene.get<int>(drawn, "ears.count"), 0);
}

TEST(Commands, DrawNewNumbersEachTime) {
  Rehearsal scene(farm());
  scene.stage.order({"gamble", {{"stake", 1}}});
  const std::optional<double> first = scene.metric("spent");
  scene.stage.order({"gamble", {{"stake", 1}}});
  EXPECT_NE(scene.metric("spent"), first);
}

TEST(Commands, GrowTheMapAndALimit) {
  for (const char* steering : {"steering=crowd", "steering=straight"}) {
    Rehearsal scene(farm(), {{}, {steering}});
    refused(scene, build("coop", 40, 10), Refusal::place_taken);
    ASSERT_TRUE(scene.stage.order({"extend"}));
    EXPECT_EQ(scene.stage.map().area().high, (Vec3{60, 0, 20}));
    EXPECT_LT(scene.stage.map().room({25, 0, 15}), 0);
    ASSERT_TRUE(scene.stage.order(build("coop", 40, 10)));
    for (const float z : {3.0F, 6.0F, 10.0F})
      EXPECT_TRUE(scene.stage.order(hatch({20, 0, z}, {55, 0, z})));
    scene.finish("go_to", 3);
    EXPECT_EQ(scene.counts("go_to").succeeded, 3U) << steering;
  }
}

TEST(Commands, LeaveNoWalkerInsideANewSolid) {
  for (const char* steering : {"steering=crowd", "steering=straight"}) {
    for (const float ahead : {0.0F, 1.0F, 2.55F}) {
      Rehearsal scene(farm(), {{}, {steering}});
      const Agent hen = scene.stage.order(hatch({4, 0, 10}, {20, 0, 10})).agent;
      scene.run(31 * tick_seconds);
      ASSERT_TRUE(scene.stage.order(build("coop", scene.position(hen).x + ahead, 10)));
      for (int tick = 0; tick < 360; ++tick, scene.stage.tick()) {
        ASSERT_GT(scene.stage.map().room(scene.position(hen)), 0.25F) << steering << ahead;
      }
      EXPECT_EQ(scene.counts("go_to").succeeded, 1U) << steering << ahead;
    }
  }
}

TEST(Spawning, DrawsKeysAndComesFromASource) {
  Rehearsal scene(farm(), {400, {"steering=straight"}});
  EXPECT_FALSE(scene.stage.place("hen"));
  scene.stage.order(build("coop", 50, 50));
  std::map<int, int> ages;
  int brown = 0;
  while (const Agent hen = scene.stage.place("hen")) {
    ++ages[scene.get<int>(hen, "age")];
    brown += scene.get<bool>(hen, "brown") ? 1 : 0;
    EXPECT_NEAR(scene.get<float>(hen, "weight"), 1.5, 0.5);
    EXPECT_LT(distance(scene.position(hen), {50, 0, 50}), 9);
  }
  EXPECT_THAT(ages, testing::ElementsAre(testing::Key(7), testing::Key(8), testing::Key(9)));
  EXPECT_NEAR(ages[9], 133, 35);
  EXPECT_NEAR(brown, 100, 30);
}

TEST(Timeline, GivesOrdersOnTimeAndWaitsIfAsked) {
  Files files = farm(R"(director: d.yaml
timeline:
  - {do: build, with: {kind: coop, at: [10, 10]}}
  - {time: 0.5, do: build, with: {kind: coop, at: [20, 10]}}
  - {time: 1, do: build, with: {kind: coop, at: [20, 5]}, wait: true}
  - {do: sell, with: {what: [10, 10]}})");
  files["d.yaml"] = once("[{wait: 2.5}, {set: global.coins += 20}]");
  Rehearsal scene(files);
  EXPECT_EQ(scene.all("coop").size(), 1U);
  scene.run(4);
  std::vector<std::pair<std::uint32_t, Refusal>> story;
  for (const JournalEntry& entry : scene.stage.journal()) {
    story.emplace_back(entry.tick, entry.receipt.refusal);
  }
  using testing::Pair;
  EXPECT_THAT(story,
              testing::ElementsAre(Pair(0, Refusal::accepted), Pair(30, Refusal::cannot_afford),
                                   Pair(180, Refusal::accepted), Pair(180, Refusal::accepted)));
  EXPECT_EQ(scene.position(scene.first("coop")), (Vec3{20, 0, 5}));
}

TEST(Endings, StopTheScene) {
  Rehearsal scene(farm("endings: {rich: global.coins > 500, poor: global.coins < 50}"));
  scene.run(0.5);
  EXPECT_EQ(scene.stage.ending(), nullptr);
  scene.stage.order(build("coop", 10, 10));
  scene.run(0.5);
  ASSERT_NE(scene.stage.ending(), nullptr);
  EXPECT_EQ(scene.stage.ending()->name, "poor");
  EXPECT_EQ(scene.stage.state().tick, 31U);
  refused(scene, build("trough", 3, 3), Refusal::scene_over);
}

TEST(Scaling, RepeatsAFloorPlan) {
  Rehearsal scene({{"scene.yaml", R"(map: {size: [20, 10], scaling: repeat}
populations: {ant: {brain: a.yaml, count: 10}}
objects: {hill: {at: [5, 5]}, flag: }
commands: {mark: {parameters: {at: point}, spawn: flag, at: at}}
timeline: [{do: mark, with: {at: [1, 1]}}])"},
                   {"a.yaml", once("succeed")}},
                  {62, {"steering=straight"}});
  EXPECT_EQ(scene.stage.map().area().high, (Vec3{60, 0, 20}));
  EXPECT_EQ(scene.all("ant").size(), 62U);
  ASSERT_EQ(scene.all("hill").size(), 6U);
  EXPECT_EQ(scene.position(scene.all("hill")[4]), (Vec3{25, 0, 15}));
  EXPECT_EQ(scene.position(scene.first("flag")), (Vec3{41, 0, 11}));
}

TEST(Commands, ReportEveryProblemWithItsPlace) {
  const Result<Scene> scene = load_files({{"scene.yaml", R"(settings: {coins: 1}
map: {size: [9, 9]}
objects:
  hut: {keys: {cost: 1, age: {among: 3}, size: {between: [3, 1]}}}
purse: coins
commands:
  build:
    parameters: {kind: {type: kind, of: huts}, n: integer}
    price: kind.cots
    spawn: knid
  fix: {parameters: {it: agent}, change: it, keys: {cots: 1, cost: "'much'"}, sett: 1}
  both: {spawn: hut, remove: hut}
timeline:
  - {time: 5, do: biuld}
  - {time: 5, do: fix, with: {ti: hut}}
  - {time: 1, do: fix, with: {it: hat}}
endings: {over: global.coin < 0})"}});
  for (const char* expected : {
           "4:30: 'age' must be a value or a way to draw one",
           "4:62: the high end must be from 3",
           "5:8: there is no numeric global key 'coins'; expected global.coins",
           "8:41: there is no population, object or tag 'huts'; did you mean 'hut'?",
           "8:51: a parameter's type must be",
           "scene.yaml:9:",
           "10:12: 'knid' is no population, object or parameter of type 'kind'; did you mean",
           "11:53: 'hut' has no key 'cots'; did you mean 'cost'?",
           "11:69: ",
           "11:79: unknown field 'sett'",
           "12:30: a command has only one of",
           "14:19: there is no command 'biuld'; did you mean 'build'?",
           "15:30: 'fix' needs 'it'",
           "16:12: this is earlier",
           "16:35: 'it' must be hut",
           "17:17: there is no key 'global.coin'",
       }) {
    EXPECT_THAT(to_string(scene.diagnostics()), HasSubstr(expected));
  }
}

TEST(Spawning, RefusesKindsThatCouldNotShareTheStage) {
  const Result<Scene> scene = load_files({{"scene.yaml", R"(map: {size: [9, 9]}
objects: {hut: {keys: {cost: 1}}, barn: {keys: {cost: 1.5}}})"}});
  EXPECT_THAT(to_string(scene.diagnostics()),
              HasSubstr("2:49: another brain declares the shared key 'cost' as int"));
}

TEST(Commands, TheManualsExampleRuns) {
  Rehearsal scene(files_of_page("playing.md"));
  scene.run(20);
  EXPECT_EQ(scene.metric("coins"), 15);
  ASSERT_NE(scene.stage.ending(), nullptr);
  EXPECT_EQ(scene.stage.ending()->name, "landowner");
}

}  // namespace
}  // namespace wits::stage
