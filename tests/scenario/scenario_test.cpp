#include "scenario/scenario.hpp"

#include <gmock/gmock.h>

#include "support/documents.hpp"

namespace wits::scenario {
namespace {

using ::testing::HasSubstr;

constexpr const char* worker = R"(wits: 1
blackboard: {danger: false, wood: 0, pace: 0.1, foe: entity, path: [1, 2], mood: {type: symbol, value: calm}}
events: {shout: int}
senses: {ears: {hearing: {range: 10}}}
actions: {flee: {speed: 3}, chop: , look: {at: vec3}}
behaviors:
  main:
    priority:
      - {if: danger, flee: 5}
      - {if: shout.pending, do: [{receive: shout}, {set: wood = shout.value}]}
      - {if: ears.strength > 0, look: ears.position}
      - {if: wood < 0, set: "wood = path[wood]"}
      - {if: wood > 90, despawn: }
      - [chop, {carry: {logs: wood}}, {set: wood += 1}]
)";

/// What loading and running say.
std::string outcome_of(const test::Files& files, const HostOf& host = {}) {
  Result<Scenario> loaded = Scenario::load("t", host, test::reader_of(files));
  std::string text = to_string(loaded.diagnostics());
  for (const Verdict& verdict : loaded ? loaded->run() : std::vector<Verdict>()) {
    for (const Diagnostic& difference : verdict.differences) text += to_string(difference) + "\n";
  }
  return text;
}

/// The steps begin on line 7.
std::string outcome_of_steps(const std::string& steps) {
  return outcome_of({{"w.yaml", worker},
                     {"t",
                      "wits: 1\nbrain: w.yaml\nticks_per_second: 10\nactions: {carry: success}\n"
                      "agents: {mate: {brain: w.yaml}}\ntests: [{steps: [\n" +
                          steps + "]}]"}});
}

TEST(Scenario, ChangesAndChecksBeliefs) {
  const auto outcome = [](const std::string& step) {
    return outcome_of({{"b.yaml", "wits: 1\nbeliefs: {knows: 'wits:self a mosim:Avatar .'}"},
                       {"t", "wits: 1\nbrain: b.yaml\ntests: [{steps: [\n" + step + "]}]"}});
  };
  EXPECT_EQ(outcome("{update: 'INSERT { ?s a mosim:Part } WHERE { ?s a mosim:Avatar }',"
                    " expect: {believes: 'ASK { ?self a mosim:Part }'}}"),
            "");
  EXPECT_THAT(outcome("{expect: {believes: 'ASK { ?self a mosim:Part }'}}"),
              HasSubstr("t:4:22: expected this to hold"));
  EXPECT_THAT(outcome("{update: 'CLEAR no:such'}"), HasSubstr("t:4:17: "));
}

TEST(Scenario, PassesWhatHolds) {
  for (const char* steps : {
           "{run: 1s, expect: {starts: {chop: , times: 1}, only: chop, status: running, alive: "
           "true}}",
           "{run: 1 tick}, {expect: {runs: chop, starts: {chop: , times: 0}}}",
           "{run: 1s}, {set: {danger: true}, expect: {halts: chop, never: chop, running: {flee: "
           "5}}}",
           "{run: 1s}, {finish: {chop: success}, expect: {starts: {carry: {logs: 0}}, keys: {wood: "
           "1}}}",
           "{actions: {chop: {after: 300ms}}, run: 3 ticks, expect: {never: carry}}, {expect: "
           "{runs: carry}}",
           "{actions: {chop: [failure, failure, success]}, run: 5 ticks, expect: {keys: {wood: "
           "3}}}",
           "{actions: {chop: {set: {wood: 7}}}, expect: {in_order: [chop, {carry: 7}]}}",
           "{send: {event: shout, value: 4, from: self}, expect: {keys: {wood: 4, shout.from: "
           "self}}}",
           "{noise: {at: [3, 0, 0]}, expect: {starts: {look: {at: {near: [3, 0, 1], within: 1}}}}}",
           "{expect: {keys: {pace: {min: 0.1, max: 0.1}, mood: calm, path: [1, 2], foe: none}}}",
           "{set: {wood: 99}, expect: {alive: false, only: []}}",
           "{spawn: mate, agent: mate, set: {danger: true, foe: self}, expect: {only: flee}}, "
           "{expect: {only: chop}}",
           "{spawn: mate, run: 1s}, {agent: mate, despawn: mate, expect: {halts: chop, alive: "
           "false}}",
       }) {
    EXPECT_EQ(outcome_of_steps(steps), "") << steps;
  }
}

TEST(Scenario, SaysWhatDiffered) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"{expect: {starts: flee}}",
       "t:7:19: expected 'flee' to start; in this step: chop started at 0s"},
      {"{run: 1s}, {expect: {starts: chop}}",
       "t:7:30: expected 'chop' to start; in this step: chop was running"},
      {"{expect: {runs: carry}}",
       "t:7:17: expected 'carry' to run; in this step: chop started at 0s"},
      {"{run: 1s}, {run: 1s, expect: {never: chop}}",
       "t:7:38: expected 'chop' never to run, but chop ran at 1s"},
      {"{run: 1s, expect: {only: flee}}",
       "t:7:20: expected no other action to run, but chop ran at 0s"},
      {"{expect: {halts: chop}}",
       "t:7:18: expected 'chop' to be halted; in this step: chop started at 0s"},
      {"{expect: {starts: {chop: , times: 2}}}",
       "t:7:20: expected 'chop' to start 2 times, not once; in"},
      {"{set: {danger: true}, expect: {running: {flee: 3}}}",
       "t:7:42: expected 'flee' with speed: 3 to be running at 0.1s; in this step: flee(speed: 5) "
       "started"},
      {"{actions: {chop: success}, expect: {in_order: [carry, chop]}}",
       "t:7:55: expected 'chop' to start after 'carry'"},
      {"{expect: {keys: {wood: {min: 1}}}}",
       "t:7:24: expected 'wood' to be at least 1, but at 0.1s it is 0"},
      {"{expect: {keys: {mood: cross}}}",
       "t:7:24: expected 'mood' to be cross, but at 0.1s it is calm"},
      {"{expect: {keys: {path: [1, 3]}}}",
       "t:7:24: expected 'path' to be [1, 3], but at 0.1s it is [1, 2]"},
      {"{expect: {status: success}}",
       "t:7:19: expected the root to give success, but it gave running"},
      {"{expect: {alive: false}}, {expect: {runs: flee}}", "t:7:18: expected the agent to be gone"},
      {"{finish: {chop: success}, expect: {alive: true}}", "t:7:11: expected 'chop' to be running"},
      {"{set: {wood: -1}, expect: {alive: true}}", "w.yaml:12:"},
  };
  for (const auto& [steps, start] : cases) {
    const std::string said = outcome_of_steps(steps);
    EXPECT_THAT(said, ::testing::StartsWith(start));
    EXPECT_EQ(std::count(said.begin(), said.end(), '\n'), 1) << said;
  }
}

