// What the commands make of a newcomer's files and slips.

#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "support/folder.hpp"

namespace wits::test {
namespace {

class Advice : public testing::Test {
 protected:
  std::string yaml(const std::string& name, const std::string& text) {
    return folder_.write(name, "wits: 1\n" + text);
  }
  std::string xml(const std::string& name, const std::string& text) {
    return folder_.write(name, "<root BTCPP_format='4'>" + text + "</root>");
  }
  std::string scene_with(const std::string& brain) {
    yaml("b.yaml", brain);
    return yaml("scene.yaml",
                "map: {size: [9, 9]}\npopulations: {guard: {brain: b.yaml, count: 1}}\n"
                "objects: {thief: {count: 1}}");
  }
  static std::vector<std::string> tree(const std::string& file, const std::string& leaves) {
    return {"tree", file, "--ticks", "1", "--leaves", leaves};
  }
  /// An empty `message` means that nothing may be reported.
  static void expect(const std::vector<std::string>& command, int exit,
                     const std::string& message = "") {
    const Outcome outcome = run_wits(command);
    EXPECT_EQ(outcome.exit, exit) << outcome.out << outcome.err;
    EXPECT_EQ(outcome.err.empty(), message.empty()) << outcome.err;
    EXPECT_THAT(outcome.err, testing::HasSubstr(message));
  }

