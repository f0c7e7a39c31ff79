#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "support/folder.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;

constexpr const char* woodcutter = "docs/pddl/woodcutter.pddl";
constexpr const char* firewood = "docs/pddl/firewood.pddl";

Outcome plan_in_forest(const std::string& goal) {
  const Folder folder;
  const std::string problem = folder.write("p.pddl", R"((define (problem p) (:objects a b - place)
    (:init (at a) (wooded a) (has axe) (= (wood) 0)) (:goal )" +
                                                         goal + "))");
  return run_wits({"plan", woodcutter, problem, "--json", "--max-work", "10000"});
}

TEST(Plan, PrintsWhatTheManualShows) {
  const Outcome outcome = run_wits({"plan", woodcutter, firewood});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.out, testing::EndsWith("(walk forest home)\n; cost 22, 6 steps\n"));
  std::ostringstream manual;
  manual << std::ifstream("docs/pddl.md").rdbuf();
  EXPECT_THAT(manual.str(), HasSubstr(outcome.out));
}

TEST(Plan, GivesEachStatusItsExitCode) {
  const Outcome solved = plan_in_forest("(= (wood) 2)");
  EXPECT_EQ(solved.exit, 0);
  EXPECT_EQ(solved.json()["plan"], nlohmann::json({"(chop a)", "(chop a)"}));
  EXPECT_EQ(solved.json()["cost"].dump(), "2");
  for (const char* const field : {"expanded", "prepare_us", "search_us"}) {
    EXPECT_GT(solved.json()[field], 0) << field;
  }
  const Outcome unsolvable = plan_in_forest("(at b)");
  EXPECT_EQ(unsolvable.exit, 1);
  EXPECT_EQ(unsolvable.json()["status"], "unsolvable");
  EXPECT_EQ(unsolvable.json()["reason"], "nothing achieves '(at b)'");
  const Outcome limit = plan_in_forest("(= (wood) 0.5)");
  EXPECT_EQ(limit.exit, 3);
  EXPECT_EQ(limit.json()["status"], "limit");
  const Outcome broken = plan_in_forest("(at c)");
  EXPECT_EQ(broken.exit, 2);
  EXPECT_THAT(broken.err, HasSubstr("p.pddl:2:65: unknown object 'c'"));
  EXPECT_EQ(run_wits({"plan", woodcutter, firewood, "--weight", "0.5"}).exit, 2);
}

TEST(Plan, CheckReadsPddlTogether) {
  const Folder folder;
  const std::string problem = folder.write("P.PDDL", "(define (problem p) (:goal (rich)))");
  EXPECT_EQ(run_wits({"check", firewood, woodcutter}).exit, 0);
  EXPECT_EQ(run_wits({"check", problem}).exit, 0);
  EXPECT_THAT(run_wits({"check", problem, woodcutter}).err, HasSubstr("unknown predicate 'rich'"));
}

}  // namespace
}  // namespace wits::test