TEST(Scenario, AMisspeltNameIsAnErrorAndNeverAPass) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"{expect: {never: fele}}", "t:7:18: the brain has no action 'fele'; did you mean 'flee'?"},
      {"{expect: {never: {flee: {sped: 1}}}}", "did you mean 'speed'?"},
      {"{expect: {nevr: flee}}", "did you mean 'never'?"},
      {"{set: {dangr: true}}", "did you mean 'danger'?"},
      {"{set: {wood: [1, 2]}}", "t:7:14: "},
      {"{send: shuot}", "did you mean 'shout'?"},
      {"{place: {mate: [1, 0, 0]}}", "bring it in with 'spawn'"},
      {"{run: 2 hours}", "must be a length of time"},
      {"{run: 1e30s}", "pass the limit of 2000000 ticks"},
      {"{run: 1s}", "warning: this test expects nothing"},
  };
  for (const auto& [steps, words] : cases) EXPECT_THAT(outcome_of_steps(steps), HasSubstr(words));
  EXPECT_THAT(outcome_of({{"t", "wits: 1\nbrain: gone.yaml\ntests: []"}}),
              HasSubstr("t:2:8: gone.yaml: cannot read"));
  EXPECT_THAT(outcome_of({{"w.yaml", worker}, {"t", "wits: 1\nbrain: w.yaml\ntests: []"}}),
              HasSubstr("unknown node, action or behaviour 'carry'"));
}

