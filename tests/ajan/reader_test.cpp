#include "formats/ajan/reader.hpp"

#include "ajan/agency.hpp"
#include "rdf/beliefs/graphs.hpp"
#include "rdf/store/json_ld.hpp"
#include "rdf/store/writer.hpp"

namespace wits::test {
namespace {

using Texts = std::map<std::string, std::string>;

/// Reads the texts, which all lie in one folder.
ReadFile from(const Texts& texts) {
  return [texts](const std::string& path) -> Result<std::string> {
    if (const auto found = texts.find(path); found != texts.end()) return found->second;
    std::string names;
    for (const auto& [name, text] : texts) names += name + "\n";
    return path == "*" ? Result<std::string>(names) : Diagnostics();
  };
}

/// The problems of a file whose line 2 starts with `text`.
std::string problems_of(const std::string& text) {
  return to_string(ajan::check_ajan_file("t.ttl", {}, from({{"t.ttl", turtle_prefixes + text}})));
}
std::string problems_in_tree(const std::string& child) {
  return problems_of(":R a bt:Root ; bt:hasChild\n" + child + " .");
}

TEST(AjanReader, RefusesAnUnsupportedNodeByName) {
  EXPECT_EQ(
      problems_in_tree("[ a bt:Simulate ]"),
      "t.ttl:3:5: the node type bt:Simulate is not supported; docs/ajan.md lists those that are\n");
  EXPECT_THAT(problems_in_tree("[ a bt:Sequnce ]"), HasSubstr("did you mean 'bt:Sequence'?"));
  EXPECT_THAT(problems_in_tree("[ a :Mine ]"), HasSubstr("<urn:Mine> is not supported"));
}

TEST(AjanReader, PointsIntoTheEmbeddedSparql) {
  const auto condition = [](const std::string& literal) {
    return problems_in_tree("[ a bt:Condition ; bt:query [ bt:sparql\n" + literal + " ] ]");
  };
  EXPECT_THAT(condition(R"("ASK { ?s ?p “x” }")"), testing::StartsWith("t.ttl:4:14: "));
  EXPECT_THAT(condition("'''ASK {\r\n  ?s ?p 'é' .\r\n  ?s un:known 1 }'''"),
              testing::StartsWith("t.ttl:6:6: "));
  EXPECT_THAT(condition(R"("ASK {\n?s ?p \"\u00e9\" .\n?s un:known 1 }")"),
              testing::StartsWith("t.ttl:4:32: "));
  EXPECT_EQ(condition("'SELECT * {}'"), "t.ttl:4:2: this is a SELECT, where an ASK is needed\n");
  EXPECT_EQ(condition("'ASK { ?s rdf:type xsd:int ; rdfs:label ?l }'"), "");
}

TEST(AjanReader, TellsWhatIsWrongWithATree) {
  for (const auto& [tree, cause] : Texts{
           {"[ a bt:Sequence ]", "bt:Sequence needs bt:hasChildren"},
           {"[ a bt:Sequence ; bt:hasChildren () ]", "at least one child"},
           {"[ a bt:Sequence ; bt:hasChildren :R ]", "expected a list"},
           {"[ a bt:Invert ; bt:hasChild :R ]", "cycle"},
           {":N . :N a bt:Invert ; bt:hasChild :N", "contains itself"},
           {":Nothing", "no file describes the node"},
           {"'text'", "not a text"},
           {"[ :colour 'red' ]", "has no type"},
           {"[ a bt:Wait ; bt:milliseconds 'soon' ]", "no number of milliseconds"},
           {"[ a bt:Parallel ; bt:join 'maybe' ; bt:hasChildren ( [ a bt:Fail ] ) ]",
            "true or false"},
           {"[ a bt:Update ; bt:query [ bt:sparql '' ] ]", "has no bt:sparql"},
           {"[ a bt:Condition ; bt:query [ bt:sparql 'ASK {}' ; bt:originBase ajan:AgentKnowlege ] "
            "]",
            "did you mean 'ajan:AgentKnowledge'?"},
           {"[ a bt:Action ; bt:definition :A ] . :A a actn:ServiceAction",
            "needs actn:runBinding"},
           {"[ a bt:Action ; bt:definition :Stak ] . :Stack a actn:ServiceAction",
            "did you mean 'urn:Stack'?"},
           {"[ a bt:Action ; bt:definition :A ] . :A a actn:PluginAction",
            "actn:PluginAction is not supported"},
       }) {
    EXPECT_THAT(problems_in_tree(tree), HasSubstr(cause)) << tree;
  }
}

TEST(AjanReader, RefusesWhatIsTooDeepOrTooLarge) {
  std::string deep = ":N0 .";
  std::string wide = ":N0 .";
  for (int i = 0; i < 300; ++i)
    deep += join(" :N", i, " a bt:Invert ; bt:hasChild :N", i + 1, " .");
  for (int i = 0; i < 40; ++i) {
    wide += join(" :N", i, " a bt:Root ; bt:hasChild [ a bt:Sequence ; bt:hasChildren ( :N", i + 1,
                 " :N", i + 1, " ) ] .");
  }
  EXPECT_THAT(problems_in_tree(deep + " :N300 a bt:Fail"),
              HasSubstr("deeper than the limit of 256"));
  const std::string padded = "'ASK {} #" + std::string(200'000, 'x') + "'";
  EXPECT_THAT(
      problems_in_tree(wide + " :N40 a bt:Condition ; bt:query [ bt:sparql " + padded + " ]"),
      HasSubstr("more than the limit"));
}

TEST(AjanReader, AFileSeesThoseGivenWithItAndThoseBesideIt) {
  const Uploads courier = courier_files();
  for (const execution::File& file : courier) {
    EXPECT_EQ(to_string(ajan::check_ajan_file(file.name, {}, read_file)), "");
    EXPECT_EQ(to_string(ajan::check_ajan_file("alone.ttl", {}, from({{"alone.ttl", file.text}}))),
              "");
  }
  const Texts apart{{"a/agents.ttl", courier[0].text},
                    {"b/trees.ttl", "<http://example.org/trees#Other> a <urn:Tree> ."}};
  const std::vector<std::string> together{"a/agents.ttl", "b/trees.ttl"};
  EXPECT_THAT(to_string(ajan::check_ajan_file(together[0], together, from(apart))),
              HasSubstr("a/agents.ttl:12:59: no file describes the node 'Rise'"));
  EXPECT_FALSE(load_brain("alone.ttl", {}, from({{"alone.ttl", courier[0].text}})));
  EXPECT_TRUE(load_brain(courier[0].name));
  EXPECT_EQ(problems_of(":plain :data 1 ."), "");
}

TEST(AjanReader, ABrainIncludesTreesByTheirLabels) {
  const Result<Brain> brain = load_brain(
      "main.yaml", {},
      from({{"main.yaml",
             "wits: 1\ninclude: [trees.TTL, domain.ttl]\nblackboard: {n: 0}\n"
             "behaviors: {main: [is_blue, {set: n = 1}]}"},
            {"trees.TTL", "\xEF\xBB\xBF" + turtle_prefixes +
                              ":R a bt:Root ; <http://www.w3.org/2000/01/rdf-schema#label> "
                              "'is_blue' ; bt:hasChild [ "
                              "a bt:Condition ; bt:query [ bt:originBase ajan:DomainKnowledge ; "
                              "bt:sparql 'ASK { ?s a <urn:Blue> }' ] ] ."},
            {"domain.ttl", "<urn:sky> a <urn:Blue> ."}}));
  ASSERT_TRUE(brain) << to_string(brain.diagnostics());
  Runtime runtime;
  const Agent agent = runtime.spawn(*brain);
  runtime.step(1);
  EXPECT_EQ(runtime.get(agent, brain->key<int>("n")), 1);
}

TEST(AjanReader, ATreeWithoutATemplateIsOneAndRunsOnce) {
  Agency agency;
  const std::string tree =
      ":R a bt:Root ; bt:hasChild :Inner . :Inner a bt:Root ; bt:hasChild [ a bt:Update ; "
      "bt:query [ bt:sparql 'INSERT { [] a <urn:Run> } WHERE { ?me a "
      "<http://www.ajan.de/ajan-ns#This> "
      "}' ] ] .";
  EXPECT_THAT(agency.service.add_templates({{"t.ttl", turtle_prefixes + tree}}).value,
              ElementsAre("urn:R"));
  Agency::accepted(agency.service.create_agent({"a", "urn:R"}));
  for (int run = 0; run < 3; ++run) Agency::accepted(agency.service.run("a"));
  EXPECT_TRUE(agency.holds("{ SELECT (COUNT(*) AS ?n) { ?run a :Run } } FILTER (?n = 1)"));
}

TEST(AjanReader, FirstKnowledgeComesFromAGraph) {
  Agency agency;
  agency.start(
      {{"t.trig", turtle_prefixes + "{ :T a ajan:AgentTemplate ; ajan:agentInitKnowledge :K } "
                                    ":K { ajan:This :age 3 . :a :b 1 } :Other { :c :d 2 }"}},
      "urn:T");
  EXPECT_TRUE(agency.holds("?me a ajan:This ; :age 3 . :a :b 1 FILTER NOT EXISTS { :c :d 2 }"));
}

std::uint64_t hash_of(const std::string& text, const std::string& type) {
  rdf::Store store;
  EXPECT_EQ(to_string(beliefs::read_graph({text, type}, store, {})), "");
  return store.hash();
}

TEST(JsonLd, ReadsCompactedDocumentsAndWhatItWrites) {
  const std::string trig = R"(@prefix : <http://e.org/> .
    :a a :Block ; :on :b ; :size 2, "2.5"^^<http://www.w3.org/2001/XMLSchema#double> ; :name "Klötzchen"@de ; :made "2020"^^:Year ; :odd true . :b :size 1 .
    :g { :c :name "in \"g\"" })";
  const std::string compacted = R"({
    "@context": {"@vocab": "http://e.org/", "e": "http://e.org/", "id": "@id", "on": {"@type": "@id"},
                 "when": {"@id": "e:made", "@type": "e:Year"}},
    "@graph": [{"id": "e:a", "@type": "Block", "on": "e:b", "size": [2, 2.5], "when": "2020", "odd": true,
                "name": {"@value": "Klötzchen", "@language": "de"}, "none": null},
               {"@id": "http://e.org/b", "e:size": 1}, {"@id": "e:g", "@graph": {"@id": "e:c", "name": "in \"g\""}}]})";
  rdf::Store store;
  ASSERT_TRUE(rdf::read_json_ld(store, compacted, {}).ok());
  EXPECT_EQ(store.hash(), hash_of(trig, "application/trig"))
      << rdf::write_store(store, rdf::Syntax::nquads);
  EXPECT_EQ(hash_of(rdf::write_json_ld(store), "application/ld+json; charset=utf-8"), store.hash());
}

TEST(JsonLd, KeepsBlankNodesAndLists) {
  rdf::Store store;
  ASSERT_TRUE(
      rdf::read_json_ld(store, R"([{"@id": "_:x", "urn:p": {"@list": [1, {"@id": "_:x"}]}}])", {})
          .ok());
  EXPECT_EQ(store.size(), 5U);
  rdf::TermRoom room;
  const rdf::Term list =
      beliefs::object_in(store, rdf::no_term, rdf::id_of(rdf::iri("urn:p")), room);
  EXPECT_EQ(
      beliefs::object_in(store, rdf::id_of(list), rdf::id_of(rdf::iri(rdf::rdf_first)), room).text,
      "1");
}

TEST(JsonLd, RefusesWhatItCannotReadAndChangesNothing) {
  for (const auto& [text, cause] : Texts{
           {"{\n  \"a\": oops }", "t:2:8: this is not JSON"},
           {std::string(200, '['), "deeper than the limit"},
           {R"({"@context": "http://e.org/context"})", "in the document itself"},
           {R"([{"urn:p": 1}, {"@id": "urn:a b", "urn:p": 1}])", "is no IRI"},
           {R"({"@reverse": {}})", "@reverse is not supported"},
           {"[1]", "expected an object"},
       }) {
    rdf::Store store;
    EXPECT_THAT(to_string(rdf::read_json_ld(store, text, {.start = in_file("t")})),
                HasSubstr(cause));
    EXPECT_TRUE(store.empty());
  }
}

}  // namespace
}  // namespace wits::test
