#include "beliefs/believer.hpp"
#include "rdf/beliefs/minds.hpp"
#include "runtime/engine.hpp"
#include "wits/tree.hpp"

namespace wits::test {
namespace {

class Leaves : public BeliefTest {
 public:
  [[nodiscard]] std::uint64_t evaluated() const {
    return beliefs::Minds::find(detail::insides(runtime).world)->evaluated();
  }
};

TEST_F(Leaves, AskAndUpdateWorkOnTheAgentsOwnBeliefs) {
  const Brain brain = load(brain_text(R"(
    - ask: "ASK { ?self :at :home }"
    - update: "DELETE { ?self :at ?old } INSERT { ?self :at :work } WHERE { ?self :at ?old }"
    - invert: {ask: "ASK { ?self :at :home }"})",
                                      "  knows: 'wits:self :at :home .'"));
  const Agent early = runtime.spawn(brain);
  step();
  const Agent late = runtime.spawn(brain);
  EXPECT_EQ(status(early), "success");
  EXPECT_TRUE(holds(early, "?self :at :work"));
  EXPECT_TRUE(holds(late, "?self :at :home FILTER NOT EXISTS { ?anyone :at :work }"));
}

TEST_F(Leaves, ValuesAreBoundAsTermsAndNeverSpliced) {
  const Agent agent = believer(R"(
    - update: "INSERT { :a :text ?text ; :n ?n ; :to ?to ; :x ?at_x ; :who ?who ; :mood ?mood } WHERE {}"
      with: {text: text, n: 2 + 1, to: iri(':b'), at: 'vec3(1.5, 0, 0)', who: self, mood: mood})",
                               R"(blackboard:
  text: "x\" } ; DROP ALL ; <urn:t:b>"
  mood: {type: symbol, value: calm})");
  step();
  EXPECT_TRUE(holds(agent, R"(:a :text 'x" } ; DROP ALL ; <urn:t:b>' ; :n 3 ; :to :b ; :who ?self ;
                                 :mood 'calm' ; :x ?x FILTER (?x = 1.5))"));
}

TEST_F(Leaves, NobodyMatchesNothing) {
  const Agent agent =
      believer("{ask: 'ASK { ?who :is :here }', who: none}", "  knows: ':a :is :here .'");
  step();
  EXPECT_EQ(status(agent), "failure");
}

TEST_F(Leaves, AnswersAreWrittenToTypedKeys) {
  const Agent agent = believer(R"(
    - query: "SELECT * { ?thing :n ?n ; :ok ?ok ; :x ?at_x ; :z ?at_z ; :kind ?kind ; :by ?by } ORDER BY ?n"
      into: [thing, n, ok, at, kind, by, all = n, names = thing])",
                               R"(  knows: |
    :b :n 7 ; :ok false ; :x 0 ; :z 0 ; :kind :Pear ; :by wits:self .
    :a :n 2 ; :ok true ; :x 1.5 ; :z "4" ; :kind :Apple ; :by wits:self .
blackboard: {thing: string, n: int, ok: bool, at: vec3, kind: symbol, by: entity, all: list<float>,
             names: list<string>})");
  step();
  EXPECT_EQ(show(agent, "thing", "n", "ok", "at", "all"), "urn:t:a 2 true (1.5, 0, 4) [2, 7]");
  EXPECT_EQ(get(agent, "kind").symbol(), Symbol("Apple"));
  EXPECT_EQ(get(agent, "by").entity(), agent);
  EXPECT_EQ(get(agent, "names")[1].text(), "urn:t:b");
}

TEST_F(Leaves, AnAnswerThatDoesNotFitIsAFaultAndWritesNothing) {
  const Agent agent = believer("{query: 'SELECT * { :a :m ?m ; :n ?n }', into: [m, n]}",
                               "  knows: ':a :m 1 ; :n 2.5 .'\nblackboard: {m: 0, n: 0}");
  EXPECT_THAT(faults(), HasSubstr("does not fit 'n', which holds int"));
  EXPECT_EQ(show(agent, "m", "n"), "0 0");
  EXPECT_EQ(status(agent), "failure");
}

