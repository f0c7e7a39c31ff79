#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace wits::test {
namespace {

TEST(RunCommand, ProfilesAScene) {
  const Outcome outcome =
      run_wits({"run", "examples/deer", "--agents", "10", "--ticks", "30", "--profile"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.out, testing::AllOf(testing::HasSubstr("Profile of deer"),
                                          testing::HasSubstr("behaviour 'fall', in main")));
}

TEST(WhyCommand, RefusesAFileThatIsNoRecording) {
  const Outcome outcome = run_wits({"why", "README.md", "--agent", "0", "--tick", "1"});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_THAT(outcome.err, testing::StartsWith("README.md"));
}

}  // namespace
}  // namespace wits::test
