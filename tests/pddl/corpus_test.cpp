#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "pddl/texts.hpp"
#include "pddl/validator.hpp"
#include "support/shared.hpp"

namespace wits::pddl {
namespace {

void expect_optimal(const std::string& domain, const std::string& problem,
                    std::optional<double> cost) {
  auto solution = solve_texts(domain, problem);
  EXPECT_EQ(to_string(solution.diagnostics()), "");
  ASSERT_TRUE(solution);
  ASSERT_EQ(solution->status, cost ? Solution::Status::solved : Solution::Status::unsolvable);
  if (!cost) return;
  EXPECT_EQ(solution->cost, cost);
  EXPECT_EQ(test::validated_cost(domain, problem, solution->plan), cost);
  solution->plan.pop_back();
  EXPECT_EQ(test::validated_cost(domain, problem, solution->plan), std::nullopt);
}

TEST(Corpus, GameTasks) {
  std::ifstream file(test::shared_path("corpus/planning/game.jsonl"));
  if (!file) GTEST_SKIP() << "no shared folder";
  int cases = 0;
  for (std::string line; std::getline(file, line); ++cases) {
    const auto row = nlohmann::json::parse(line);
    SCOPED_TRACE(row["id"].get<std::string>());
    expect_optimal(row["domain"], row["problem"],
                   row["cost"].is_null() ? std::nullopt : std::optional(row["cost"].get<double>()));
  }
  EXPECT_GE(cases, 100);
}

/// Solves the rows that the reference planner needed more, or less, than 3 ms for.
void solve_competition_rows(bool slow) {
  const auto folder = test::shared_path("corpus/planning/ipc");
  std::ifstream table(folder / "optimal.tsv");
  if (!table) GTEST_SKIP() << "no shared folder";
  std::string line;
  std::getline(table, line);
  int rows = 0;
  while (std::getline(table, line)) {
    std::string domain;
    std::string problem;
    double cost = 0;
    double seconds = 0;
    ASSERT_TRUE(std::istringstream(line) >> domain >> problem >> cost >> seconds);
    if ((seconds > 0.003) != slow) continue;
    SCOPED_TRACE(problem);
    expect_optimal(*read_file(folder / domain), *read_file(folder / problem), cost);
    ++rows;
  }
  EXPECT_GE(rows, 10);
}

TEST(Corpus, QuickCompetitionProblems) { solve_competition_rows(false); }

TEST(Corpus, SlowCompetitionProblems) {
#ifndef NDEBUG
  GTEST_SKIP() << "only in an optimised build";
#endif
  solve_competition_rows(true);
}

}  // namespace
}  // namespace wits::pddl
