#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "support/folder.hpp"
#include "support/shared.hpp"
#include "support/sparql_answers.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;

constexpr const char* workshop_data = "docs/sparql/workshop.ttl";

Outcome query_workshop(const std::string& text, std::vector<std::string> options = {}) {
  const Folder folder;
  options.insert(options.begin(), {"query", folder.write("q.rq", text), "--data", workshop_data});
  return run_wits(options);
}

TEST(Query, PrintsWhatTheManualShows) {
  std::ostringstream manual;
  manual << std::ifstream("docs/sparql.md").rdbuf();
  const Outcome outcome = run_wits({"query", "docs/sparql/near.rq", "--data", workshop_data});
  EXPECT_THAT(outcome.out, testing::EndsWith("<http://example.org/saw>     1.25\n"));
  EXPECT_THAT(manual.str(), HasSubstr(outcome.out));
  for (const char* file : {workshop_data, "docs/sparql/near.rq"}) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    EXPECT_THAT(manual.str(), HasSubstr(text.str()));
  }
}

TEST(Query, AnswersNoWithoutFailing) {
  const Outcome outcome = query_workshop("ASK { ?s ?p 7 }", {"--json"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_EQ(outcome.json()["boolean"], false);
}

TEST(Query, EndsAtItsBudget) {
  const std::string runaway = "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?n ?o }";
  for (const auto& [option, limit] :
       {std::pair("--max-work", "1000"), std::pair("--max-memory", "1")}) {
    const Outcome outcome = query_workshop(runaway, {option, limit});
    EXPECT_EQ(outcome.exit, 3);
    EXPECT_THAT(outcome.err, HasSubstr("q.rq:1:1: the request used up its budget"));
  }
}

TEST(Query, RefusesToCallOut) {
  const Outcome outcome = query_workshop("ASK { SERVICE <x:elsewhere> { ?s ?p ?o } }");
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_THAT(outcome.err, HasSubstr("SERVICE failed"));
}

TEST(Query, ReportsTheRequestAndTheDataTogether) {
  const Folder folder;
  const Outcome outcome =
      query_workshop("ASK { ?s ?p “x” }", {"--data", folder.write("d.NT", "\n<x:s> .")});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("q.rq:1:13"), HasSubstr("curly"), HasSubstr("d.NT:2:")));
}

TEST(Update, PrintsTheDataset) {
  const Outcome outcome = run_wits({"update", "docs/sparql/walk.ru", "--data", workshop_data});
  EXPECT_EQ(rows_of_quads(outcome.out).size(), 9U);
  EXPECT_THAT(outcome.out,
              HasSubstr("/worker> <http://example.org/at> <http://example.org/shelf> .\n"));
}

/// test-sparql runs every case in process. Here it is one in 24, or with WITS_ALL_CASES all.
TEST(Query, PassesW3cCases) {
  std::ifstream lines(shared_path("corpus/sparql/w3c.jsonl"));
  if (!lines) GTEST_SKIP() << "no corpus";
  const int stride = std::getenv("WITS_ALL_CASES") != nullptr ? 1 : 24;
  const Folder folder;
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    if (count % stride != 0) continue;
    const auto one_case = nlohmann::json::parse(line);
    const std::string kind = one_case["kind"];
    const bool is_update = kind.starts_with("update");
    const std::string file =
        folder.write(is_update ? "r.ru" : "r.rq", one_case["query"].get<std::string>());
    if (kind.find("syntax") != std::string::npos) {
      EXPECT_EQ(run_wits({"check", file}).exit, kind.ends_with("ok") ? 0 : 2) << one_case["id"];
      continue;
    }
    const Outcome outcome =
        run_wits({is_update ? "update" : "query", file, "--json", "--base", one_case["base"],
                  "--data", folder.write("d.nq", one_case["data"].get<std::string>())});
    ASSERT_EQ(outcome.exit, 0) << one_case["id"] << outcome.err;
    EXPECT_TRUE(is_expected_output(one_case, outcome.out)) << one_case["id"] << outcome.out;
  }
  EXPECT_EQ(count, 867);
}

}  // namespace
}  // namespace wits::test
