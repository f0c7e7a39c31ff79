#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "support/folder.hpp"

namespace wits::test {
namespace {

constexpr const char* door_trees = R"(<root BTCPP_format="4">
  <BehaviorTree ID="Door">
    <ReactiveFallback _post="done := true; w := 'x'; r := 0.5"><IsOpen/><Open/></ReactiveFallback>
  </BehaviorTree>
  <BehaviorTree ID="Faulty"><Script code="a += 1"/></BehaviorTree>
</root>)";

TEST(TreeCommand, PrintsTicksAndEntries) {
  const Folder folder;
  const Outcome run =
      run_wits({"tree", folder.write("door.xml", door_trees), "--main", "Door", "--leaves",
                R"({"IsOpen": "FS", "Open": "R"})", "--ticks", "2", "--json"});
  EXPECT_EQ(run.exit, 0) << run.err;
  EXPECT_EQ(run.json(), nlohmann::json::parse(R"({
    "ticks": ["IsOpen:F Open:R -> RUNNING", "IsOpen:S Open:halt -> SUCCESS"],
    "blackboard": {"done": 1, "w": "x", "r": 0.5}})"));
}

TEST(TreeCommand, RefusesWhatCheckOnlyWarnsOf) {
  const Folder folder;
  const std::string file = folder.write("door.xml", door_trees);
  EXPECT_EQ(run_wits({"check", file}).exit, 0);
  const auto error_of = [&](const char* main, const char* leaves) {
    const Outcome run =
        run_wits({"tree", file, "--main", main, "--leaves", leaves, "--ticks", "1"});
    EXPECT_EQ(run.exit, 2);
    return run.err;
  };
  using testing::HasSubstr;
  EXPECT_THAT(error_of("Door", R"({"IsOpen": "S"})"), HasSubstr("3:73: there is no node 'Open'"));
  EXPECT_THAT(error_of("Door", R"({"Open": "X"})"), HasSubstr("the letters S, F and R"));
  EXPECT_THAT(error_of("Dor", R"({"IsOpen": "S", "Open": "S"})"), HasSubstr("did you mean 'Door'"));
  EXPECT_THAT(error_of("Faulty", R"({"IsOpen": "S", "Open": "S"})"), HasSubstr("'a' is not set"));
}

}  // namespace
}  // namespace wits::test
