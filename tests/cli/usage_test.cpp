#include <gmock/gmock.h>

#include <sstream>

#include "cli/program.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;

TEST(Usage, EveryCommandHasHelpWithAnExample) {
  const Outcome help = run_wits({"--help"});
  ASSERT_EQ(help.exit, 0);
  std::istringstream lines(help.out.substr(help.out.find("Subcommands:\n") + 13));
  int commands = 0;
  for (std::string line; std::getline(lines, line) && !line.empty(); ++commands) {
    const std::string name = line.substr(2, line.find(' ', 2) - 2);
    const Outcome own = run_wits({name, "--help"});
    EXPECT_EQ(own.exit, 0) << name;
    EXPECT_THAT(own.out, HasSubstr("Example:\n  wits " + name + " "));
  }
  EXPECT_GT(commands, 0);
}

TEST(Usage, AMisspeltCommandGetsAHint) {
  const Outcome outcome = run_wits({"chekc"});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_THAT(outcome.err, HasSubstr("did you mean 'check'?"));
}

TEST(Usage, MistakesExitWithTwoAndPrintNoResult) {
  for (const auto& words : std::vector<std::vector<std::string>>{
           {}, {"check"}, {"--fast"}, {"check", "a.yaml", "--fast"}}) {
    const Outcome outcome = run_wits(words);
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr("--help"));
  }
}

TEST(Usage, CheckRefusesAnUnknownKindOfFile) {
  const Outcome outcome = run_wits({"check", "LICENSE", "--json"});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_THAT(outcome.err, HasSubstr("LICENSE: Wits does not read this kind of file"));
  EXPECT_EQ(outcome.json()["ok"], false);
  EXPECT_EQ(outcome.json()["diagnostics"][0]["file"], "LICENSE");
  EXPECT_EQ(outcome.json()["diagnostics"][0]["severity"], "error");
}

}  // namespace
}  // namespace wits::test
