#include <gmock/gmock.h>

#include <array>

#include "cli/program.hpp"
#include "support/folder.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;

std::vector<std::string> example_scenes() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(WITS_SOURCE_DIR "/examples")) {
    if (exists(entry.path() / "scene.yaml")) names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

/// Of a command that must succeed.
std::string hash_from(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const Outcome outcome = run_wits(arguments);
  EXPECT_EQ(outcome.exit, 0) << outcome.err << outcome.out;
  return outcome.json().value("state_hash", "none");
}

class EveryExample : public testing::TestWithParam<std::string> {};

TEST_P(EveryExample, GoesOnAlikeAfterSavesInNewProcessesAndInAReplay) {
  const Folder folder;
  const std::string scene = "examples/" + GetParam();
  const std::string save = folder.path("run.save");
  const std::string recording = folder.path("run.rec");
  const std::array stretches{1, 1, 2, 3, 8, 21, 55, 89, 144, 76};
  const std::string whole = hash_from({"run", scene, "--seed", "5", "--ticks", "400", "--record",
                                       recording, "--keyframe-steps", "150"});
  std::string hash = hash_from({"run", scene, "--seed", "5", "--ticks", "0", "--save", save});
  for (const int ticks : stretches) {
    hash =
        hash_from({"run", scene, "--load", save, "--ticks", std::to_string(ticks), "--save", save});
  }
  EXPECT_EQ(hash, whole);
  EXPECT_EQ(hash_from({"replay", recording, "--threads", "2"}), whole);
}

INSTANTIATE_TEST_SUITE_P(History, EveryExample, testing::ValuesIn(example_scenes()),
                         [](const auto& example) { return example.param; });

const std::string yard = R"(wits: 1
map: {size: [20, 20]}
settings: {nap: 1}
populations:
  cat: {brain: cat.yaml, count: 2}
actions: {purr: {do: play, duration: 100s}, hiss: {do: play, duration: 100s}}
metrics: {nap: global.nap, cats: population.cat}
)";

std::string cat_that(const std::string& does) {
  return "wits: 1\nname: cat\nbehaviors:\n  main: " + does + "\n";
}

TEST(History, ASaveLoadsIntoAPatchedScene) {
  const Folder folder;
  folder.write("scene.yaml", yard);
  folder.write("cat.yaml", cat_that("purr"));
  const std::string save = folder.path("save");
  hash_from(
      {"run", folder.path(), "--ticks", "5", "--agents", "3", "--set", "nap=2", "--save", save});
  std::string patched = yard;
  patched.insert(patched.find("  cat:"), "  dog: {brain: cat.yaml, count: 1}\n");
  patched.insert(patched.find("purr:"), "bark: {do: play}, ");
  folder.write("scene.yaml", patched);
  folder.write("cat.yaml", cat_that("hiss"));

  const Outcome outcome =
      run_wits({"run", folder.path(), "--load", save, "--ticks", "5", "--set", "nap=7", "--json"});
  ASSERT_EQ(outcome.exit, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("cat.yaml:4:9: warning: 'purr' is gone, so 3 agents"));
  const nlohmann::json result = outcome.json();
  EXPECT_EQ(result["ticks"], 10);
  EXPECT_EQ(result["metrics"]["cats"], 3);
  EXPECT_EQ(result["metrics"]["nap"], 7);
  EXPECT_EQ(result["actions"]["purr"]["halted"], 3);
  EXPECT_GT(result["actions"]["hiss"]["started"], 3);
}

TEST(History, APatchMayDropKindsSettingsAndEntriesOfTheTimeline) {
  const Folder folder;
  const auto write_scene = [&](const std::string& settings, const std::string& kinds,
                               const std::string& cues) {
    folder.write("scene.yaml", "wits: 1\nmap: {size: [20, 20]}\nsettings: {gold: 0" + settings +
                                   "}\npopulations: {" + kinds +
                                   "b: {brain: cat.yaml, count: 2}, c: {brain: cat.yaml, count: "
                                   "4}}\nactions: {purr: {do: play}}\n"
                                   "purse: global.gold\ncommands: {gift: {price: -100}}\nmetrics: "
                                   "{gold: global.gold, cats: population.b + population.c}\n"
                                   "timeline: [" +
                                   cues + "{time: 0.05, do: gift}]\n");
  };
  const std::string save = folder.path("save");
  folder.write("cat.yaml", cat_that("purr"));
  write_scene(", old: 1", "a: {brain: cat.yaml, count: 1}, ", "");
  hash_from({"run", folder.path(), "--ticks", "9", "--set", "old=2", "--save", save});
  write_scene("", "", "{do: gift}, ");
  const Outcome outcome =
      run_wits({"run", folder.path(), "--load", save, "--ticks", "5", "--json"});
  EXPECT_THAT(outcome.err, HasSubstr("no longer takes the saved setting 'old=2'"));
  EXPECT_EQ(outcome.json()["metrics"], nlohmann::json({{"gold", 100}, {"cats", 6}})) << outcome.err;
  const Outcome reset =
      run_wits({"run", folder.path(), "--load", save, "--ticks", "1", "--set", "gold=0", "--json"});
  EXPECT_EQ(reset.json()["metrics"]["gold"], 0);
}

