#include <thread>

#include "sparql/rig.hpp"
#include "support/counting_memory.hpp"

namespace wits::rdf {
namespace {

using testing::HasSubstr;

/// `:n0 :next :n1` and so on, each a `:Thing` with a label.
Store chain_of(int count) {
  std::string text;
  for (int at = 0; at < count; ++at) {
    text += join(":n", at, " a :Thing ; :label 'n", at, "' ; :next :n", at + 1, " .\n");
  }
  return store_of(text);
}

TEST(Engine, BindsParametersAsTerms) {
  const Store store = store_of(":a :says 'x\" } #' . :b :says 'y' .");
  const std::string query =
      "SELECT ?who ?what { { SELECT ?who { ?who :says ?said FILTER (?said = ?what) } } }";
  const std::array bindings{
      Binding{request_of(query).variable("what").value(), literal("x\" } #")}};
  EXPECT_EQ(answer_to(query, store, {bindings}), "x:a x\" } #");
  EXPECT_EQ(answer_to(query, store), "");
}

TEST(Engine, GivesTheWitnessOfAnAsk) {
  const Store store = store_of(":a :level 3 . :b :level 9 .");
  const Request ask = request_of("ASK { ?who :level ?level FILTER (?level > 5) }");
  Engine engine;
  ASSERT_EQ(engine.query(ask, store), Outcome::done);
  EXPECT_EQ(engine.witness(ask.variable("who").value()), iri("x:b"));
}

TEST(Engine, DoesTheSameWorkInAnyOrderOfPatterns) {
  std::array<std::string, 3> patterns{"?a :next ?b .", "?a a :Thing .", "?b :label 'n7' ."};
  const Store store = chain_of(500);
  Engine engine;
  do {
    const Request request =
        request_of(join("SELECT * {", patterns[0], patterns[1], patterns[2], '}'));
    ASSERT_EQ(engine.query(request, store), Outcome::done);
    EXPECT_EQ(engine.size(), 1U);
    EXPECT_LT(engine.work(), 20U);
  } while (std::next_permutation(patterns.begin(), patterns.end()));
}

TEST(Engine, EndsRunawaysAtTheBudget) {
  const Store store = chain_of(300);
  const std::string doubling =
      "REPLACE(" + many("REPLACE(", 9) + "'aa'" + many(", 'a', 'aaaaaaaaaa')", 10);
  for (const std::string& query : std::vector<std::string>{
           "ASK { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i FILTER (?a = ?i && ?g = ?b) }",
           "SELECT (COUNT(*) AS ?n) { ?a (:next*/^:next*)* ?b }",
           "SELECT * { ?a ?b ?c . ?d ?e ?f } ORDER BY ?c",
           "ASK { " + many("{} UNION {} ", 40) + " FILTER (RAND() > 1) }",
           "ASK { :n0 " + many("(:no?|:no?)/", 40) + ":next? :nowhere }",
           "SELECT (" + doubling + " AS ?x) {}"}) {
    EXPECT_THAT(answer_to(query, store, {.budget = {.work = 50'000}}), HasSubstr("50000 units"))
        << query;
  }
  for (const std::string& query :
       std::vector<std::string>{"SELECT * { ?a ?b ?c . ?d ?e ?f }",
                                "SELECT (GROUP_CONCAT(?c) AS ?x) { ?a ?b ?c . ?d ?e ?f }",
                                "SELECT (" + doubling + " AS ?x) {}"}) {
    EXPECT_THAT(answer_to(query, store, {.budget = {.bytes = 20'000}}), HasSubstr("20000 bytes"))
        << query;
  }
}

TEST(Engine, GivesAllOrNothingAtAnyBudget) {
  const Store before = store_of(":a :p 'one', 'two' ; :q :b . :g { :b :p 'three' }");
  const Request update = request_of(R"(
      DELETE { ?s :p ?o } INSERT { ?s :r ?new } WHERE { ?s :p ?o BIND (UCASE(?o) AS ?new)
        FILTER NOT EXISTS { ?s :q+ ?s } MINUS { ?s :q :c } OPTIONAL { ?s :q ?t } } ;
      MOVE :g TO :h ; INSERT DATA { :c :p 'four' })");
  const Store after = store_of(":a :r 'ONE', 'TWO' ; :q :b . :c :p 'four' . :h { :b :p 'three' }");
  Engine engine;
  Outcome outcome = Outcome::over_budget;
  for (std::uint64_t work = 0; outcome == Outcome::over_budget; ++work) {
    Store store = before;
    outcome = engine.update(update, store, {.budget = {work}});
    // Reading it back shows that the terms have their text, too.
    ASSERT_EQ(store_of(write_store(store, Syntax::trig)).hash(),
              (outcome == Outcome::done ? after : before).hash());
  }
  EXPECT_EQ(engine.added(), 4U);
  EXPECT_EQ(engine.removed(), 3U);
}

TEST(Engine, ChangesOnlyTheTarget) {
  const Store shared = store_of(":door :state 'open' .");
  Store own = store_of(":g { :door :state 'shut' }");
  const std::array<const Store*, 2> stores{&own, &shared};
  const Request update =
      request_of("DELETE { ?d :state ?s } INSERT { :me :saw ?s } WHERE { ?d :state ?s }");
  ASSERT_EQ(Engine().update(update, own, {stores, true}), Outcome::done);
  EXPECT_EQ(
      answer_to("SELECT ?o { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } } ORDER BY ?o", own),
      "open; shut");
  EXPECT_EQ(own.size(), 2U);
}

TEST(Engine, MakesNewBlankNodesEachTime) {
  Store store;
  const Request update = request_of("INSERT DATA { [] :p 1 }");
  for (int time = 0; time < 3; ++time) ASSERT_EQ(Engine().update(update, store), Outcome::done);
  EXPECT_EQ(store.size(), 3U);
}

TEST(Engine, Describes) {
  const Store store = store_of(":a :p [ :q [ :r :b ] ] . :b :p 1 .");
  const Request describe = request_of("DESCRIBE :a");
  Engine engine;
  ASSERT_EQ(engine.query(describe, store), Outcome::done);
  EXPECT_EQ(engine.size(), 3U);
}

TEST(Engine, CallsOutOnlyThroughTheHost) {
  const std::string query = "SELECT ?s ?n { ?s :p 1 SERVICE :far { ?s :name ?n } }";
  Store store = store_of(":a :p 1 . :b :p 1 .");
  EXPECT_THAT(answer_to(query, store), HasSubstr("calls to 'x:far' are not allowed"));
  EXPECT_EQ(answer_to("SELECT ?n { SERVICE SILENT :far { ?s :name ?n } }"), "-");
  std::vector<std::string> sent;
  const Remote remote{
      [&](std::string_view, std::string_view text) -> Result<Solutions> {
        sent.emplace_back(text);
        return Solutions{{"n", "s"}, {{literal("Ann"), iri("x:a")}, {literal("Cy"), iri("x:c")}}};
      },
      [](std::string_view, Store& into) { return read_into(into, "<x:s> <x:p> 'far' .", {}); }};
  EXPECT_EQ(answer_to(query, store, {.remote = &remote}), "x:a Ann");
  EXPECT_THAT(sent, testing::ElementsAre("PREFIX : <x:>\nSELECT * WHERE { ?s :name ?n }"));

  const Request load = request_of("CLEAR ALL ; LOAD :far INTO GRAPH :g");
  EXPECT_EQ(Engine().update(load, store), Outcome::failed);
  EXPECT_EQ(store.size(), 2U);
  EXPECT_EQ(Engine().update(load, store, {.remote = &remote}), Outcome::done);
  EXPECT_EQ(write_store(store, Syntax::nquads), "<x:s> <x:p> \"far\" <x:g> .\n");
}

TEST(Engine, AllocatesNothingOnceWarm) {
  test::CountingMemory memory;
  Store store(&memory);
  store.insert_all(store_of(":me :count 1000 ; :says 'x' ."));
  store.insert_all(chain_of(40));
  Engine engine(&memory);
  const Request query = request_of(
      "SELECT ?b (COUNT(DISTINCT ?l) AS ?n) { ?a :next+ ?b ; :label ?l } GROUP BY ?b ORDER BY ?n");
  const Request update =
      request_of(R"(DELETE { :me :count ?n ; :says ?old } INSERT { :me :count ?m ; :says ?new }
      WHERE { :me :count ?n ; :says ?old BIND (?n + 1 AS ?m) BIND (CONCAT('word ', STR(?m)) AS ?new) })");
  int warm = 0;
  for (int step = 0; step < 600; ++step) {
    if (step % 100 == 0) {
      ASSERT_EQ(engine.query(query, store), Outcome::done);
    }
    ASSERT_EQ(engine.update(update, store), Outcome::done);
    if (step == 200) warm = memory.allocations;
  }
  EXPECT_EQ(memory.allocations, warm);
  EXPECT_EQ(answer_to("SELECT ?s { :me :says ?s }", store), "word 1600");
}

TEST(Engine, GivesTheSameOnManyThreads) {
  const Store shared = chain_of(20);
  const Request update = request_of(R"(INSERT { [] :saw ?seen } WHERE {
      ?a :label ?l FILTER (REGEX(?l, '1$')) BIND (CONCAT(?l, STRUUID()) AS ?seen) })");
  const auto live = [&](std::vector<std::byte>& saved) {
    Engine engine;
    Store own;
    const std::array<const Store*, 2> stores{&own, &shared};
    for (std::uint64_t step = 0; step < 20; ++step) {
      EXPECT_EQ(engine.update(update, own, Dataset{stores}, {.random = step}), Outcome::done);
    }
    EXPECT_EQ(own.size(), 40U);
    own.save(saved);
  };
  std::array<std::vector<std::byte>, 4> saves;
  std::vector<std::thread> threads;
  threads.reserve(saves.size());
  for (auto& saved : saves) threads.emplace_back(live, std::ref(saved));
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(saves, testing::Each(saves[0]));
}

TEST(Results, KeepTextAsText) {
  const Request request =
      request_of("SELECT ?a ?none ?b { VALUES (?a ?b) { ('<\",&\\n'@en :c) } }");
  const Store empty;
  Engine engine;
  ASSERT_EQ(engine.query(request, empty), Outcome::done);
  const auto as = [&](ResultFormat format) { return write_results(request, engine, format); };
  EXPECT_EQ(as(ResultFormat::csv), "a,none,b\r\n\"<\"\",&\n\",,x:c\r\n");
  EXPECT_EQ(as(ResultFormat::tsv), "?a\t?none\t?b\n\"<\\\",&\\n\"@en\t\t<x:c>\n");
  EXPECT_THAT(as(ResultFormat::xml),
              HasSubstr("<literal xml:lang=\"en\">&#60;&#34;,&#38;&#10;</literal>"));
  EXPECT_THAT(as(ResultFormat::json), HasSubstr(R"("value":"<\",&\n","xml:lang":"en")"));
}

}  // namespace
}  // namespace wits::rdf
