#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "support/folder.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Outcome run_deer(std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"run", "examples/deer"});
  return run_wits(flags);
}

/// A scene with one walker, whose brain is `a.yaml`.
void write_small_scene(const Folder& folder, const std::string& behavior,
                       const std::string& more = "") {
  folder.write("scene.yaml",
               "wits: 1\nmap: {size: [9, 9]}\npopulations: {cat: {brain: a.yaml, count: 1}}\n"
               "settings: {nap: 1}\nactions: {purr: {do: play}}\n" +
                   more);
  folder.write("a.yaml", "wits: 1\nblackboard: {toys: [1]}\nbehaviors:\n  main: " + behavior);
}

TEST(Run, GivesEveryFieldOfItsResult) {
  const Outcome outcome =
      run_deer({"--agents", "30", "--ticks", "90", "--set", "wolves=20", "--json"});
  ASSERT_EQ(outcome.exit, 0) << outcome.err;
  EXPECT_EQ(outcome.err, "");
  const nlohmann::json result = outcome.json();
  EXPECT_EQ(result["ticks"], 90);
  EXPECT_EQ(result["agents"], 30);
  EXPECT_EQ(result["state_hash"].get<std::string>().size(), 16U);
  for (const char* field : {"ns_per_agent_tick", "stage_ns_per_agent_tick", "bytes_per_agent"}) {
    EXPECT_GT(result[field].get<double>(), 0) << field;
  }
  EXPECT_GT(result["step_ms"]["median"].get<double>(), 0);
  EXPECT_LE(result["step_ms"]["median"], result["step_ms"]["p99"]);
  EXPECT_LE(result["step_ms"]["p99"], result["step_ms"]["max"]);
  EXPECT_GT(result["actions"]["eat"]["started"].get<int>(), 0);
  EXPECT_EQ(result["actions"]["die"].size(), 4U);
  EXPECT_EQ(result["metrics"]["wolves"], 3);
}

TEST(Run, TellsWhatBecameOfTheTimelineAndStopsAtAnEnding) {
  const Folder folder;
  write_small_scene(folder, "purr", R"(purse: global.nap
commands: {doze: {price: 1}}
timeline: [{time: 1, do: doze}, {do: doze}]
endings: {awake: global.nap == 0})");
  const nlohmann::json result = run_wits({"run", folder.path("scene.yaml"), "--json"}).json();
  EXPECT_EQ(result["ticks"], 61);
  EXPECT_EQ(result["ending"], "awake");
  EXPECT_EQ(result["timeline"], nlohmann::json::parse(R"([
    {"tick": 60, "command": "doze", "price": 1, "refusal": null},
    {"tick": 60, "command": "doze", "price": 1, "refusal": "it costs 1, and there is 0"}])"));
  const std::string story = run_wits({"run", folder.path("scene.yaml")}).out;
  EXPECT_THAT(story, HasSubstr("1.0 s  doze: paid 1\n"));
  EXPECT_THAT(story, HasSubstr("The end: awake"));
}

TEST(Run, OnlyTheSeedChangesTheHash) {
  const Folder folder;
  const auto hash = [](std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--agents", "20", "--ticks", "60", "--json"});
    return run_deer(flags).json()["state_hash"];
  };
  const nlohmann::json plain = hash({"--seed", "10"});
  EXPECT_EQ(hash({"--seed", "010", "--threads", "7", "--picture", folder.path("a.svg")}), plain);
  EXPECT_NE(hash({"--seed", "18446744073709551615"}), plain);
}

TEST(Run, PrintsASummaryAndEachFaultOnce) {
  const Folder folder;
  write_small_scene(folder, "{selector: [{check: 'toys[2] > 0'}, purr]}",
                    "metrics: {cats: population.cat}");
  const Outcome outcome = run_wits({"run", folder.path("scene.yaml"), "--ticks", "170"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("purr +3 +2 +0 +0\n"));
  EXPECT_THAT(outcome.out, testing::ContainsRegex("cats +1\n"));
  EXPECT_THAT(outcome.err, HasSubstr("a.yaml:4:"));
  EXPECT_THAT(outcome.err, HasSubstr("(3 times in this run)"));
  EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '\n'), 1);
}