 private:
  Folder folder_;
};

TEST_F(Advice, ScenariosScriptModelledActions) {
  const std::string go = "<BehaviorTree ID='M'><Go pace='2'/></BehaviorTree>";
  const std::string model =
      "<TreeNodesModel><Action ID='Go'><input_port name='pace' type='int'/></Action>"
      "</TreeNodesModel>";
  xml("both.xml", go + model);
  xml("tree.xml", go);
  xml("model.xml", model);
  yaml("outer.yaml", "include: both.xml");
  for (const std::string brain :
       {"both.xml", "[tree.xml, model.xml]", "[model.xml, tree.xml]", "outer.yaml"}) {
    const std::string tests = "\ntests: [{steps: [{expect: {starts: {Go: {pace: 2}}}}]}]";
    expect({"test", yaml("a.test.yaml", "brain: " + brain + tests)}, 0);
  }
}

TEST_F(Advice, ScenariosTakeGroundPointsAndKnowOtherFiles) {
  const std::string brain = yaml("a.yaml", "tags: [a]\nbehaviors: {main: succeed}");
  expect({"test", yaml("a.test.yaml", R"(brain: a.yaml
tests: [{steps: [{place: {self: [3, 4]}, expect: {keys: {position: [3, 0, 4]}}}]}])")},
         0);
  expect({"test", brain}, 2, "this is a brain, not a scenario");
  expect({"test", scene_with("")}, 2, "this is a scene, not a scenario");
}

TEST_F(Advice, TreeSeesTheSceneBesideABrain) {
  expect(tree("examples/deer/deer.brain.yaml",
              R"({"wander":"S","eat":"S","idle":"S","startle":"S","die":"S","flee":"S"})"),
         0);
}

TEST_F(Advice, TreeBlamesTheRightThing) {
  const std::string open = "<BehaviorTree ID='A'><Open/></BehaviorTree>";
  expect(tree(xml("a.xml", open), R"({"Opne": "S"})"), 2,
         "--leaves: the tree has no leaf 'Opne'; did you mean 'Open'?");
  expect(
      tree(xml("a.xml", open + "<BehaviorTree ID='B'><Open/></BehaviorTree>"), R"({"Open": "S"})"),
      2, "main_tree_to_execute in <root>, or with --main");
  for (const char* leaves : {"{}", R"({"PipelineSequence": "S"})"}) {
    expect(tree("examples/nav2/delivery.xml", leaves), 2, "needs a C++ host");
  }
  expect(tree(yaml("a.yaml", "actions: {c: {children: 1}}\nbehaviors: {main: {c: fail}}"), "{}"), 2,
         "needs a C++ host");
}

TEST_F(Advice, CheckAcceptsLibraries) {
  const std::string library = "behaviors: {a: {parameters: [n], do: {wait: n}}, b: fail}";
  expect({"check", yaml("a.yaml", library)}, 0);
  expect({"check", yaml("a.yaml", "behaviors: {a: fail, b: {check: gone}}")}, 2, "'gone'");
  const std::string caller = "behaviors: {a: {subtree: Far}}";
  expect({"check", yaml("a.yaml", caller)}, 2, "there is no behaviour 'Far'");
  expect({"check", yaml("a.yaml", "implicit_keys: true\n" + caller)}, 0, "defined elsewhere");
  scene_with("");
  expect({"check", yaml("a.yaml", library)}, 0);
  expect({"check", yaml("b.yaml", library)}, 2, "not clear which behaviour");
}

TEST_F(Advice, CheckNamesShadowedBehavioursAndStrayFields) {
  const auto check = [&](const std::string& behaviors, int exit, const std::string& message) {
    expect({"check", yaml("a.yaml", "actions: [eat]\nbehaviors: " + behaviors)}, exit, message);
  };
  check("{main: eat, eat: fail}", 0, "'eat' is the action here, not the behaviour");
  check("{main: {wait: 1}, wait: fail}", 0, "'wait' is the built-in node here, not the behaviour");
  check("{main: {use: eat}, eat: {action: eat}}", 0, "");
  check("{main: {selector: [{weight: 3, do: eat}]}}", 2,
        "'weight' cannot stand here; it belongs on a branch directly under 'random'");
  check("{main: {random: [{rank: 3, do: eat}]}}", 2,
        "'rank' cannot stand here; it belongs on a branch directly under 'priority'");
}

TEST_F(Advice, ScenesCheckWhatBrainsName) {
  const auto check = [&](const std::string& brain, int exit, const std::string& message) {
    expect({"check", scene_with(brain)}, exit, message);
  };
  check("senses: {s: {vision: {of: [guard, theif]}}}", 0, "'theif'; did you mean 'thief'?");
  check("senses: {s: {hearing: {of: stpes}}}\nbehaviors: {main: {sound: 1, kind: steps}}", 0,
        "'stpes'; did you mean 'steps'?");
  check("behaviors: {main: {utility: [{targets: theif, do: wander}]}}", 0, "did you mean 'thief'?");
  check("action_sets: {s: {select: {it: theif}, actions: {a: {}}}}", 0, "did you mean 'thief'?");
  check("behaviors: {main: {spawn: gaurd}}", 2, "'gaurd'; did you mean 'guard'?");
  check("blackboard: {n: 3}\nbehaviors: {main: {go_to: n}}", 2, "'n' is of type int, not a place");
  check("behaviors: {main: {flee: 3}}", 2, "'3' is not a place");
  check(R"(blackboard: {n: 3, k: symbol}
senses: {s: {vision: {of: thief}}, e: {hearing: {of: guard}}}
behaviors:
  main: [{spawn: k}, {spawn: thief}, {go_to: s.target}, {go_to: [1, 2]}, {trip: position}]
  trip: {parameters: [n], do: {go_to: n}})",
        0, "");
}

TEST_F(Advice, ASceneGivesMotivesAndTraitsTheirFirstValues) {
  yaml("cat.yaml", R"(motives: {hunger: {decay: 0}}
traits: {greed: 1}
global: {sum: 0.0}
behaviors: {main: {set: global.sum = hunger * 100 + greed}})");
  const std::string scene = yaml("scene.yaml", R"(map: {size: [9, 9]}
populations: {cat: {brain: cat.yaml, count: 1, keys: {hunger: 5, greed: 7}}}
metrics: {sum: global.sum})");
  const Outcome outcome = run_wits({"run", scene, "--ticks", "2", "--json"});
  EXPECT_THAT(outcome.out, testing::ContainsRegex("\"sum\": ?507")) << outcome.err;
}

}  // namespace
}  // namespace wits::test
