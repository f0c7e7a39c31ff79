#include "formats/outline.hpp"
#include "wits/runtime.hpp"

namespace wits::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// The node stands on line 9, from column 9.
std::string brain_with(const std::string& node) {
  return R"(wits: 1
blackboard: {home: vec3, energy: 100.0, tired: false}
events: [alarm]
actions:
  {eat: , idle: , go_to: {to: vec3, speed: 1.5, timeout: 9}, recover: {children: 2, parameters: {tries: 1}}}
behaviors:
  patrol: {parameters: {speed: 1}, go_to: {to: home, speed: speed}}

  main: )" +
         node + "\n";
}

std::vector<std::string> problems_of(const Files& files) {
  std::vector<std::string> lines;
  const Result<Brain> brain = load_brain("b.yaml", {}, reader_of(files));
  for (const Diagnostic& problem : brain.diagnostics()) lines.push_back(to_string(problem));
  return lines;
}

std::vector<std::string> problems_in(const std::string& yaml) {
  return problems_of({{"b.yaml", yaml}});
}

auto says(const std::string& place, const std::string& words) {
  return AllOf(StartsWith(place + ": "), HasSubstr(words));
}

TEST(BrainReader, ReadsEveryFormOfNode) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"eat", "action eat"},
      {"{eat: }", "action eat"},
      {"[eat, succeed]", "sequence[action eat][succeed]"},
      {"{selector: [eat]}", "selector[action eat]"},
      {"{wait: 8s}", "wait(8s)"},
      {"{go_to: [1, 0, 2]}", "action go_to([1, 0, 2])"},
      {"{go_to: {to: home, speed: 2}}", "action go_to(home)(speed=2)"},
      {"{timeout: 3, go_to: home}", "action go_to(home)(timeout=3)"},
      {"{action: go_to, with: [home, 2]}", "action go_to(home)(speed=2)"},
      {"{use: patrol, with: {speed: 2}}", "use patrol(speed=2)"},
      {"{patrol: {speed: 2}}", "use patrol(speed=2)"},
      {"{repeat: 3, do: eat}", "repeat(3)[action eat]"},
      {"{do: [eat, idle], repeat: 3}", "repeat(3)[sequence[action eat][action idle]]"},
      {"{repeat: {times: 3, do: eat}}", "repeat(3)[action eat]"},
      {"{invert: {if: tired, do: eat}}", "invert[guard(tired)[action eat]]"},
      {"{parallel: [eat, idle], successes: 1}", "parallel(1)[action eat][action idle]"},
      {"{recover: [eat, idle]}", "action recover[action eat][action idle]"},
      {"{recover: 2, do: [eat, idle]}", "action recover(2)[action eat][action idle]"},
      {"{set: [energy = 1, tired = true]}", "set( energy = 1; tired = true)"},
      {"{priority: [{if: tired, name: nap, rank: 2, idle: }]}",
       "priority[ranked(2)[guard(tired)[action idle \"nap\"]]]"},
      {"{random: [{weight: energy, do: eat}, idle]}",
       "random[weighted(energy)[action eat]][action idle]"},
  };
  for (const auto& [yaml, expected] : cases) {
    const BrainBuilder builder = described(brain_with(yaml));
    EXPECT_EQ(outline(builder.behaviors.back().body, builder.actions), expected);
    EXPECT_EQ(to_string(builder.build().diagnostics()), "") << yaml;
  }
}

