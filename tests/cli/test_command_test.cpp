#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "support/folder.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;

std::string write_scenario(const Folder& folder, const std::string& second_expectation) {
  folder.write("brains/a.yaml", "wits: 1\nactions: [nap]\nbehaviors: {main: eat}");
  return folder.write("a.test.yaml", R"(wits: 1
brain: brains/a.yaml
actions: {eat: running}
tests:
  - {name: first, steps: [{expect: {runs: eat}}]}
  - {name: second, steps: [{expect: )" + second_expectation +
                                         "}]}\n");
}

TEST(TestCommand, CountsPassesAndFailures) {
  const Folder folder;
  const std::string path = write_scenario(folder, "{runs: nap}");
  const Outcome text = run_wits({"test", path});
  EXPECT_EQ(text.exit, 1);
  EXPECT_THAT(text.out, HasSubstr("a.test.yaml:6:44: expected 'nap' to run"));
  EXPECT_THAT(text.out, HasSubstr("1 passed, 1 failed."));
  const nlohmann::json json = run_wits({"test", path, "--json"}).json();
  EXPECT_EQ(json["passed"], 1);
  EXPECT_EQ(json["failed"], 1);
  EXPECT_EQ(json["tests"][1]["differences"][0]["line"], 6);
  EXPECT_EQ(run_wits({"check", path}).exit, 0);
}

TEST(TestCommand, TheExamplesPass) {
  const Outcome outcome = run_wits({"test", "examples"});
  EXPECT_EQ(outcome.exit, 0) << outcome.out;
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, HasSubstr("pass  examples/deer/deer.test.yaml"));
}

TEST(TestCommand, SearchesFoldersAndRefusesBadFiles) {
  const Folder folder;
  EXPECT_EQ(run_wits({"test", folder.path()}).exit, 2);
  write_scenario(folder, "{never: nap}");
  EXPECT_EQ(run_wits({"test", folder.path()}).exit, 0);
  const std::string path = write_scenario(folder, "{never: npa}");
  for (const char* command : {"test", "check"}) {
    const Outcome outcome = run_wits({command, path});
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_THAT(outcome.err, HasSubstr("did you mean 'nap'?"));
  }
}

}  // namespace
}  // namespace wits::test
