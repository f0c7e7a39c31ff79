#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "support/folder.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;

nlohmann::json run_example(const std::string& name, std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"run", "examples/" + name, "--json"});
  const Outcome outcome = run_wits(flags);
  EXPECT_EQ(outcome.err, "");
  return outcome.json();
}

TEST(Coffee, BobWalksTheShortestRound) {
  const auto run = run_example(
      "coffee", {"--ticks", "840", "--set", "move_after=1000", "--set", "ring_every=1000"});
  EXPECT_EQ(run["metrics"]["coffees"], 1);
  EXPECT_EQ(run["metrics"]["steps"], 24);
  EXPECT_EQ(run["metrics"]["replans"], 0);
}

TEST(Coffee, TheBottleAndTheDoorbellBringNewPlans) {
  const auto metrics = run_example("coffee", {"--ticks", "1200"})["metrics"];
  EXPECT_GE(metrics["coffees"], 1);
  EXPECT_EQ(metrics["rings_answered"], 1);
  EXPECT_GE(metrics["replans"], 2);
}

TEST(Frogger, OnlyTheCarefulFrogLives) {
  const auto careful = run_example("frogger", {"--ticks", "1800"});
  EXPECT_GE(careful["metrics"]["crossings"], 3);
  EXPECT_EQ(careful["metrics"]["deaths"], 0);
  EXPECT_GT(careful["actions"]["spawn"]["succeeded"], 20);
  EXPECT_GT(
      run_example("frogger", {"--ticks", "1800", "--set", "careful=false"})["metrics"]["deaths"],
      0);
}

TEST(Frogger, GivesOneHashOnSeveralThreads) {
  const auto hash = [](const char* threads) {
    return run_example("frogger",
                       {"--ticks", "120", "--agents", "4", "--threads", threads})["state_hash"];
  };
  EXPECT_EQ(hash("1"), hash("3"));
}

TEST(Frogger, RunsInRealTime) {
  const auto began = std::chrono::steady_clock::now();
  EXPECT_EQ(run_example("frogger", {"--ticks", "30", "--real-time"})["ticks"], 30);
  EXPECT_GE(std::chrono::steady_clock::now() - began, std::chrono::milliseconds(500));
}

TEST(RuleBrains, ThinkRerunsKeptFacts) {
  const Folder folder;
  run_example("coffee", {"--ticks", "1", "--keep-facts", folder.path()});
  std::ifstream kept(std::filesystem::directory_iterator(folder.path())->path());
  std::string line;
  std::getline(kept, line);
  ASSERT_THAT(line, testing::StartsWith("% wits think "));
  std::istringstream words(line.substr(7));
  std::vector<std::string> command{std::istream_iterator<std::string>(words), {}};
  command.emplace_back("--json");
  const auto rerun = run_wits(command).json();
  EXPECT_EQ(rerun["status"], "optimal");
  EXPECT_EQ(rerun["cost"][0], 24);
}

TEST(RuleBrains, TemplateListsFactsAndAtoms) {
  EXPECT_THAT(run_wits({"template", "examples/frogger/frog.brain.yaml"}).out,
              HasSubstr("% road(street,objectIndex(Index),Index1,Index2,Value).\n"));
  EXPECT_THAT(run_wits({"template", "examples/coffee"}).out,
              HasSubstr("applyAction(Order,\"open_door\")"));
  EXPECT_EQ(run_wits({"template", "examples/deer"}).exit, 2);
}

TEST(RuleBrains, CheckFindsUnsuppliedPredicatesAndUnsafeVariables) {
  const Folder folder;
  const std::string brain = folder.write(
      "a.brain.yaml",
      "wits: 1\nblackboard: {n: 0}\nbehaviors: {main: {rules: {files: a*.asp, sensors: n}}}");
  folder.write("a.asp", "a :- n(_,_,1).\nb :- n(_,1).\n");
  const Outcome warned = run_wits({"check", brain});
  EXPECT_EQ(warned.exit, 0);
  EXPECT_THAT(warned.err, HasSubstr("a.asp:2:6: warning"));
  folder.write("a.asp", "\na(X) :- n(_,_,1).\n");
  const Outcome refused = run_wits({"check", brain});
  EXPECT_EQ(refused.exit, 2);
  EXPECT_THAT(refused.err, HasSubstr("a.asp:2:"));
}

TEST(RuleBrains, WithoutClingoOnlyTheySayWhatToInstall) {
  const Folder folder;
  const char* const chosen = std::getenv("WITS_CLINGO");
  const std::string before = chosen != nullptr ? chosen : "";
  setenv("WITS_CLINGO", folder.path("absent.so").c_str(), 1);
  const Outcome frogger = run_wits({"run", "examples/frogger"});
  const Outcome deer =
      run_wits({"run", "examples/deer", "--ticks", "1", "--set", "steering=straight"});
  const Outcome listed = run_wits({"template", "examples/frogger"});
  before.empty() ? unsetenv("WITS_CLINGO") : setenv("WITS_CLINGO", before.c_str(), 1);
  EXPECT_EQ(frogger.exit, 2);
  EXPECT_THAT(frogger.err, HasSubstr("gringo"));
  EXPECT_EQ(deer.exit, 0);
  EXPECT_EQ(listed.exit, 0);
}

}  // namespace
}  // namespace wits::test
