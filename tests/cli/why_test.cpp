#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "support/folder.hpp"

namespace wits::test {
namespace {

TEST(RunCommand, ProfilesAScene) {
  const Outcome outcome =
      run_wits({"run", "examples/deer", "--agents", "10", "--ticks", "30", "--profile"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.out, testing::AllOf(testing::HasSubstr("Profile of deer"),
                                          testing::HasSubstr("behaviour 'fall', in main")));
}

TEST(RunCommand, AProfileTellsApartThoseWhoShareABrain) {
  const Outcome outcome =
      run_wits({"run", "examples/town", "--agents", "3", "--ticks", "2", "--profile"});
  EXPECT_THAT(outcome.out, testing::AllOf(testing::HasSubstr("Profile of bakery (shop):"),
                                          testing::HasSubstr("Profile of tavern (shop):"),
                                          testing::HasSubstr("Profile of citizen:")));
}

TEST(WhyCommand, ExplainsARecordedRunAndWhyItsPlanFailed) {
  const Folder folder;
  folder.write("scene.yaml",
               "wits: 1\nmap: {size: [9, 9]}\npopulations: {cat: {brain: a.yaml, count: 1}}\n");
  folder.write("a.yaml", R"(wits: 1
blackboard: {fed: false, can: false}
action_sets: {meals: {actions: {dine: {needs: can, effects: fed = true}}}}
behaviors: {main: {selector: [{plan: {goal: fed, actions: meals}}, {wait: 9s}]}})");
  const std::string file = folder.path("cat.rec");
  const Outcome run = run_wits({"run", folder.path(), "--ticks", "30", "--record", file});
  EXPECT_THAT(run.err, testing::HasSubstr("warning: this plan failed: nothing achieves 'can'"));
  const nlohmann::json told =
      run_wits({"why", file, "--agent", "0", "--tick", "30", "--json"}).json();
  EXPECT_EQ(told["agent"], 0);
  EXPECT_EQ(told["tick"], 30);
  EXPECT_EQ(told["reasons"][0]["topic"], "runs");
  EXPECT_THAT(
      run_wits({"why", file, "--agent", "0", "--not", "dine"}).out,
      testing::HasSubstr("'dine' is not running: it has no plan, as nothing achieves 'can'"));
  EXPECT_EQ(run_wits({"why", file, "--agent", "0", "--tick", "31"}).exit, 2);
}

TEST(WhyCommand, RefusesAFileThatIsNoRecording) {
  const Outcome outcome = run_wits({"why", "README.md", "--agent", "0", "--tick", "1"});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_THAT(outcome.err, testing::StartsWith("README.md"));
}

}  // namespace
}  // namespace wits::test
