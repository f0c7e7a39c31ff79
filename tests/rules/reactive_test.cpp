#include <random>

#include "formats/brain/writer.hpp"
#include "rules/desk.hpp"
#include "support/documents.hpp"
#include "support/folder.hpp"
#include "wits/tree.hpp"
#include "wits/why.hpp"

namespace wits::test {
namespace {

using Reactive = RulesTest;

std::string doubler(const std::string& settings = "") {
  return rule_brain("blackboard: {n: 1, x: 0, open: true, why: string}",
                    "sensors: [n]\n      actuators: [x]\n      " + settings,
                    "setOnActuator(x(t,I,2*N)) :- n(t,I,N).\n:- n(_,_,13).");
}

TEST_F(Reactive, WritesEveryKindOfKey) {
  const Agent agent = spawn(rule_brain(R"y(
blackboard: {b: false, f: 0.0, s: symbol, e: entity, v: "vec3(1, 1, 1)", l: [1, 2], g: [[0, 0], [0, 0]],
             m: [0, 0], names: ["'a'", "'b'"], left: 5}
global: {day: 0})y",
                                       "scale: 10\n      actuators: [b, f, s, e, v, l, g, left, "
                                       "global.day, {m: {key: m, keys: names}}]",
                                       R"(
set(b(t,I,true); f(t,I,25); s(t,I,calm); e(t,I,I); v_y(t,I,-5); l(t,I,1,7); g(t,I,1,0,3)) :- I = objectIndex(1).
set(m(t,objectIndex(I),"b",4); global_day(t,objectIndex(I),"12")) :- objectIndex(m,I).
setOnActuator(T) :- set(T).)"));
  step();
  EXPECT_EQ(show(agent, "b", "f", "v", "l", "g", "m", "left", "global.day"),
            "true 2.5 (1, -0.5, 1) [1, 7] [[0, 0], [3, 0]] [0, 4] 5 12");
  EXPECT_EQ(get(agent, "s").symbol(), Symbol("calm"));
  EXPECT_EQ(get(agent, "e").entity(), agent);
  step();
  EXPECT_EQ(runtime.status(agent), Status::success);
}

TEST_F(Reactive, TextsStayDataInBothDirections) {
  const Agent agent = spawn(rule_brain("blackboard: {in: string, out: string}",
                                       "sensors: [in]\n      actuators: [out]",
                                       "setOnActuator(out(t,I,S)) :- in(t,I,S)."));
  for (const std::string text :
       {"a\"). :- a. b(\"", "back\\slash\\", "two\nlines (1)", "é %* #script", ""}) {
    set(agent, "in", text);
    step(2);
    EXPECT_EQ(show(agent, "out"), text);
  }
}

TEST_F(Reactive, AWrongAnswerIsReportedAndWritesNothing) {
  const std::map<std::string, std::string> cases{
      {"x(t,objectIndex(1),\"many\")",
       "the key 'x' cannot take the answer: '\"many\"' is not of type int"},
      {"x(t,objectIndex(1),\"3000000000\")", "does not fit the type int"},
      {"x(t,objectIndex(1),#sup)", "'#sup' is not of type int"},
      {"b(t,objectIndex(1),1)", "'1' is not of type bool"},
      {"l(t,objectIndex(1),0,9); l(t,objectIndex(1),1,9)", "the key 'l' has no item at 1"},
      {"y(t,objectIndex(1),9)", "warning: no actuator takes setOnActuator(y("}};
  for (const auto& [setting, report] : cases) {
    const Agent agent =
        spawn(rule_brain("blackboard: {x: 5, b: false, l: [1]}", "actuators: [x, b, l]",
                         "setOnActuator(" + setting + ")."));
    EXPECT_THAT(faults(), HasSubstr(report));
    EXPECT_EQ(show(agent, "x", "b", "l"), "5 false [1]");
    runtime.despawn(agent);
  }
}

TEST_F(Reactive, UnchangedFactsCauseNoNewSolve) {
  const Agent agent = spawn(doubler());
  step(20);
  set(agent, "x", 0);
  step(2);
  EXPECT_EQ(show(agent, "x"), "2");
  EXPECT_EQ(solves(), 1U);
  set(agent, "n", 4);
  step(20);
  EXPECT_EQ(show(agent, "x"), "8");
  EXPECT_EQ(solves(), 2U);
}

TEST_F(Reactive, ForeverDecidesInEveryStepThatBringsNewFacts) {
  const Agent agent = spawn(doubler("forever: true"));
  for (int n = 1; n < 6; ++n) {
    set(agent, "n", n);
    step();
    EXPECT_EQ(get(agent, "x").number(), 2 * n);
    EXPECT_EQ(runtime.status(agent), Status::running);
  }
}

TEST_F(Reactive, NoAnswerTouchesNothingAndIsReported) {
  const Agent silent = spawn(doubler());
  const Agent told = spawn(doubler("why: why"));
  step(2);
  for (const Agent agent : {silent, told}) set(agent, "n", 13);
  EXPECT_THAT(faults(), HasSubstr("warning: the program has no answer for these facts"));
  step(3);
  EXPECT_EQ(show(told, "x", "why"), "2 the program has no answer for these facts");
  EXPECT_EQ(runtime.status(silent), Status::failure);
  EXPECT_EQ(decision(silent).state, State::unsatisfiable);
}

TEST_F(Reactive, TriggersHoldBackReasoningAndEachActuator) {
  bool ready = false;
  builder.actions.function("ready", [&](Context&) { return ready; });
  const Agent agent =
      spawn(rule_brain("blackboard: {x: 0, y: 0, open: false}",
                       "when: ready()\n      actuators: {x: , y: {key: y, if: open}}",
                       "setOnActuator(x(t,objectIndex(1),1); y(t,objectIndex(1),2))."));
  step(3);
  EXPECT_EQ(solves(), 0U);
  ready = true;
  step(3);
  EXPECT_EQ(show(agent, "x", "y"), "1 0");
  set(agent, "open", true);
  step();
  EXPECT_EQ(show(agent, "x", "y"), "1 2");
}

TEST_F(Reactive, AtItsBudgetItTakesTheBestSoFarAndSaysSo) {
  const Agent agent = spawn(
      rule_brain("blackboard: {x: 0}", "budget: 50ms\n      actuators: [x]", endless_optimisation));
  EXPECT_THAT(faults(), HasSubstr("the answer is the best so far"));
  EXPECT_EQ(show(agent, "x"), "7");
  EXPECT_EQ(decision(agent).state, State::best_so_far);
}

TEST_F(Reactive, AProgramThatGroundsForEverIsStoppedAndOthersGoOn) {
  const Agent runaway = spawn(rule_brain("", "budget: 50ms", "p(0). p(X+1) :- p(X)."));
  const Agent other = spawn(doubler());
  EXPECT_THAT(faults(), HasSubstr("the budget ran out before any answer"));
  EXPECT_EQ(decision(runaway).state, State::limit);
  EXPECT_EQ(show(other, "x"), "2");
}

TEST_F(Reactive, DeclaredRangesChangeNoCostEvenWhenValuesLeaveThem) {
  const auto brain = [](const std::string& bounds) {
    return rule_brain(
        "blackboard: {l: list<int>}", "forever: true\n      sensors: {l: {value: l" + bounds + "}}",
        "{ take(N) : l(_,_,N,_) } 2.\n:~ l(_,_,N,V), not take(N). [V+1@1,N]\n:~ . [0@1]");
  };
  const Agent afresh = spawn(brain(""));
  const Agent once = spawn(brain(", range: [0, 9], size: 5"));
  std::mt19937 dice(3);
  for (int round = 0; round < 25; ++round) {
    std::vector<int> items(dice() % 7);
    for (int& item : items) item = static_cast<int>(dice() % 11);
    for (const Agent agent : {afresh, once}) set(agent, "l", std::span<const int>(items));
    step();
    std::ranges::sort(items);
    std::int64_t least = 0;
    for (std::size_t i = 0; i + 2 < items.size(); ++i) least += items[i] + 1;
    for (const Agent agent : {afresh, once}) EXPECT_THAT(decision(agent).cost, ElementsAre(least));
  }
}

TEST_F(Reactive, IsBuiltInCppAndNestsInATree) {
  builder.key("health", 20).key("stance", "");
  builder.name = "guard";
  const Node stance = rules::brain({
      rules::program("setOnActuator(stance(guard,I,flee)) :- health(guard,I,H), H < 30."),
      rules::sensor("health", "health").with("range", "[0, 100]"),
      rules::actuator("stance", "stance"),
  });
  start(tree::sequence({stance, action("hold", {"stance"})}));
  EXPECT_EQ(step(2), "|+flee");
}

TEST_F(Reactive, GivesItsFactsAndItsAnswerAsReasons) {
  const Brain brain = load(doubler("forever: true"));
  const Agent watched = runtime.spawn(brain);
  const Agent unwatched = runtime.spawn(brain);
  watch(runtime, watched);
  step(3);
  for (const Agent agent : {watched, unwatched}) {
    EXPECT_THAT(to_string(*why(runtime, agent)),
                testing::AllOf(HasSubstr("n(t,objectIndex(1),1)"),
                               HasSubstr("setOnActuator(x(t,objectIndex(1),2))")));
  }
}

TEST_F(Reactive, NestsInUtility) {
  const Agent agent = spawn(R"y(blackboard: {x: 0}
behaviors:
  main:
    utility:
      - {use: think, considerations: [{input: x, range: [1, 0]}]}
      - {hold: x, considerations: [{input: x, range: [0, 1]}]}
  think: {rules: {program: "setOnActuator(x(t,objectIndex(1),1)).", actuators: x}})y");
  EXPECT_THAT(step(4), HasSubstr("+1"));
  EXPECT_EQ(show(agent, "x"), "1");
}

TEST_F(Reactive, IsWrittenAsYamlThatReadsBackTheSame) {
  BrainBuilder read;
  const Files files{{"t.yaml", "wits: 1\n" + doubler("budget: 1s") +
                                   "samples: {most: {value: n, aggregate: max}}"}};
  ASSERT_EQ(to_string(read_brain("t.yaml", read, reader_of(files))), "");
  const Result<std::string> written = formats::write_yaml_brain(read);
  ASSERT_TRUE(written);
  const Agent agent =
      runtime.spawn(built(load_brain("u.yaml", {}, reader_of({{"u.yaml", *written}}))));
  step();
  EXPECT_EQ(show(agent, "x", "most"), "2 1");
}

/// The names of the files that a pattern gives, without the folder's own.
std::string matched(const Folder& folder, const std::string& pattern) {
  const Result<Node> program = rules::files(folder.path(pattern));
  if (!program) return to_string(program.diagnostics());
  std::string names;
  for (const Argument& file : program->arguments) {
    names.append(file.value.where.file_name().substr(folder.path().size())).append(" ");
  }
  return names;
}

TEST(RuleFiles, AreChosenByPattern) {
  const Folder folder;
  for (const char* name : {"go2.asp", "go1.asp", "go.txt", "goTemplate.asp", ".go.asp", "stop.asp",
                           "a/go3.asp", "a/b/go4.asp"})
    folder.write(name, "a.");
  EXPECT_EQ(matched(folder, "go*.asp"), "go1.asp go2.asp ");
  EXPECT_EQ(matched(folder, "**/go?.asp"), "a/b/go4.asp a/go3.asp go1.asp go2.asp ");
  EXPECT_EQ(matched(folder, "**/b/go4.asp"), "a/b/go4.asp ");
  EXPECT_EQ(matched(folder, "*/*.asp"), "a/go3.asp ");
  EXPECT_THAT(matched(folder, "run*.asp"), HasSubstr("no file matches"));
  EXPECT_THAT(matched(folder, "run.asp"), HasSubstr("cannot read the file"));
}

TEST(RuleFiles, ComeThroughTheHostsReader) {
  Files files{{"ai/t.yaml", "wits: 1\nbehaviors: {main: {rules: {files: [\"*.asp\", one.asp]}}}"},
              {"ai/one.asp", "a.\nb :- c(."}};
  const auto problems = [&] {
    return to_string(load_brain("ai/t.yaml", {}, reader_of(files)).diagnostics());
  };
  EXPECT_THAT(problems(), HasSubstr("if the host's file reader lists no folders, name each file"));
  files["ai/*"] = "one.asp\nt.yaml\n";
  files["ai/one.asp"] = "a.\nb :- c.";
  EXPECT_THAT(problems(), testing::StartsWith("ai/one.asp:2:6: warning"));
}

}  // namespace
}  // namespace wits::test