TEST(BrainReader, GivesOneProblemForEachMistake) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"eta", "9:9", "did you mean 'eat'?"},
      {"patorl", "9:9", "did you mean 'patrol'?"},
      {"{sequnce: [eat, idle]}", "9:10", "did you mean 'sequence'?"},
      {"{prioirty: [{rank: 1, do: eat}]}", "9:10", "did you mean 'priority'?"},
      {"{iff: tired, do: eat}", "9:10", "did you mean 'if'?"},
      {"{use: patorl}", "9:15", "did you mean 'patrol'?"},
      {"{repeat: 3, doo: eat}", "9:21", "did you mean 'do'?"},
      {"{go_to: {to: home, sped: 2}}", "9:28", "did you mean 'speed'?"},
      {"{go_to: home, sped: 2}", "9:23", "did you mean 'speed'?"},
      {"{check: \"1 < enrgy\"}", "9:22", "did you mean 'energy'?"},
      {"{go_to: [1,  enrgy,0]}", "9:22", "did you mean 'energy'?"},
      {"\n    set:\n      - energy = 1\n      - tird = true", "12:9", "did you mean 'tired'?"},
      {"{eat: , idle: }", "9:17", "a map is one node"},
      {"{if: tired}", "9:9", "write 'check'"},
      {"{wait:8s}", "9:10", "put a space after the colon"},
      {"{wait: {duration: {a: 1}}}", "9:27", "must be an expression"},
      {"", "9:3", "a node is missing"},
      {"{states: [a, b]}", "9:18", "a map of states"},
      {"{states: {a: {updat: eat}}}", "9:23", "did you mean 'update'?"},
      {"{states: {rest: {transitions: [{to: rset}]}}}", "9:45", "did you mean 'rest'?"},
  };
  for (const auto& [yaml, place, words] : cases) {
    EXPECT_THAT(problems_in(brain_with(yaml)), ElementsAre(says("b.yaml:" + place, words))) << yaml;
  }
}

TEST(BrainReader, ReportsItsOwnProblemsAndTheBuildersTogetherInOrder) {
  EXPECT_THAT(problems_in(R"(wits: 1
blackbord:
  energy: flaot
  wood: 0
behaviors:
  main:
    sequnce:
      - check: energy > wod
      - wiat: 1s
)"),
              ElementsAre(says("b.yaml:2:1", "'blackboard'?"), says("b.yaml:3:11", "'float'?"),
                          says("b.yaml:7:5", "'sequence'?"), says("b.yaml:8:25", "'wood'?"),
                          says("b.yaml:9:9", "'wait'?")));
  EXPECT_THAT(
      problems_in("wits: 1\nsenses: {eye: {vison: {}}}\nbehaviors: {main: {check: eye.sensed}}"),
      ElementsAre(says("b.yaml:2:16", "'vision'?")));
  EXPECT_THAT(problems_in(""), ElementsAre(says("b.yaml:1:1", "wits: 1")));
}

