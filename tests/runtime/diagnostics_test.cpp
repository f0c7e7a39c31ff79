#include "core/text.hpp"
#include "runtime/yaml_rig.hpp"
#include "wits/senses.hpp"
#include "wits/states.hpp"
#include "wits/tree.hpp"

namespace wits::test {
namespace {

class Mistakes : public RuntimeTest {
 protected:
  Mistakes() {
    actions.add("go_to", [](Vec3, float) {}).parameters({"to", {"speed", "1"}});
    actions.add("find", [](Key<Vec3>) {}).parameters({"found"});
    actions.function("price", [](int count) { return 2 * count; });
  }

  /// The one problem of a brain with this root.
  std::string problem(Node root) {
    const Result<Brain> brain = BrainBuilder(builder).behavior("main", std::move(root)).build();
    EXPECT_FALSE(brain);
    EXPECT_EQ(brain.diagnostics().size(), 1U) << to_string(brain.diagnostics());
    return to_string(brain.diagnostics());
  }
};

TEST_F(Mistakes, GetHintsThatFitOrNone) {
  const Result<Brain> brain = try_load(R"(global: {shout: 1}
senses: {eyes: {vision: {of: wolf, fov: 90}}, sight: {vision: {of: wolf}}}
blackboard: {route: [[1, 2], [3, 4]]}
behaviors: {main: [{check: sight}, {wait: shout}, {go_to: "route[0]"}]})");
  for (const char* expected : {"'sight'; did you mean 'sight.sensed', 'sight.strength', ",
                               "'shout'; did you mean 'global.shout'?",
                               "'fov'; it takes of, range, cone", "needs the type list<vec3>"}) {
    EXPECT_THAT(to_string(brain.diagnostics()), HasSubstr(expected));
  }
}

TEST_F(Mistakes, AreAllReportedAtOnce) {
  const Result<Brain> brain = try_load(R"(blackboard: {energy: 1.0, home: vec3}
behaviors:
  main:
    - check: home.x > 0 && enrgy < 2
    - goto: home
    - sequnce: [succeed]
    - go_to: energy
    - use: rest
  rest: [{use: eat}]
  eat: [{use: rest}]
  unused: {set: energy = hom.x})");
  ASSERT_FALSE(brain);
  std::vector<std::string> lines;
  for (const Diagnostic& found : brain.diagnostics()) lines.push_back(to_string(found));
  const auto line = [](const char* place, const char* end) {
    return testing::AllOf(testing::StartsWith(join("t.yaml:", place, ": ")), HasSubstr(end));
  };
  EXPECT_THAT(
      lines,
      ElementsAre(line("5:28", "did you mean 'energy'?"), line("6:7", "did you mean 'go_to'?"),
                  line("7:7", "did you mean 'sequence'?"),
                  line("8:14", "expected vec3, but this is float"),
                  line("11:10", "rest -> eat -> rest"), line("12:26", "did you mean 'home")));
}

TEST_F(Mistakes, EachHasItsPlaceCauseAndHint) {
  const std::string heading =
      "blackboard: {energy: 1.0, wood: 0, home: vec3}\nevents: {alarm: vec3, bell: }\n";
  // A caret stands before the place that the message names.
  const std::pair<const char*, const char*> rows[] = {
      {"{go_to: {to: home, ^sped: 2}}", "no parameter 'sped'; did you mean 'speed'?"},
      {"{^go_to: {speed: 2}}", "needs the argument 'to'"},
      {"{action: go_to, with: [home, 1, ^2]}", "too many arguments"},
      {"{find: home ^* 2}", "must be a key"},
      {"{find: ^wood}", "expected a key of type vec3"},
      {"{^action: price}", "it is a function"},
      {"{check: ^prise(1) > 2}", "did you mean 'price'?"},
      {"{check: ^go_to(home)}", "an action is a node"},
      {"{check: wood ^= 1}", "write == to compare"},
      {"{set: wood = ^energy}", "use round(), floor() or ceil()"},
      {"{set: ^wood == 1}", "warning: this script changes nothing"},
      {"{wait: ^-1}", "cannot be negative"},
      {"{wait: ^3sec}", "a duration like 250ms"},
      {"{repeat: ^1.5, do: succeed}", "no whole number"},
      {"{repeat: ^-2, do: succeed}", "-1 means no limit"},
      {"{parallel: [succeed], successes: ^2}", "more than the 1 child"},
      {"{random: [{weight: ^-1, do: succeed}]}", "a weight cannot be negative"},
      {"{use: ^mian}", "did you mean 'main'?"},
      {"{^use: main}", "main -> main"},
      {"{receive: ^alarn}", "did you mean 'alarm'?"},
      {"{^send: alarm}", "carries vec3; give it a 'value'"},
      {"{^send: bell, value: 1}", "carries no value"},
      {"{^send: bell, to: self, group: wood}", "at most one of"},
      {"{send: bell, group: ^energy}", "no kind of group"},
      {"^noise", "needs the agent's position"},
      {"{states: {walk: {transitions: [{to: ^wlak}]}}}", "did you mean 'walk'?"},
      {"{states: {walk: {transitions: [{to: walk, on: ^end}]}}}", "success, failure or done"},
      {"{states: {^success: {}}}", "is taken"},
  };
  for (const auto& [marked, cause] : rows) {
    std::string line = join("behaviors: {main: ", marked, "}");
    const std::size_t caret = line.find('^');
    const Result<Brain> brain = try_load(heading + line.erase(caret, 1));
    const std::string found = to_string(brain.diagnostics());
    EXPECT_THAT(found, testing::AllOf(testing::StartsWith(join("t.yaml:4:", caret + 1, ": ")),
                                      HasSubstr(cause)))
        << marked;
    EXPECT_EQ(brain.diagnostics().size(), 1U) << found;
  }
}

TEST_F(Mistakes, InDeclarationsAreFound) {
  const std::pair<const char*, const char*> rows[] = {
      {"blackboard: {a: 1, b: {type: int, value: a}}", "is not a constant"},
      {"blackboard: {a: 1}\npublished: {a: 1}", "declared already"},
      {"blackboard: {position: 1}\nsenses: {s: {hearing: }}", "declared already"},
      {"events: {e: list<int>}", "cannot carry"},
      {"events: {e: {capacity: 4097}}", "4096"},
      {"senses: {s: {vision: {of: x, range: -1}}}", "cannot be negative"},
      {"senses: {s: {vision: {of: x, range: random()}}}", "cannot assign or draw"},
      {"senses: {s: {vision: {of: x, every: 0}}}", "from 1 to 1000"},
      {"senses: {s: {hearing: }}\nbehaviors: {main: {check: s.strenght}}",
       "did you mean 's.strength'?"},
      {"experts: {e: {importance: self, do: [succeed]}}", "expected a number"},
      {"behaviors: {a: succeed, b: fail}", "which behaviour"},
      {"behaviors: {main: {parameters: {n: int}, do: {wait: n}}}", "nothing gives the root"},
  };
  for (const auto& [text, cause] : rows) {
    const Result<Brain> brain = try_load(text);
    ASSERT_FALSE(brain) << text;
    EXPECT_THAT(to_string(brain.diagnostics()),
                testing::AllOf(testing::ContainsRegex("^t.yaml:[23]:"), HasSubstr(cause)));
  }
}

TEST_F(Mistakes, InCxxPointAtTheirLine) {
  EXPECT_THAT(problem(action("go_too")), HasSubstr(join("diagnostics_test.cpp:", __LINE__, ":")));
  EXPECT_THAT(problem(tree::sequence({})), HasSubstr("at least 1 child"));
  EXPECT_THAT(problem(tree::invert({})), HasSubstr("this node is empty"));
  EXPECT_THAT(problem(tree::sequence({tree::ranked(1, tree::fail())})),
              HasSubstr("cannot stand here"));
  EXPECT_THAT(problem(tree::priority({tree::weighted(1, tree::fail())})),
              HasSubstr("cannot stand here"));
  EXPECT_THAT(problem(tree::priority({tree::ranked(1, tree::fail()).with("by", 1)})),
              HasSubstr("no parameter 'by'"));
  EXPECT_THAT(problem(senses::hearing("ears")), HasSubstr("cannot stand here"));
  EXPECT_THAT(problem(states::machine({states::transition("success")})), HasSubstr("no states"));
  EXPECT_THAT(problem(states::machine({states::state("s", {tree::fail()})})),
              HasSubstr("one each"));
  EXPECT_THAT(problem(action("say", {1}, {tree::fail()})), HasSubstr("takes 0 children"));
  actions.add("odd", [](int) {}).parameters({"a", "b"});
  EXPECT_THAT(problem(action("odd", {1})), HasSubstr("takes 1 parameters, but 2 were named"));
}

TEST_F(Mistakes, PastTwoHundredAreLeftOut) {
  std::vector<Node> children;
  children.reserve(1000);
  for (int i = 0; i < 1000; ++i) children.push_back(tree::check(join("key", i)));
  const Result<Brain> brain = builder.behavior("main", tree::sequence(children)).build();
  EXPECT_EQ(brain.diagnostics().size(), Diagnostics::limit + 1);
  EXPECT_THAT(to_string(brain.diagnostics()), testing::EndsWith("fix those above first\n"));
}

using Limits = Mistakes;

Node nested(int levels) {
  Node node = action("hold", {1});
  for (int i = 1; i < levels; ++i) node = tree::guard("!stop", std::move(node));
  return node;
}

TEST_F(Limits, OfNestingAndChildrenAreExact) {
  builder.key("stop", false);
  const Agent agent = start(nested(256));
  EXPECT_EQ(step(), "+1");
  set(agent, "stop", true);
  EXPECT_EQ(step(), "-1");
  EXPECT_THAT(problem(nested(257)), HasSubstr("limit of 256"));

  std::vector children(16'000, tree::fail());
  children.back() = action("say", {2});
  start(tree::selector(children));
  EXPECT_EQ(step(), "2");
  children.push_back(tree::fail());
  EXPECT_THAT(problem(tree::selector(children)), HasSubstr("at most 16000 children"));
}

/// Behaviours that each use the one before twice.
Node doubled(BrainBuilder& builder, Node leaf, const std::string& argument = {}) {
  const auto call = [&](int level, const std::string& given) {
    Node node = use(join("level", level));
    return argument.empty() ? node : std::move(node).with("x", given);
  };
  const std::vector<BehaviorParameter> parameters(argument.empty() ? 0 : 1, {"x"});
  builder.behavior("level0", std::move(leaf), parameters);
  for (int level = 1; level <= 60; ++level) {
    const Node inner = call(level - 1, argument);
    builder.behavior(join("level", level),
                     argument.empty() ? tree::sequence({inner, inner}) : inner, parameters);
  }
  return call(60, "tick");
}

TEST_F(Limits, OfNodesStopsSubtreesThatDouble) {
  EXPECT_THAT(problem(doubled(builder, tree::fail())), HasSubstr("limit of 200000 nodes"));
}

TEST_F(Limits, OfTextStopsALongScriptInSubtreesThatDouble) {
  const Node leaf = action("say", {"1" + std::string(200'000, ' ')});
  EXPECT_THAT(problem(doubled(builder, leaf)), HasSubstr("MiB of text"));
}

TEST_F(Limits, OfTextCountsLabels) {
  EXPECT_THAT(problem(doubled(builder, tree::fail().named(std::string(200'000, 'x')))),
              HasSubstr("MiB of text"));
}

TEST_F(Limits, OfExpressionsStopsParametersThatDouble) {
  EXPECT_THAT(problem(doubled(builder, tree::check("x > 0"), "x + x")), HasSubstr("limit of size"));
}

TEST_F(Limits, OfAnAgentsSizeStopsHugeStates) {
  using Huge = std::array<char, 600'000>;
  actions.add<Huge>("big", [](Huge&) { return Status::running; });
  EXPECT_THAT(problem(tree::parallel({action("big"), action("big")})), HasSubstr("limit of 1 MiB"));
}

}  // namespace
}  // namespace wits::test
