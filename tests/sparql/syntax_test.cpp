#include "sparql/rig.hpp"

namespace wits::rdf {
namespace {

std::string problems_in(std::string_view text, const CompileOptions& options = {in_file("f")}) {
  return to_string(compile_request(text, options).diagnostics());
}

TEST(SparqlSyntax, ExplainsSlips) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"ASK {\r\n ?é ?p “x” }", "f:2:8: unexpected '“'; replace the curly quotes"},
           {"ASK { ?s http://e/p ?o }",
            "f:1:10: the prefix 'http' is not declared; put the IRI in angle"},
           {"PREFIX e: http://e/ ASK {}", "f:1:11: expected an IRI in angle brackets"},
           {"ASK { ?s <http://e/p ?o }", "close the IRI"},
           {"SELCT * {}", "did you mean 'SELECT'?"},
           {"ASK { FILTER (STRLN('a')) }", "did you mean 'STRLEN'?"},
           {"ASK { ?s ?p ?o ?a ?b ?c }", "f:1:16: expected '.', ';' or ','"},
           {"ASK { ?s ?p 'a }", "f:1:13: this string is not closed"},
           {"ASK { ?s a:p ?o ; b:q ?r }", "f:1:19: the prefix 'b'"},
           {"SELECT ?a (COUNT(*) AS ?n) { ?a ?b ?c }", "f:1:8: '?a' is not grouped"},
           {"ASK { FILTER (SUM(1)) }", "f:1:15: 'SUM' cannot stand here"},
           {"ASK { FILTER (REGEX('a', '(')) }", "warning: the pattern cannot be used"},
           {"INSERT { <a> <b> 1 }", "INSERT DATA"},
           {"ASK { ?s ?p '\xE9' }", "f:1:14: this is not UTF-8"}}) {
    EXPECT_THAT(problems_in(text), testing::HasSubstr(expected));
  }
  EXPECT_EQ(problems_in("\xEF\xBB\xBF# one\r\nask\r\n{}\r\n"), "");
}

TEST(SparqlSyntax, WarnsOfAVariableThatNeverGetsAValue) {
  const auto warnings_of = [](std::string_view text) {
    return to_string(compile_request(text, {in_file("f")})->unbound_variables());
  };
  EXPECT_THAT(
      warnings_of("ASK { ?s ?p ?level FILTER (?levle > 1) }"),
      testing::StartsWith("f:1:28: warning: '?levle' never gets a value; did you mean 'level'?"));
  for (const char* text :
       {"SELECT ?x { ?s ?p ?o }", "CONSTRUCT { ?s ?p ?x } { ?s ?p ?o }", "SELECT * {} ORDER BY ?x",
        "ASK { BIND (?x AS ?y) }", "INSERT { GRAPH ?x { ?s ?p ?o } } WHERE { ?s ?p ?o }",
        "DELETE WHERE { ?x ?p ?o } ; INSERT { ?x <p> 1 } WHERE {}"}) {
    EXPECT_THAT(warnings_of(text), testing::HasSubstr("'?x' never")) << text;
  }
  for (const char* text :
       {"SELECT ?x (1 AS ?y) { ?x <p>+ [] } ORDER BY ?y", "SELECT ?x { GRAPH ?x {} }",
        "SELECT ?x ?y { BIND (1 AS ?x) } VALUES ?y { 1 }", "SELECT ?x {} GROUP BY (1 AS ?x)",
        "CONSTRUCT WHERE { ?x ?p ?o }", "DELETE WHERE { GRAPH ?x { ?s ?p ?o } }",
        "ASK { FILTER NOT EXISTS { ?x ?p ?o FILTER (?x) } }"}) {
    EXPECT_EQ(warnings_of(text), "") << text;
  }
}

TEST(SparqlSyntax, PointsIntoTheFileAroundIt) {
  const CompileOptions options{{in_file("f").file, 10, 20}, 4};
  EXPECT_THAT(problems_in("ASK { % }", options), testing::StartsWith("f:10:26:"));
  EXPECT_THAT(problems_in("ASK {\n% }", options), testing::StartsWith("f:11:5:"));
}

TEST(SparqlSyntax, RefusesWhatIsPastALimit) {
  for (const std::string& text :
       {"ASK " + many("{", 5000), "ASK { FILTER " + many("(", 5000),
        "ASK { ?s ?p " + many("[ ?p ", 5000), "ASK { ?s ?p " + many("(", 5000),
        "ASK { ?s " + many("(", 5000), "ASK {" + many("?s ?p ?o .", 1001),
        "ASK {" + many("OPTIONAL {}", 1001), "ASK { ?s " + many("a/", 1001),
        "ASK {" + many("{ [] ?p ?o } UNION", 5000), "ASK {" + many("FILTER EXISTS {", 500)}) {
    EXPECT_THAT(problems_in(text), testing::HasSubstr("the limit of")) << text.substr(0, 40);
  }
}

TEST(SparqlSyntax, RunsWhatIsJustWithinALimit) {
  const Store store = store_of(":a :p :a .");
  for (const std::string& pattern :
       {many("?s :p ?s .", 1000), "?s :p ?s" + many(" OPTIONAL { ?s :p ?o }", 499),
        many("{", 126) + "?s :p ?s" + many("}", 126), "?s (" + many(":p/", 990) + ":p)+ ?s",
        "?s :p ?s FILTER (" + many("1 + ", 5000) + "1)",
        "?s :p ?s " + many("FILTER (true)", 100)}) {
    EXPECT_EQ(answer_to(join("SELECT ?s {", pattern, '}'), store), "x:a") << pattern.substr(0, 40);
  }
}

TEST(SparqlSyntax, TellsWhatARequestMentions) {
  const Request ask = request_of("ASK { ?s :b/:a+ [] FILTER NOT EXISTS { ?s :c 1 } }");
  EXPECT_THAT(std::vector(ask.predicates().begin(), ask.predicates().end()),
              testing::ElementsAre("x:a", "x:b", "x:c"));
  EXPECT_FALSE(ask.reads_any_predicate());
  EXPECT_FALSE(ask.variable("t"));
  const std::vector<TriplePattern> absent = ask.absent_patterns();
  ASSERT_EQ(absent.size(), 1U);
  EXPECT_EQ(absent[0][0].variable, ask.variable("s"));
  EXPECT_EQ(absent[0][2].term.text, "1");
  EXPECT_EQ(request_of("INSERT { ?s :w 1 } WHERE { ?s ?p 2 }").written_predicates()[0], "x:w");
}

}  // namespace
}  // namespace wits::rdf