TEST(Scenario, TheHostsActionsAndKeysCountBeforeTheBrains) {
  const HostOf host = [](const std::string& /*brain*/) {
    BrainBuilder offer;
    offer.actions.instruction("flee", {{"distance", Kind::float32}});
    offer.actions.instruction("carry",
                              {{"logs", Kind::int32}, {"pace", Kind::float32, "global.pace"}});
    return offer.key("global.pace", 2.0F, Scope::global).key("wood", 4);
  };
  const test::Files files{{"w.yaml", worker}, {"t", R"(wits: 1
brain: w.yaml
tests:
  - steps:
      - {actions: {chop: success}, expect: {running: {carry: {logs: 4, pace: 2}}}}
      - {set: {danger: true}, expect: {running: {flee: {distance: 5}}}}
)"}};
  EXPECT_EQ(outcome_of(files, host), "");
}

TEST(Scenario, TestsAnXmlTreeWithItsNodeModel) {
  const test::Files files{{"tree.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Main"><Sequence>
      <Find found="{goal}"/> <Drive to="{goal}" speed="2"/> <Say text="done" volume="{goal}"/>
    </Sequence></BehaviorTree></root>)"},
                          {"model.xml", R"(<root BTCPP_format="4"><TreeNodesModel>
      <Action ID="Find"><output_port name="found" type="int"/></Action>
      <Action ID="Drive"><input_port name="to" type="int"/><input_port name="speed" type="double"/></Action>
    </TreeNodesModel></root>)"},
                          {"t", R"(wits: 1
brain: [tree.xml, model.xml]
actions: {Find: {set: {goal: 7}}, Drive: {after: 1s}, Say: success}
tests:
  - steps:
      - expect: {in_order: [Find, {Drive: {to: 7, speed: 2}}], keys: {goal: 7}}
      - {run: 1s, expect: {starts: {Say: {text: done, volume: 7}}, status: success}}
)"}};
  EXPECT_EQ(outcome_of(files), "");
}

/// A watcher at [0, 0] with a thief at `place`, who is `seen` or not.
std::string outcome_with_walls(const std::string& walls, const std::string& place, bool seen) {
  return outcome_of(
      {{"b.yaml", "wits: 1\nsenses: {eyes: {vision: {of: thief}}}"},
       {"t", "wits: 1\nbrain: b.yaml\nwalls: " + walls +
                 "\ntests: [{steps: [{spawn: {thief: " + place +
                 "}, expect: {keys: {eyes.sensed: " + (seen ? "true" : "false") + "}}}]}]"}});
}

TEST(Scenario, WallsBlockSight) {
  const std::string corner = "[[[4, -4], [4, 4]], [[4, 4], [0, 4]]]";
  for (const char* hidden : {"[8, 0]", "[1, 8]", "[8, 8]", "[8, 5, 0]"})
    EXPECT_EQ(outcome_with_walls(corner, hidden, false), "") << hidden;
  for (const char* seen : {"[3, 0]", "[-8, 0]", "[6, -8]"})
    EXPECT_EQ(outcome_with_walls(corner, seen, true), "") << seen;
  EXPECT_THAT(outcome_with_walls("[[4, -4], [4, 4]]", "[8, 0]", false),
              HasSubstr("t:3:9: a wall must be two points"));
}

TEST(Scenario, TakesPointsOnTheGroundEverywhere) {
  const auto outcome = [](const std::string& expect) {
    return outcome_of(
        {{"b.yaml",
          "wits: 1\nblackboard: {route: list<vec3>}\nbehaviors: {main: {go: 'route[1]'}}"},
         {"t",
          "wits: 1\nbrain: b.yaml\nactions: {go: running}\n"
          "tests: [{steps: [{set: {route: [[1, 2], [3, 4]]}, expect: " +
              expect + "}]}]"}});
  };
  EXPECT_EQ(outcome("{runs: {go: [3, 4]}, keys: {route: [[1, 0, 2], [3, 0, 4]]}}"), "");
  EXPECT_THAT(outcome("{runs: {go: [4, 3]}}"), HasSubstr("expected 'go'"));
  EXPECT_THAT(outcome("{keys: {route: [[1, 2, 3, 4]]}}"), HasSubstr("expected list<vec3>"));
  EXPECT_THAT(outcome_of_steps("{noise: [3, 4]}"), HasSubstr("write {at: [x, z]}"));
}

TEST(Scenario, ComparesRowsOfNumbersWithAnArgumentsPoints) {
  const auto outcome = [](const std::string& rows) {
    return outcome_of({{"b.yaml", "wits: 1\nbehaviors: {main: {go: '[vec3(1, 0, 2)]'}}"},
                       {"t",
                        "wits: 1\nbrain: b.yaml\nactions: {go: running}\n"
                        "tests: [{steps: [{expect: {runs: {go: " +
                            rows + "}}}]}]"}});
  };
  EXPECT_EQ(outcome("[[1, 2]]"), "");
  EXPECT_EQ(outcome("[[1, 0, 2]]"), "");
  EXPECT_THAT(outcome("[[2, 1]]"), HasSubstr("expected 'go'"));
}

TEST(Scenario, TheManualsScenariosPass) {
  int scenarios = 0;
  for (const test::Example& example : test::manual_examples()) {
    if (example.word != "scenario") continue;
    test::Files files = test::files_of_page(example.page);
    files["t"] = example.text;
    EXPECT_EQ(outcome_of(files), "") << example.page;
    ++scenarios;
  }
  EXPECT_GT(scenarios, 0);
}

TEST(Scenario, RefusesExpectationsThatCannotFail) {
  for (const char* steps :
       {"{run: 0s, expect: {never: chop}}", "{expect: {}}", "{expect: {keys: {}}}",
        "{expect: {never: []}}", "{expect: {keys: {pace: 1 / 0}}}"}) {
    EXPECT_THAT(outcome_of_steps(steps), HasSubstr("t:7:")) << steps;
  }
}

}  // namespace
}  // namespace wits::scenario
