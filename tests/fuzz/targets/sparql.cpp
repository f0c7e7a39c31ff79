#include "fuzz/target.hpp"
#include "rdf/sparql/results.hpp"
#include "rdf/store/writer.hpp"

namespace wits::fuzz {
namespace {

const rdf::Store& sample_beliefs() {
  static const rdf::Store beliefs = [] {
    rdf::Store store;
    read_into(store,
              R"(PREFIX : <http://example.org/> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
        :worker :at :bench ; :says "hé"@fr, "", true, "2020-01-01T00:00:00Z"^^xsd:dateTime .
        :bench :nextTo :shelf . :shelf :nextTo :bench, [ :weight 1e0, 07, "x"^^xsd:integer ] .
        :saw a :Tool ; :at :shelf ; :weight 1.25 . :g { :saw :at :bench })",
              {.syntax = rdf::Syntax::trig});
    return store;
  }();
  return beliefs;
}

void run_sparql(std::string_view input) {
  const Result<rdf::Request> request = rdf::compile_request(input, {.base = "http://example.org/"});
  if (!accepted(request)) return;
  rdf::Store own = sample_beliefs();
  const std::array<const rdf::Store*, 2> stores{&own, &sample_beliefs()};
  const rdf::Dataset dataset{stores, input.size() % 2 == 0};
  const rdf::RunOptions options{.budget = {20'000, 1 << 20}};
  rdf::Engine engine;
  if (request->form() == rdf::Form::update) {
    const bool is_done = engine.update(*request, own, dataset, options) == rdf::Outcome::done;
    require(is_done || own.hash() == sample_beliefs().hash(), "a failed update changes nothing");
    std::vector<std::byte> bytes;
    own.save(bytes);
    rdf::Store loaded;
    require(loaded.load(bytes) && loaded.hash() == own.hash(), "a saved store loads as it was");
    return;
  }
  const auto answer = [&] {
    if (engine.query(*request, dataset, options) != rdf::Outcome::done)
      return engine.error().message;
    return request->form() <= rdf::Form::select
               ? write_results(*request, engine, rdf::ResultFormat::json)
               : write_triples(engine, rdf::Syntax::turtle);
  };
  const std::string first = answer();
  require(answer() == first, "a query gives the same answer again", first);
}

Texts sparql_seeds() {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma): each seed has several lines.
  Texts seeds{
      "SELECT ?p (GROUP_CONCAT(DISTINCT ?o; SEPARATOR='-') AS ?t) (AVG(?o) AS ?a) (MAX(?o) AS ?m)\n"
      "{ ?s ?p ?o } GROUP BY ?p HAVING (COUNT(*) > 0) ORDER BY DESC(?m) LIMIT 3 OFFSET 1",
      "SELECT * { ?s (<nextTo>|^<at>)*/!a ?o OPTIONAL { ?o <weight> ?w FILTER (?w / 3 IN (1, 2.5)) "
      "}\n"
      "MINUS { GRAPH ?g { ?s ?p [] } } VALUES ?w { 1 UNDEF } { SELECT DISTINCT ?s { ?s ?q (1) } } "
      "UNION {} }",
      "CONSTRUCT { [] <is> ?x, ?y } { ?s ?p ?o FILTER NOT EXISTS { ?o ?p ?s }\n"
      "BIND (REPLACE(UCASE(SUBSTR(STR(?o), 2, 9)), '(.)', '$1-', 'i') AS ?x)\n"
      "BIND (COALESCE(YEAR(?o), ROUND(?o * -1.5e0), "
      "<http://www.w3.org/2001/XMLSchema#decimal>(?o), SHA1(?o)) AS ?y) }",
      "DESCRIBE ?s FROM <g> FROM NAMED <g> { ?s ?p ?o SERVICE SILENT <far> {} }",
      "WITH <g> DELETE { ?s ?p ?o } INSERT { ?o ?p _:b } USING <g> WHERE { ?s ?p ?o } ;\n"
      "MOVE DEFAULT TO <h> ; DELETE WHERE { GRAPH ?g { ?s a ?t } } ; INSERT DATA { <a> <b> 'c' } ; "
      "LOAD <far>"};
  // NOLINTEND(bugprone-suspicious-missing-comma)
  return seeds + manual_blocks("sparql");
}

}  // namespace

const Registered sparql_target(
    {.name = "sparql", .run = run_sparql, .seeds = sparql_seeds, .pages = {"sparql.md"}});

}  // namespace wits::fuzz
