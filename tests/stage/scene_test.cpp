#include <gmock/gmock.h>

#include "stage/rehearsal.hpp"

namespace wits::stage {
namespace {

using testing::HasSubstr;

Files meadow(const std::string& more = "") {
  return {{"scene.yaml", R"(settings: {foxes: 2, pace: 1.5, weather: dry}
map:
  size: [40, 30]
  obstacles: [{at: [10, 10], radius: 2}, {count: 5, radius: 0.5}]
populations:
  fox: {brain: a.yaml, count: foxes}
  hare: {brain: a.yaml, count: 20, main: true, area: [[20, 0], [40, 30]], keys: {energy: 5}}
objects:
  well: {at: [30, 5], keys: {depth: 7}}
)" + more},
          {"a.yaml", once("{set: energy += global.pace}", "blackboard: {energy: 1.0}")}};
}

std::string problems_of(const Files& files, const SceneOptions& options = {}) {
  const Result<Scene> scene = load_files(files, options);
  EXPECT_FALSE(scene);
  return to_string(scene.diagnostics());
}

TEST(Scene, ScalesEverythingToKeepItsDensity) {
  const Rehearsal scene(meadow(), {.agents = 80});
  EXPECT_EQ(scene.stage.scene().size, (Vec3{80, 0, 60}));
  EXPECT_EQ(scene.all("hare").size(), 80U);
  EXPECT_EQ(scene.all("fox").size(), 8U);
  for (const Agent hare : scene.all("hare")) EXPECT_GE(scene.position(hare).x, 40);
  EXPECT_EQ(scene.position(scene.first("well")), (Vec3{60, 0, 10}));
  const std::span<const Obstacle> obstacles = scene.stage.map().obstacles();
  ASSERT_EQ(obstacles.size(), 21U);
  EXPECT_EQ(obstacles[0].footprint.center, (Vec3{20, 0, 20}));
  EXPECT_EQ(obstacles[0].footprint.radius, 4);
  EXPECT_EQ(obstacles[1].footprint.radius, 0.5F);
}

TEST(Scene, ASmallMapKeepsOneOfEverything) {
  const Rehearsal scene(meadow(), {.agents = 1});
  EXPECT_EQ(scene.all("hare").size(), 1U);
  EXPECT_EQ(scene.all("fox").size(), 1U);
}

TEST(Scene, SteeringFollowsTheCrowdsSizeUnlessChosen) {
  EXPECT_EQ(load_files(meadow(), {1800})->steering, Steering::crowd);
  EXPECT_EQ(load_files(meadow(), {1900})->steering, Steering::straight);
  EXPECT_EQ(load_files(meadow("steering: crowd"), {1900})->steering, Steering::crowd);
  EXPECT_EQ(load_files(meadow("steering: crowd"), {{}, {"steering=straight"}})->steering,
            Steering::straight);
  EXPECT_THAT(problems_of(meadow("steering: crowd"), {20'000}),
              HasSubstr("limit of 16000 walkers"));
}

TEST(Scene, AMetricCoversATagOrABrainUnlessAPopulationHasTheName) {
  const Rehearsal scene({{"scene.yaml", R"(map: {size: [40, 30]}
populations:
  red: {brain: hen.yaml, count: 2, tags: layer, keys: {eggs: 1}}
  white: {brain: hen.yaml, count: 1, tags: red, keys: {eggs: 10}}
objects: {nest: {count: 1, tags: layer, keys: {eggs: 100}}}
metrics:
  by_brain: {sum: eggs, of: hen}
  by_tag: {sum: eggs, of: layer}
  by_name: {sum: eggs, of: red})"},
                         {"hen.yaml", once("succeed", "blackboard: {eggs: 0}")}});
  EXPECT_EQ(scene.metric("by_brain"), 12);
  EXPECT_EQ(scene.metric("by_tag"), 102);
  EXPECT_EQ(scene.metric("by_name"), 2);
}

TEST(Scene, SettingsReachNumbersBrainsAndMetrics) {
  Rehearsal scene(meadow(R"(metrics:
  foxes: population.fox
  wet: global.weather == 'rain'
  most: {max: energy, of: hare}
  mean: {mean: energy, of: fox}
  depth: {sum: depth, of: well}
  clock: time
  width: map.size.x)"),
                  {.settings = {"foxes=3", "pace=2", "weather=rain"}});
  scene.run(2);
  const std::uint64_t hash = scene.stage.state_hash();
  EXPECT_EQ(scene.metric("foxes"), 3);
  EXPECT_EQ(scene.metric("wet"), 1);
  EXPECT_EQ(scene.metric("most"), 7);
  EXPECT_EQ(scene.metric("mean"), 3);
  EXPECT_EQ(scene.metric("depth"), 7);
  EXPECT_EQ(scene.metric("width"), 40);
  EXPECT_NEAR(scene.metric("clock").value_or(0), 2, 1e-6);
  EXPECT_EQ(scene.stage.state_hash(), hash);
}

TEST(Scene, SettingsReachKeysAndAdvertisements) {
  const Rehearsal scene(meadow(R"(  stall:
    at: [30, 20]
    keys: {stock: foxes}
    advertises: {price: pace}
)"),
                        {.settings = {"foxes=4", "pace=2.5"}});
  EXPECT_EQ(scene.get<int>(scene.first("stall"), "stock"), 4);
  EXPECT_EQ(scene.get<float>(scene.first("stall"), "price"), 2.5F);
}

TEST(Scene, ASpawnerFollowsTheDirectorsKeyUpToItsLimit) {
  Rehearsal scene(
      {{"scene.yaml", R"(
map: {size: [30, 30]}
director: director.yaml
populations: {guest: {brain: a.yaml, rate: global.fame, limit: 12}}
metrics: {fame: global.fame, age: {mean: age, of: guest}})"},
       {"a.yaml", once("succeed", "blackboard: {age: 30}")},
       {"director.yaml", once("[{wait: 5}, {set: global.fame = 2}]", "global: {fame: 0.0}")}});
  scene.run(5);
  EXPECT_EQ(scene.all("guest").size(), 0U);
  EXPECT_EQ(scene.metric("age"), std::nullopt);
  scene.run(3.5);
  EXPECT_NEAR(static_cast<double>(scene.all("guest").size()), 7, 1);
  scene.run(10);
  EXPECT_EQ(scene.all("guest").size(), 12U);
  EXPECT_EQ(scene.metric("fame"), 2);
}

TEST(Scene, AMistakeOfSyntaxInABrainBringsNoOtherError) {
  const Files sound{{"scene.yaml", R"(map: {size: [9, 9]}
director: b.yaml
populations: {hen: {brain: a.yaml, count: 1, keys: {eggs: 1}}}
metrics: {laid: global.laid, days: global.days})"},
                    {"a.yaml", once("{set: global.laid = global.days}",
                                    "blackboard: {eggs: 0}\nglobal: {laid: 0}")},
                    {"b.yaml", once("succeed", "global: {days: 0}")}};
  ASSERT_EQ(to_string(load_files(sound).diagnostics()), "");
  for (const std::string name : {"a.yaml", "b.yaml"}) {
    Files broken = sound;
    broken[name].insert(0, "tags: [a\n");
    const std::string problems = problems_of(broken);
    EXPECT_THAT(problems, testing::StartsWith(name));
    EXPECT_EQ(std::ranges::count(problems, '\n'), 1) << problems;
  }
}

// One more would hide whatever a stored brain has by its name.
TEST(Scene, OffersOnlyTheActionsOfFormat1Unasked) {
  const Result<Scene> scene = load_files(meadow());
  std::string names;
  for (const SceneAction& action : scene->actions) names += action.name + " ";
  EXPECT_EQ(names, "go_to wander flee use_object take play sound spawn pick_up put_down ");
}

TEST(Scene, ReportsEveryProblemWithItsPlace) {
  const std::string problems =
      problems_of({{"scene.yaml", R"(map:
  size: [40, 30]
  obstacles: [{at: [50, 10], radus: 2}]
populations:
  fox: {brain: a.yaml, count: -1, color: red}
  owl: {brain: missing.yaml, count: 1.5}
  hen: {brain: b.yaml, keys: {eggz: 1}}
actions:
  nap: {do: paly}
  peck: {do: play, duration: hungr, speed: 3}
metrics:
  eggs: {sum: egs, of: hen})"},
                   {"a.yaml", once("[peck, wandr]", "blackboard: {hunger: 1.0}")},
                   {"b.yaml", once("succeed", "blackboard: {eggs: 0}")}});
  for (const char* expected : {
           "scene.yaml:3:20: [50, 10] is not on the map",
           "scene.yaml:3:30: unknown field 'radus' in an obstacle; did you mean 'radius'?",
           "scene.yaml:5:31: 'count' must be from 0 to",
           "scene.yaml:5:42: 'color' must be like",
           "scene.yaml:6:16: missing.yaml: cannot read the file",
           "scene.yaml:6:37: 'count' must be a whole number",
           "scene.yaml:7:31: the brain has no key 'eggz'; did you mean 'eggs'?",
           "did you mean 'play'?",
           "scene.yaml:10:30: ",
           "did you mean 'hunger'?",
           "scene.yaml:10:37: unknown field 'speed'",
           "scene.yaml:12:15: 'hen' has no numeric key 'egs'; did you mean 'eggs'?",
           "a.yaml:4:16: ",
           "did you mean 'wander'?",
       }) {
    EXPECT_THAT(problems, HasSubstr(expected));
  }
}

TEST(Scene, DoesNotBlameAMetricForABrainThatDidNotLoad) {
  EXPECT_THAT(problems_of(meadow("metrics: {left: {sum: energy, of: hares}}")),
              HasSubstr("there is no population or object 'hares'; did you mean 'hare'?"));

  Files files = meadow("metrics: {left: {sum: energy, of: animal}}");
  files["a.yaml"] = once("{set: enrgy = 2}", "tags: [animal]\nblackboard: {energy: 1.0}");
  const std::string problems = problems_of(files);
  EXPECT_THAT(problems, HasSubstr("did you mean 'energy'?"));
  EXPECT_THAT(problems, testing::Not(HasSubstr("animal")));
}

TEST(Scene, RefusesBadSettings) {
  const auto with = [](const char* change) { return problems_of(meadow(), {{}, {change}}); };
  EXPECT_THAT(with("foxs=1"), HasSubstr("did you mean 'foxes'?"));
  EXPECT_THAT(with("foxes"), HasSubstr("write KEY=VALUE"));
  EXPECT_THAT(with("foxes=many"), HasSubstr("--set foxes=many: "));
  EXPECT_THAT(with("foxes=-2"), HasSubstr("scene.yaml:6:31: 'count' must be from 0"));
  EXPECT_THAT(with("steering=strait"), HasSubstr("did you mean 'straight'?"));
}

TEST(Scene, RefusesWhatIsNoSceneOrPastALimit) {
  const auto of = [](const char* text) { return problems_of({{"scene.yaml", text}}); };
  EXPECT_THAT(of("wits: 2\nmap: {size: [9, 9]}"), HasSubstr("version must be 1"));
  EXPECT_THAT(of("name: empty"), HasSubstr("a scene needs 'map'"));
  EXPECT_THAT(of("behaviors: {main: eat}"), HasSubstr("this is a brain"));
  EXPECT_THAT(of("map: {size: [1e9, 9]}"), HasSubstr("must be from 1 to 50000"));
  EXPECT_THAT(of("map: {size: [9, 9]}\nmetrics: {a: global.nothing}"),
              HasSubstr("scene.yaml:2:14: "));
  EXPECT_THAT(problems_of(meadow(), {7'000'000}), HasSubstr("limit of 8000000"));
  EXPECT_THAT(problems_of({{"scene.yaml", "map: {size: [9, 9]}"}}, {5}),
              HasSubstr("needs a main population"));
}

TEST(Scene, RefusesAnActionThatOnlyTheBrainDeclares) {
  Files files = meadow();
  files["a.yaml"] = once("bark", "blackboard: {energy: 1.0}\nactions: [bark]");
  EXPECT_THAT(problems_of(files), HasSubstr("a.yaml:5:9: the scene has no action 'bark'"));
}

TEST(Scene, SaysWhenThereIsNoRoom) {
  Result<Scene> scene =
      load_files({{"scene.yaml", R"(map: {size: [9, 9], obstacles: [{at: [4, 4], radius: 20}]}
populations: {fox: {brain: a.yaml, count: 1}})"},
                  {"a.yaml", once("succeed")}});
  ASSERT_TRUE(scene);
  EXPECT_THAT(to_string(Stage::open(*std::move(scene)).diagnostics()),
              HasSubstr("scene.yaml:2:15: there is no room on the map for 'fox'"));
}

TEST(Scene, TheManualsExampleRuns) {
  Rehearsal scene(files_of_page("stage.md"));
  scene.run(scene.stage.scene().ticks * tick_seconds);
  EXPECT_GT(scene.metric("eaten"), 0);
  EXPECT_TRUE(scene.stage.faults().empty());
}

}  // namespace
}  // namespace wits::stage
