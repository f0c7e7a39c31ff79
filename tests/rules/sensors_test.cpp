#include "rules/desk.hpp"
#include "support/shared.hpp"

namespace wits::test {
namespace {

using Sensors = RulesTest;

TEST_F(Sensors, SpellEveryKindOfValueInTheFlatShape) {
  builder.actions.function("speed", [] { return 7; });
  const Agent agent = spawn(rule_brain(R"y(
name: Asteroid(Clone)
blackboard: {n: -3, ok: true, f: 0.256, mood: {type: symbol, value: calm}, at: "vec3(1, 0, 2.5)",
             pack.wood: 2, pack.full: false})y",
                                       R"(sensors: [n, ok, mood, pack, {f: {value: f, scale: 100}},
                {At: {value: at, scale: 2, object: ship}}, {fast: speed()}])"));
  step();
  EXPECT_THAT(decision(agent).facts,
              ElementsAre("currentBrainID(1)", "n(asteroidClone,objectIndex(1),-3)",
                          "ok(asteroidClone,objectIndex(1),true)",
                          R"(mood(asteroidClone,objectIndex(1),"calm"))",
                          "pack_wood(asteroidClone,objectIndex(1),2)",
                          "pack_full(asteroidClone,objectIndex(1),false)",
                          "f(asteroidClone,objectIndex(1),26)", "at_x(ship,objectIndex(1),2)",
                          "at_y(ship,objectIndex(1),0)", "at_z(ship,objectIndex(1),5)",
                          "fast(asteroidClone,objectIndex(1),7)"));
}

TEST_F(Sensors, FollowListsGridsAndMapsAsTheyGrowAndShrink) {
  const Agent agent = spawn(rule_brain("blackboard: {l: [4], g: [[1, 2]], names: [\"'a'\"]}",
                                       "sensors: {l: , g: , m: {value: l, keys: names}}"));
  step();
  EXPECT_THAT(sensed(agent),
              ElementsAre("l(t,objectIndex(1),0,4)", "g(t,objectIndex(1),0,0,1)",
                          "g(t,objectIndex(1),0,1,2)", R"(m(t,objectIndex(1),"a",4))"));
  set_to(agent, "l", "[5, 6]");
  set_to(agent, "names", "[\"'b'\", \"'c'\"]");
  set_to(agent, "g", "grid<int>");
  step(2);
  EXPECT_THAT(sensed(agent),
              ElementsAre("l(t,objectIndex(1),0,5)", "l(t,objectIndex(1),1,6)",
                          R"(m(t,objectIndex(1),"b",5))", R"(m(t,objectIndex(1),"c",6))"));
  set_to(agent, "l", "[5]");
  step();
  EXPECT_THAT(faults(), HasSubstr("the map has 2 keys for 1 values"));
}

TEST_F(Sensors, NestCollectionsAndTakeAnyShape) {
  const Agent agent = spawn(rule_brain("blackboard: {l: [4, 5]}", R"y(sensors:
        pairs: {each: l, as: outer, where: outer > 4, fields: {sum: {each: l, value: outer + it}}}
        deep: {shape: nested, fields: {body.parts: {each: l, fields: {part.size: it}}}}
        old: {value: "l[0]", fact: "conf(obj(comp(prop(Value))))."}
        sparse: {each: l, where: it == 5, fact: five(Index1)})y"));
  step();
  EXPECT_THAT(sensed(agent),
              ElementsAre("pairs_sum(t,objectIndex(1),1,0,9)", "pairs_sum(t,objectIndex(1),1,1,10)",
                          "deep(t,objectIndex(1),body(parts(0,part(size(4)))))",
                          "deep(t,objectIndex(1),body(parts(1,part(size(5)))))",
                          "conf(obj(comp(prop(4))))", "five(1)"));
}

TEST_F(Sensors, GiveEachEntityItsOwnFactsAndWindow) {
  const Agent agent = spawn(rule_brain(
      "published: {speed: 0}\nblackboard: {friend: entity}",
      "sensors: {friend: , top: {of: car, value: it.speed, aggregate: max, window: 50}}"));
  const Brain car = load("name: car\npublished: {speed: 1}");
  step(2);
  EXPECT_THAT(sensed(agent), IsEmpty());
  const Agent first = runtime.spawn(car);
  const Agent second = runtime.spawn(car);
  set(second, "speed", 9);
  step();
  set(second, "speed", 2);
  set(agent, "friend", second);
  step(2);
  EXPECT_THAT(sensed(agent),
              ElementsAre("friend(t,objectIndex(1),1026)", "top(car,objectIndex(1025),1)",
                          "top(car,objectIndex(1026),9)"));
  runtime.despawn(first);
  step(2);
  EXPECT_THAT(sensed(agent), ElementsAre(testing::_, "top(car,objectIndex(1026),9)"));
  runtime.spawn(car);
  step(2);
  EXPECT_EQ(sensed(agent)[1], "top(car,objectIndex(16778241),1)") << "a newcomer has a new id";
}

TEST_F(Sensors, ReportWhatDoesNotFit32Bits) {
  const Agent agent =
      spawn(rule_brain("blackboard: {far: 3e7}", "sensors: {far: {value: far, scale: 100}}"));
  EXPECT_THAT(faults(), HasSubstr("does not fit the 32 bits"));
  EXPECT_EQ(runtime.status(agent), Status::failure);
  EXPECT_EQ(solves(), 0U);
}

TEST_F(Sensors, NothingIsDecidedWhileTheLatestSampleIsAFault) {
  for (const std::string value : {"far * 1.0", "items[far]"}) {
    Desk desk;
    const Agent agent =
        desk.spawn(rule_brain("blackboard: {far: 30000000, items: [0.5]}",
                              "sensors: {s: {value: '" + value + "', scale: 100, window: 1}}"));
    EXPECT_THAT(desk.faults(), HasSubstr("30000000"));
    EXPECT_EQ(desk.runtime.status(agent), Status::failure) << value;
    EXPECT_EQ(desk.solves(), 0U) << value;
    desk.set(agent, "far", 0);
    desk.step();
    EXPECT_EQ(desk.solves(), 1U) << value;
  }
}

TEST_F(Sensors, MistakesAreNamed) {
  const auto problems = [&](const std::string& sensors) {
    return problems_of(rule_brain("blackboard: {n: 0, f: 0.5, l: [1]}", "sensors: " + sensors));
  };
  EXPECT_THAT(
      problems("[f]"),
      HasSubstr("t.yaml:6:17: 'f' holds fractions, but ASP has only integers; give it a 'scale'"));
  EXPECT_THAT(problems("{épée: n}"), HasSubstr("'épée' cannot be a name in facts"));
  EXPECT_THAT(problems("[nn]"), HasSubstr("there is no key 'nn'"));
  EXPECT_THAT(problems("{a: {value: n, fact: 'a(Index1,Value)'}}"),
              HasSubstr("'Index1' is none of Index and Value"));
  EXPECT_THAT(problems("{a: {value: n, fact: 'a(Value'}}"), HasSubstr("expected ',' or ')'"));
  EXPECT_THAT(problems("{a: {value: n, range: [3, 1]}}"), HasSubstr("a range is [least, most]"));
  EXPECT_THAT(problems("{a: {each: n}}"), HasSubstr("'each' needs a list or a grid"));
  EXPECT_THAT(problems("{a: {value: n, windw: 3}}"), HasSubstr("did you mean 'window'?"));
  EXPECT_THAT(
      problems("{a: {value: l, range: [0, 3]}}"),
      HasSubstr(
          "warning: the program cannot be grounded once, since the sensor 'a' has no 'size'"));
}

TEST_F(Sensors, ABodyPredicateThatNothingSuppliesIsAWarning) {
  const std::string keys = "blackboard: {health: 0}";
  EXPECT_EQ(
      problems_of(rule_brain(keys, "sensors: [health]", "a :- health(_,_,1), currentBrainID(_).")),
      "");
  EXPECT_THAT(problems_of(rule_brain(keys, "sensors: [health]", "b.\na :- helth(_,_,1).")),
              testing::AllOf(HasSubstr("t.yaml:9:"), HasSubstr("warning"), HasSubstr("helth")));
}

TEST_F(Sensors, TheTemplateShowsEveryFactAndIsAProgram) {
  const std::string text = rules::fact_template(load(rule_brain(
      "blackboard: {g: grid<float>, mode: string}\nactions: {go: {to: vec3}}",
      "sensors: {g: {value: g, scale: 10}}\n      actuators: [mode]\n      actions: go")));
  EXPECT_THAT(text,
              HasSubstr("% g (float, times 10)\n% g(t,objectIndex(Index),Index1,Index2,Value).\n"));
  EXPECT_THAT(
      text,
      HasSubstr(
          "% setOnActuator(mode(t,objectIndex(Index),Value)) :- objectIndex(mode,Index), ..."));
  EXPECT_THAT(text, HasSubstr("actionArgument(Order,\"to\",Value)"));
  EXPECT_EQ(problems_of(rule_brain("", "", text)), "");
}

TEST_F(Sensors, RunThinkEnginesTrafficEncodingAsItIs) {
  const std::string encoding = shared_path("corpus/asp/real/traffic/Intersection-1.asp");
  if (!read_file(encoding)) GTEST_SKIP();
  const std::string yaml = R"y(wits: 1
blackboard: {red: 0, lights1: [11], lights2: [22]}
published: {x: 100, z: 100, segment: 0}
behaviors:
  main:
    rules:
      files: )y" + encoding +
                           R"y(
      shape: nested
      object: intersection1
      sensors:
        inter1:
          fields:
            intersection.x: x
            intersection.z: z
            intersection.toSetRed: red
            intersection.lightsNbr1: {each: lights1, fields: {segment.id: it, segment.x: 100, segment.z: 150}}
            intersection.lightsNbr2: {each: lights2, fields: {segment.id: it, segment.x: 150, segment.z: 100}}
        van:
          of: carVan
          fields: {vehicleAI.x: it.x, vehicleAI.z: it.z, vehicleAI.currentSegment: it.segment,
                   vehicleAI.vehicleStatus.value: 0}
      actuators:
        inter1Act: {fields: {intersection.toSetRed: red}}
)y";
  const Agent lights = runtime.spawn(built(load_brain("/t.yaml", {}, [&](const std::string& path) {
    return path == "/t.yaml" ? Result<std::string>(yaml) : read_file(path);
  })));
  const Agent van = spawn("name: carVan\npublished: {x: 100, z: 105, segment: 11}");
  step(2);
  EXPECT_EQ(show(lights, "red"), "2");
  set(van, "segment", 22);
  set(van, "x", 105);
  set(van, "z", 100);
  step(2);
  EXPECT_EQ(show(lights, "red"), "1");
}

}  // namespace
}  // namespace wits::test
