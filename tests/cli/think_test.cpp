#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "support/folder.hpp"
#include "support/shared.hpp"

namespace wits::test {
namespace {

TEST(Think, PrintsTheManualsExample) {
  const Outcome outcome = run_wits({"think", "docs/asp/guard.asp", "docs/asp/facts.lp"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_EQ(outcome.out,
            "setOnActuator(guardStance(guard,objectIndex(1),\"fight\")).\n% optimal, cost 20@1\n");
}

TEST(Think, GivesEachCaseOneOfItsAnswers) {
  std::ifstream cases(shared_path("corpus/asp/cases.jsonl"));
  if (!cases) GTEST_SKIP();
  const Folder folder;
  for (std::string line; std::getline(cases, line);) {
    const auto one = nlohmann::json::parse(line);
    SCOPED_TRACE(one["id"].get<std::string>());
    const Outcome outcome =
        run_wits({"think", "--json", folder.write("a.asp", one["program"].get<std::string>()),
                  folder.write("b.lp", one["facts"].get<std::string>())});
    const auto& expected = one["expected"];
    ASSERT_EQ(outcome.exit, expected["answers"].empty() ? 1 : 0) << outcome.err;
    const auto found = outcome.json();
    EXPECT_EQ(found["status"], expected["status"]);
    EXPECT_EQ(found["cost"], expected["cost"]);
    EXPECT_EQ(std::count(expected["answers"].begin(), expected["answers"].end(), found["answer"]),
              1 - outcome.exit);
  }
}

TEST(Think, ShowsOtherAtomsOnRequestOrWhenNothingIsDecided) {
  const Folder folder;
  const std::string brain = folder.write("a.asp", "a. applyAction(0,go).");
  EXPECT_EQ(run_wits({"think", brain}).out, "applyAction(0,go).\n% satisfiable\n");
  EXPECT_EQ(run_wits({"think", brain, "--all"}).out, "a.\napplyAction(0,go).\n% satisfiable\n");
  EXPECT_EQ(run_wits({"think", folder.write("b.lp", "b.")}).out, "b.\n% satisfiable\n");
}

TEST(Think, ExitsWithThreeAtABudget) {
  const Folder folder;
  const Outcome endless = run_wits(
      {"think", folder.write("a.asp", "n(0). n(X+1) :- n(X)."), "--max-time", "50", "--json"});
  EXPECT_EQ(endless.exit, 3);
  EXPECT_EQ(endless.json()["status"], "limit");
  EXPECT_EQ(endless.json()["limit"], "time");
  const std::string hard = folder.write("b.asp",
                                        "{ in(P,1..14) } 1 :- P = 1..15. :- H = 1..14, 2 { in(P,H) "
                                        "}. :~ P = 1..15, not in(P,_). [1,P]");
  const Outcome search = run_wits({"think", hard, "--max-conflicts", "200"});
  EXPECT_EQ(search.exit, 3);
  EXPECT_THAT(search.out, testing::HasSubstr(
                              ").\n% stopped by --max-conflicts: the best answer so far, cost "));
}

TEST(Think, AndCheckPointToTheFileWithTheMistake) {
  const Folder folder;
  const std::string good = folder.write("a.asp", "a.");
  const std::string bad = folder.write("b.LP", "\np(X) :- a.");
  for (const char* command : {"think", "check"}) {
    const Outcome outcome = run_wits({command, good, bad});
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr("b.LP:2:3: the variable 'X' is unsafe"));
  }
}

TEST(Think, CheckWarnsOfWhatNoFileSupplies) {
  const Outcome alone = run_wits({"check", "docs/asp/guard.asp"});
  EXPECT_EQ(alone.exit, 0);
  EXPECT_THAT(alone.err, testing::HasSubstr(
                             "guard.asp:2:9: warning: no sensor or rule supplies enemyDistance/4"));
  EXPECT_EQ(run_wits({"check", "docs/asp/guard.asp", "docs/asp/facts.lp"}).err, "");
}

}  // namespace
}  // namespace wits::test