TEST(History, AKindOfObjectMayBeDroppedWhileItIsInUse) {
  const Folder folder;
  std::filesystem::copy(WITS_SOURCE_DIR "/examples/mall", folder.path());
  const std::string save = folder.path("save");
  hash_from({"run", folder.path(), "--ticks", "700", "--save", save});
  std::string scene = folder.read("scene.yaml");
  for (std::size_t at = 0; (at = scene.find("massage_chair", at)) != std::string::npos;)
    scene.replace(at, 7, "rocking");
  folder.write("scene.yaml", scene);
  const Outcome outcome = run_wits({"run", folder.path(), "--load", save, "--ticks", "60"});
  EXPECT_EQ(outcome.exit, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("so the rest is loaded without"));
}

TEST(History, BadFilesAreRefusedByName) {
  const Folder folder;
  const std::string scene = folder.write("scene.yaml", yard);
  folder.write("cat.yaml", cat_that("purr"));
  hash_from({"run", scene, "--ticks", "5", "--save", folder.path("save")});
  const std::string cut = folder.write("cut", folder.read("save").substr(0, 200));
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"run", scene, "--load", cut}, "cut: the save is cut short"},
      {{"run", scene, "--load", scene}, "scene.yaml: this is not a Wits save"},
      {{"run", scene, "--load", folder.path("save"), "--agents", "9"}, "another number of agents"},
      {{"run", "examples/deer", "--load", folder.path("save")},
       "save: the save has 2 agents of the brain 'cat'"},
      {{"run", scene, "--save", scene}, "one of the scene's own files"},
      {{"run", scene, "--record", folder.path("no/such")}, "its folder does not exist"},
      {{"replay", folder.path("save")}, "save: this is not a Wits recording"},
      {{"replay", folder.path()}, "cannot read the file"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = run_wits(arguments);
    EXPECT_EQ(outcome.exit, 2) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_EQ(folder.read("scene.yaml"), yard);
}

TEST(History, AWatchedSceneOutlivesABrokenEditAndTakesTheNext) {
  const Folder folder;
  folder.write("scene.yaml", yard);
  folder.write("cat.yaml", cat_that("purr"));
  const std::string recording = folder.path("run.rec");
  Running wits(
      {"run", folder.path(), "--watch", "--ticks", "7200", "--record", recording, "--json"});
  ASSERT_TRUE(wits.says("Watching"));
  folder.write("cat.yaml", cat_that("his"));
  ASSERT_TRUE(wits.says("Not reloaded"));
  folder.write("cat.yaml", cat_that("hiss"));
  ASSERT_TRUE(wits.says("Reloaded"));
  const Outcome outcome = wits.interrupt();
  ASSERT_EQ(outcome.exit, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("cat.yaml:4:9: "));
  EXPECT_EQ(outcome.json()["actions"]["purr"]["halted"], 2);
  EXPECT_EQ(outcome.json()["actions"]["hiss"]["started"], 2);
  EXPECT_EQ(outcome.json().value("state_hash", ""), hash_from({"replay", recording}));
}

TEST(History, CheckTellsAWholeSaveOrRecordingFromADamagedOne) {
  const Folder folder;
  hash_from({"run", "examples/guard", "--ticks", "5", "--save", folder.path("a.save"), "--record",
             folder.path("a.rec")});
  for (const std::string name : {"a.save", "a.rec"}) {
    EXPECT_EQ(run_wits({"check", folder.path(name)}).exit, 0) << name;
    folder.write(name, folder.read(name).substr(0, 50));
    const Outcome outcome = run_wits({"check", folder.path(name)});
    EXPECT_EQ(outcome.exit, 2) << name;
    EXPECT_THAT(outcome.err, testing::StartsWith(folder.path(name)));
  }
}

// The release that brought a version wrote its fixtures. They are never written anew.
TEST(ReleasedFiles, RecordingsOfVersion1ReplayToTheirLastStep) {
  for (const std::string name : {"coffee", "town", "village", "workshop"}) {
    const Outcome outcome = run_wits({"replay", "tests/cli/fixtures/1/" + name + ".rec", "--json"});
    ASSERT_EQ(outcome.exit, 0) << name << outcome.err << outcome.out;
    EXPECT_EQ(outcome.json().at("ticks"), 90) << name;
    EXPECT_TRUE(outcome.json().at("first_difference").is_null()) << name;
  }
}

TEST(ReleasedFiles, ASaveOfVersion1OpensWhole) {
  const Outcome outcome = run_wits({"run", "examples/village", "--load",
                                    "tests/cli/fixtures/1/village.save", "--ticks", "0", "--json"});
  ASSERT_EQ(outcome.exit, 0) << outcome.err << outcome.out;
  EXPECT_EQ(outcome.json().at("ticks"), 90);
  EXPECT_EQ(outcome.json().at("agents"), 24);
  EXPECT_EQ(outcome.json().at("state_hash"), "20b54e4e503fc258");
}

}  // namespace
}  // namespace wits::test