TEST(BrainReader, DeclaresKeysOfEveryScopeAndType) {
  const Result<Brain> brain =
      load_brain("deer.brain.YAML", {}, reader_of({{"deer.brain.YAML", R"(wits: 1
blackboard:
  energy: 100.0
  wood: 0
  brave: True
  home: vec3
  motto: 'it''s 3'
  den: {type: vec3, value: [1, 0, 2]}
  mood: {type: symbol, value: calm}
  names: {type: list<string>, value: [Ann, "B, b"]}
published: {health: 0.5}
groups: {herd: {alarm: false}}
global: {day: 1}
)"}}));
  ASSERT_TRUE(brain) << to_string(brain.diagnostics());
  EXPECT_EQ(brain->name(), "deer");
  std::map<std::string, std::string> keys;
  for (const KeyInfo& key : brain->keys()) {
    keys[key.name] = join(static_cast<int>(key.scope), " ", to_string(key.type), " ",
                          to_string(key.initial.view()));
  }
  EXPECT_EQ(keys["energy"], "0 float 100");
  EXPECT_EQ(keys["wood"], "0 int 0");
  EXPECT_EQ(keys["brave"], "0 bool true");
  EXPECT_EQ(keys["home"], "0 vec3 (0, 0, 0)");
  EXPECT_EQ(keys["motto"], "0 string it's 3");
  EXPECT_EQ(keys["den"], "0 vec3 (1, 0, 2)");
  EXPECT_EQ(keys["health"], "1 float 0.5");
  EXPECT_EQ(keys["herd.alarm"], "2 bool false");
  EXPECT_EQ(keys["global.day"], "3 int 1");
  Runtime runtime;
  const Agent agent = runtime.spawn(*brain);
  EXPECT_EQ(runtime.get(agent, brain->key<Symbol>("mood")), Symbol("calm"));
  EXPECT_EQ(runtime.get(agent, brain->key("names")).value_or(Value())[1].text(), "B, b");
}

TEST(BrainReader, ADeclaredActionIsAnInstructionUnlessTheHostOffersIt) {
  int meals = 0;
  Actions actions;
  actions.add("eat", [&] { ++meals; });
  const Result<Brain> brain = described(brain_with("[eat, {go_to: [1, 0, 2]}]"), actions).build();
  ASSERT_TRUE(brain);
  Runtime runtime;
  runtime.spawn(*brain);
  runtime.step(0.1);
  EXPECT_EQ(meals, 1);
  ASSERT_EQ(runtime.instructions().size(), 1U);
  EXPECT_EQ(runtime.instructions()[0].name, "go_to");
  EXPECT_EQ(runtime.instructions()[0].arguments[1], Value(1.5F));
}

TEST(BrainReader, AKeywordWinsOverAnActionWithAWarning) {
  EXPECT_THAT(problems_in("wits: 1\nactions: [fail]\nbehaviors: {main: [{action: fail}, fail]}"),
              ElementsAre(says("b.yaml:3:36", "warning: 'fail' is the built-in node")));
}

TEST(BrainReader, IncludesEachFileOnceAndLetsTheIncluderOverride) {
  const Files files{
      {"b.yaml",
       "wits: 1\ninclude: [lib/a.yaml, lib\\c.yaml]\nblackboard: {n: 5}\nbehaviors: {main: count}"},
      {"lib/a.yaml", "wits: 1\nname: a\nloop: false\ninclude: ./c.yaml\nbehaviors: {main: fail}"},
      {"lib/c.yaml", "wits: 1\nblackboard: {n: 0}\nbehaviors: {count: {set: n += 1}}"}};
  const Result<Brain> brain = load_brain("b.yaml", {}, reader_of(files));
  ASSERT_TRUE(brain) << to_string(brain.diagnostics());
  EXPECT_EQ(brain->name(), "b");
  Runtime runtime;
  const Agent agent = runtime.spawn(*brain);
  runtime.step(0.1);
  runtime.step(0.1);
  EXPECT_EQ(runtime.get(agent, brain->key<int>("n")), 7);
}

TEST(BrainReader, IncludesAnXmlTree) {
  const Files files{
      {"b.yaml",
       "wits: 1\ninclude: t.XML\nblackboard: {n: 1}\nbehaviors: {main: [Double, Double]}"},
      {"t.XML", R"(<root BTCPP_format="4" main_tree_to_execute="Double">
                     <BehaviorTree ID="Double"><Script code="n *= 2"/></BehaviorTree></root>)"}};
  const Result<Brain> brain = load_brain("b.yaml", {}, reader_of(files));
  ASSERT_TRUE(brain) << to_string(brain.diagnostics());
  Runtime runtime;
  const Agent agent = runtime.spawn(*brain);
  runtime.step(0.1);
  EXPECT_EQ(runtime.get(agent, brain->key<int>("n")), 4);
}

TEST(BrainReader, ABrokenIncludeIsOneProblem) {
  const std::string includer = "wits: 1\ninclude: a.yaml\nbehaviors: {main: {use: theirs}}";
  EXPECT_THAT(problems_in(includer), ElementsAre(says("b.yaml:2:10", "a.yaml: cannot read")));
  EXPECT_THAT(problems_of({{"b.yaml", includer}, {"a.yaml", "wits: 1\ninclude: x/../b.yaml"}}),
              ElementsAre(says("a.yaml:2:10", "b.yaml -> a.yaml -> b.yaml")));
  const ReadFile endless = [](const std::string&) {
    return std::string("wits: 1\ninclude: on/a.yaml");
  };
  EXPECT_THAT(to_string(load_brain("a.yaml", {}, endless).diagnostics()),
              HasSubstr("deeper than the limit"));
  EXPECT_THAT(to_string(load_brain("a.txt").diagnostics()), HasSubstr("should end in .yaml"));
}

}  // namespace
}  // namespace wits::test