TEST_F(Leaves, ProjectedKeysAreTriplesThatWakeTheirReaders) {
  const Agent agent = believer("{await: 'ASK { ?self :energy ?e ; :friend 5 FILTER (?e < 10) }'}",
                               "  project: {':energy': energy, ':friend': friends}\n"
                               "blackboard: {energy: 50, friends: [4, 5]}");
  step(3);
  EXPECT_EQ(status(agent), "running");
  set(agent, "energy", 3);
  step();
  EXPECT_EQ(status(agent), "success");
  EXPECT_TRUE(holds(agent, "?self :energy 3"));
}

TEST_F(Leaves, AWaitingAgentSleepsUntilItsStoreChanges) {
  const Agent agent =
      believer("{await: 'ASK { :door :is :open ; :has ?key }', from: [agent, town]}",
               "  stores: {town: {shared: true}}\n  cache: false");
  step(20);
  EXPECT_EQ(evaluated(), 1U);
  teach(agent, ":door :has :key .");
  step(20);
  EXPECT_EQ(evaluated(), 2U);
  EXPECT_EQ(status(agent), "running");
  EXPECT_TRUE(beliefs::Store(runtime, "town").add({"<urn:t:door> <urn:t:is> <urn:t:open> ."}).ok());
  step();
  EXPECT_EQ(status(agent), "success");
}

TEST_F(Leaves, AnAskIsNotRunAgainWhileWhatItReadsIsUnchanged) {
  const Agent agent = believer(
      "{repeat: [{force_success: [{ask: 'ASK { :a :n ?n }', n: n}, {say: 1}]}, {wait: 1ms}]}",
      "  knows: ':a :n 1 .'\nblackboard: {n: 1}");
  EXPECT_EQ(step(3), "1|1|1");
  teach(agent, ":a :other 2 .");
  EXPECT_EQ(step(), "1");
  EXPECT_EQ(evaluated(), 1U);
  set(agent, "n", 2);
  EXPECT_EQ(step(), "");
  teach(agent, ":a :n 2 .");
  EXPECT_EQ(step(), "1");
  EXPECT_EQ(evaluated(), 3U);
}

TEST_F(Leaves, AConditionInterruptsWhatItGuards) {
  const Agent agent =
      believer("{priority: [[{ask: 'ASK { ?x a :Fire }'}, {hold: 911}], {hold: 5}]}");
  EXPECT_EQ(step(2), "+5|");
  teach(agent, ":barn a :Fire .");
  EXPECT_EQ(step(), "+911 -5");
}

TEST_F(Leaves, SharedUpdatesRunInAgentOrderSoTheFirstClaimWins) {
  const Brain brain = load(brain_text(R"(
    - store: town
      update: "INSERT { :axe :owner ?self } WHERE { FILTER NOT EXISTS { :axe :owner ?other } }"
    - {ask: "ASK { :axe :owner ?self }", from: town})",
                                      "  stores: {town: {shared: true}}"));
  const std::vector<Agent> agents = spawn(brain, 3);
  step(2);
  EXPECT_EQ(status(agents[0]), "success");
  EXPECT_EQ(status(agents[1]), "failure");
  EXPECT_EQ(status(agents[2]), "failure");
}

TEST_F(Leaves, SharedKnowledgeIsGivenOnceAndLiesBeneathTheAgentsOwn) {
  const Brain brain = load(brain_text("{ask: 'ASK { ?self :likes ?food . ?food :at :inn }'}", R"(
  knows: "wits:self :likes :soup ."
  stores: {town: {shared: true, knows: ":soup :at :inn ."}}
  over: town)"));
  const Agent first = runtime.spawn(brain);
  step();
  EXPECT_TRUE(beliefs::Store(runtime, "town").update("CLEAR ALL").ok());
  const Agent second = runtime.spawn(brain);
  step();
  EXPECT_EQ(status(first), "success");
  EXPECT_EQ(status(second), "failure");
}

TEST_F(Leaves, EachBehaviourHasAStoreOfItsOwn) {
  const Agent agent = believer(R"([note, {invert: {ask: "ASK { ?s ?p ?o }", from: behavior}}]
  note:
    - {update: "INSERT DATA { :a :b :c }", store: behavior}
    - {ask: "ASK { :a :b :c }", from: behavior})");
  step();
  EXPECT_EQ(status(agent), "success");
  EXPECT_TRUE(holds(agent, ":a :b :c", "behavior:note"));
  EXPECT_FALSE(holds(agent, ":a :b :c"));
}

TEST_F(Leaves, InferAddsOrReplaces) {
  const Agent agent = believer(R"(
    - infer: "CONSTRUCT { :a :likes :tea } {}"
    - {infer: "CONSTRUCT { :a :at :work } {}", replace: true}
    - invert: {infer: "CONSTRUCT { ?x :a :b } { ?x a :Unicorn }"})",
                               "  knows: ':a :likes :jam ; :at :home .'");
  step();
  EXPECT_EQ(status(agent), "success");
  EXPECT_TRUE(holds(agent, ":a :likes :jam, :tea ; :at :work FILTER NOT EXISTS { :a :at :home }"));
}

