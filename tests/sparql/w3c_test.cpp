#include <gtest/gtest.h>

#include <fstream>

#include "rdf/sparql/results.hpp"
#include "rdf/store/writer.hpp"
#include "support/shared.hpp"
#include "support/sparql_answers.hpp"

namespace wits::rdf {
namespace {

/// Empty if the case passes.
std::string failure_of(const nlohmann::json& one_case) {
  const std::string kind = one_case["kind"];
  const std::string text = one_case["query"];
  const std::string base = one_case["base"];
  const auto request =
      (kind.starts_with("update") ? compile_update : compile_query)(text, {.base = base});
  if (kind.ends_with("bad")) return request ? "it was accepted" : "";
  if (!request) return to_string(request.diagnostics());
  if (kind.ends_with("ok")) return "";
  Store store;
  const Diagnostics problems =
      read_into(store, one_case["data"].get<std::string>(), {.syntax = Syntax::nquads});
  if (!problems.ok()) return to_string(problems);
  Engine engine;
  if ((kind == "update" ? engine.update(*request, store) : engine.query(*request, store)) !=
      Outcome::done) {
    return to_string(engine.error());
  }
  const std::string output = kind == "update" ? write_store(store, Syntax::nquads)
                             : kind == "construct"
                                 ? write_triples(engine, Syntax::ntriples)
                                 : write_results(*request, engine, ResultFormat::json);
  return test::is_expected_output(one_case, output) ? "" : "it gave " + output;
}

void run_cases(const std::string& file, std::size_t count) {
  std::ifstream lines(test::shared_path("corpus/sparql/" + file));
  if (!lines) GTEST_SKIP() << "no corpus";
  std::size_t seen = 0;
  for (std::string line; std::getline(lines, line); ++seen) {
    const auto one_case = nlohmann::json::parse(line);
    EXPECT_EQ(failure_of(one_case), "") << one_case["id"];
  }
  EXPECT_EQ(seen, count);
}

TEST(W3c, AnswersThatDifferAreToldApart) {
  const test::AnswerRows rows{{"_:a", "1"}, {"_:b", "2"}};
  EXPECT_TRUE(test::are_same_answers(rows, {{"_:y", "2"}, {"_:x", "1"}}));
  EXPECT_FALSE(test::are_same_answers(rows, {{"_:y", "2"}, {"_:x", "1"}}, true));
  EXPECT_FALSE(test::are_same_answers(rows, {{"_:x", "1"}, {"_:x", "2"}}));
  EXPECT_FALSE(test::are_same_answers(rows, {{"_:x", "1"}, {"_:y", "3"}}));
  EXPECT_FALSE(test::are_same_answers(rows, {{"_:x", "1"}}));
  EXPECT_NE(test::answer_cell(literal("2", xsd_integer)),
            test::answer_cell(literal("2", xsd_decimal)));
}

TEST(W3c, ApprovedCases) { run_cases("w3c.jsonl", 867); }

TEST(W3c, UnapprovedCases) { run_cases("w3c-unapproved.jsonl", 107); }

}  // namespace
}  // namespace wits::rdf