TEST(Run, RefusesBadFlagsAndNamesTheCause) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{"--agents", "-5"}, "--agents"},
      {{"--agents", "0"}, "from 1 to"},
      {{"--agents", "99999999999"}, "to 8000000"},
      {{"--ticks", "1.5"}, "whole number"},
      {{"--threads", "0"}, "--threads"},
      {{"--seed", "x"}, "--seed"},
      {{"--set", "wolfs=1"}, "did you mean 'wolves'?"},
      {{"--picture", "a.png"}, "end its name in .svg"},
      {{"--picture", "no/such/a.svg"}, "does not exist"}};
  for (const auto& [flags, cause] : mistakes) {
    const Outcome outcome = run_deer(flags);
    EXPECT_EQ(outcome.exit, 2) << cause;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_THAT(run_wits({"run", "docs"}).err, HasSubstr("docs/scene.yaml: cannot read the file"));
}

TEST(Run, APictureKeepsNamesAsText) {
  const Folder folder;
  write_small_scene(folder, "[wander, purr]", "name: \"<script>&\\x01\"");
  ASSERT_EQ(
      run_wits({"run", folder.path(), "--ticks", "200", "--picture", folder.path("a.svg")}).exit,
      0);
  const std::string picture = folder.read("a.svg");
  EXPECT_THAT(picture, HasSubstr(">&#60;script&#62;&#38; </text>"));
  EXPECT_THAT(picture, HasSubstr(">purr</text>"));
  EXPECT_THAT(picture, HasSubstr("<path stroke="));
}

TEST(Run, APictureOfAHugeHerdStaysSmall) {
  const Folder folder;
  ASSERT_EQ(run_deer({"--agents", "20000", "--ticks", "2", "--picture", folder.path("a.svg")}).exit,
            0);
  EXPECT_THAT(folder.read("a.svg"), HasSubstr("deer (20000)"));
  EXPECT_LT(folder.read("a.svg").size(), 300'000U);
}

TEST(CheckScene, ABrainSeesTheSceneBesideItOrGivenWithIt) {
  const Folder folder;
  write_small_scene(folder, "{purr: global.nap}");
  const std::string apart = folder.write("apart/b.yaml", folder.read("a.yaml"));
  EXPECT_EQ(run_wits({"check", folder.path("a.yaml")}).exit, 0);
  EXPECT_EQ(run_wits({"check", apart, folder.path("scene.yaml")}).exit, 0);
  EXPECT_EQ(run_wits({"check", apart}).exit, 2);
  EXPECT_EQ(run_wits({"check", "examples/deer"}).out, "Checked 1 file: 0 errors, 0 warnings.\n");
}

TEST(CheckScene, ReportsAProblemOnceWithItsPlace) {
  const Folder folder;
  write_small_scene(folder, "pur");
  const Outcome outcome = run_wits({"check", folder.path(), folder.path("a.yaml"), "--json"});
  EXPECT_EQ(outcome.exit, 2);
  const nlohmann::json problems = outcome.json()["diagnostics"];
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_EQ(problems[0]["file"], folder.path("a.yaml"));
  EXPECT_EQ(problems[0]["line"], 4);
  EXPECT_EQ(problems[0]["column"], 9);
  EXPECT_THAT(problems[0]["message"].get<std::string>(), HasSubstr("did you mean 'purr'?"));
}

TEST(New, StartsASceneThatRunsUnderItsOwnName) {
  const Folder folder;
  const std::string scene = folder.path("my wood: #1");
  const Outcome made = run_wits({"new", scene});
  ASSERT_EQ(made.exit, 0) << made.err;
  EXPECT_THAT(made.out, HasSubstr("wits run '" + scene + "'"));
  EXPECT_THAT(folder.read("my wood: #1/scene.yaml"), Not(HasSubstr("examples/")));
  EXPECT_THAT(run_wits({"run", scene, "--ticks", "5", "--agents", "10"}).out,
              testing::StartsWith("my wood: #1: 5 ticks"));
}

TEST(New, NeverOverwritesAndKnowsItsExamples) {
  const Folder folder;
  folder.write("mine/scene.yaml", "precious");
  EXPECT_EQ(run_wits({"new", folder.path("mine")}).exit, 2);
  EXPECT_EQ(run_wits({"new", folder.path("mine/scene.yaml")}).exit, 2);
  EXPECT_EQ(folder.read("mine/scene.yaml"), "precious");
  EXPECT_THAT(run_wits({"new", folder.path("a"), "--from", "dear"}).err,
              HasSubstr("did you mean 'deer'?"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("a")));
}

}  // namespace
}  // namespace wits::test