TEST_F(Leaves, GossipTravelsOneAgentAStep) {
  const Brain brain = load(brain_text(R"(
    - await: "ASK { ?who a :Thief }"
    - {tell: "CONSTRUCT WHERE { ?who a :Thief }", to: next, graph: self})",
                                      "blackboard: {next: entity}"));
  const std::vector<Agent> row = spawn(brain, 3);
  set(row[0], "next", row[1]);
  set(row[1], "next", row[2]);
  teach(row[0], ":bob a :Thief .");
  step();
  EXPECT_TRUE(holds(row[1], ":bob a :Thief"));
  EXPECT_FALSE(holds(row[2], ":bob a :Thief"));
  step(2);
  const auto source = beliefs::Store(runtime, row[2])
                          .ask("ASK { GRAPH ?from { :bob a :Thief } }", {{"from", Value(row[1])}});
  EXPECT_TRUE(source && *source);
  EXPECT_EQ(status(row[2]), "failure");  // It has nobody to tell.
}

TEST_F(Leaves, ARunawayJoinEndsAtItsBudgetAndChangesNothing) {
  const Agent agent = believer(
      "{update: 'INSERT { ?a :x ?d } WHERE { ?a ?p ?b . ?c ?q ?d . ?e ?r ?f . ?g ?s ?h }'}",
      "  budget: 500\n  knows: ':a :n 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 .'");
  EXPECT_THAT(faults(), testing::AllOf(HasSubstr("t.yaml:4:"), HasSubstr("raise 'budget'")));
  EXPECT_EQ(status(agent), "failure");
  EXPECT_FALSE(holds(agent, "?s :x ?o"));
}

TEST_F(Leaves, DerivedKeysServeUtility) {
  const Agent agent = believer(R"(
    utility:
      - {hold: 1, considerations: [{input: apples, range: [0, 2]}]}
      - {hold: 0, weight: 0.3})",
                               R"(  derive: {apples: "SELECT (COUNT(*) AS ?n) { ?x a :Apple }"}
blackboard: {apples: 0})");
  EXPECT_THAT(step(2), HasSubstr("+0"));
  teach(agent, ":a a :Apple . :b a :Apple .");
  EXPECT_THAT(step(4), HasSubstr("+1"));
  EXPECT_EQ(show(agent, "apples"), "2");
}

TEST_F(Leaves, PlansRunLeavesAndReachGoalsThatBeliefsDecide) {
  const Agent agent = believer("{plan: {goal: baked, actions: kitchen}}", R"(
  derive: {has_flour: "ASK { ?self :has :flour }", baked: "ASK { ?self :has :bread }"}
blackboard: {has_flour: false, baked: false}
action_sets:
  kitchen:
    actions:
      buy: {effects: has_flour = true, do: {update: "INSERT { ?self :has :flour } WHERE {}"}}
      bake:
        needs: has_flour
        effects: baked = true
        do: {infer: "CONSTRUCT { ?self :has :bread } { ?self :has :flour }"})");
  step(6);
  EXPECT_EQ(status(agent), "success");
  EXPECT_TRUE(holds(agent, "?self :has :bread"));
}

TEST_F(Leaves, AreBuiltInCode) {
  builder.key("guests", 0);
  builder.add(beliefs::prefix("inn", "http://example.org/inn#"));
  builder.add(beliefs::knowledge("inn:ann a inn:Guest . inn:bob a inn:Guest ."));
  const Node count = tree::sequence({
      beliefs::ask("ASK { ?who a inn:Guest }").with("who", "iri('inn:ann')"),
      beliefs::query("SELECT (COUNT(*) AS ?guests) { ?who a inn:Guest }", "guests"),
  });
  const Agent agent = start(count);
  step();
  EXPECT_EQ(show(agent, "guests"), "2");
}

}  // namespace
}  // namespace wits::test
