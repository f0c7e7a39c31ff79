// Beliefs in snapshots, saves and the hash.

#include "beliefs/believer.hpp"
#include "support/counted_memory.hpp"
#include "wits/recording.hpp"
#include "wits/save.hpp"

namespace wits::test {
namespace {

/// Agents that invent rumours, pass them on, claim things and move.
std::string rumour_mill(const std::string& more = "") {
  return Believer::brain_text(R"(
    repeat:
      priority:
        - - ask: "ASK { ?rumour a :New }"
          - force_success: {tell: "CONSTRUCT { ?r a :Heard } { ?r a :New }", to: next}
          - store: town
            update: "DELETE { :talk :by ?old } INSERT { :talk :by ?self } WHERE { OPTIONAL { :talk :by ?old } }"
          - update: "DELETE WHERE { ?rumour a :New } ; DELETE WHERE { ?rumour a :Heard }"
        - - wait: random(0, 3)
          - force_success: {instruct: "SELECT ?who { :talk :by ?who }", from: town, motion: Gaze}
          - {update: "INSERT { [] a :New } WHERE { ?self :heard ?n FILTER (?n < 5) }"})",
                              R"(  stores: {town: {shared: true}}
  project: {":heard": heard}
  derive: {heard: "SELECT (COUNT(*) AS ?n) { ?r a :Heard }"}
)" + more + "\nblackboard: {next: entity, heard: 0}");
}

class Mill : public Believer {
 public:
  explicit Mill(std::size_t size, const RuntimeOptions& options = {}, const std::string& more = "")
      : Believer(options), brain(load(rumour_mill(more))), agents(spawn(brain, size)) {
    for (std::size_t i = 0; i < size; ++i) set(agents[i], "next", agents[(i * 7 + 1) % size]);
  }

  /// Gives the hash after each step. Every motion ends at once, with a graph.
  std::vector<std::uint64_t> run(int steps) {
    std::vector<std::uint64_t> hashes;
    for (int i = 0; i < steps; ++i) {
      step();
      for (const Instruction& order : runtime.instructions()) {
        if (order.order != Instruction::Order::start) continue;
        EXPECT_TRUE(beliefs::complete(runtime, order.ticket, Status::success, {":eyes :on 1 ."}));
      }
      hashes.push_back(runtime.state_hash());
    }
    return hashes;
  }

  Brain brain;
  std::vector<Agent> agents;
};

TEST(BeliefState, IsTheSameOnAnyNumberOfThreads) {
  Mill alone(1100);
  Mill together(1100, {.threads = 3});
  EXPECT_EQ(alone.run(8), together.run(8));
  EXPECT_TRUE(alone.holds(alone.agents[0], ":talk :by ?someone", "town"));
}

TEST(BeliefState, NeitherTheCacheNorSleepChangesABelief) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Mill quick(9, {.seed = seed});
    Mill plain(9, {.seed = seed}, "  cache: false");
    for (const Agent agent : plain.agents) plain.runtime.set_tracing(agent, true);
    for (int round = 0; round < 25; ++round) {
      quick.run(1);
      plain.run(1);
      for (const Agent agent : quick.agents) {
        ASSERT_EQ(*beliefs::Store(quick.runtime, agent).text(),
                  *beliefs::Store(plain.runtime, agent).text());
      }
    }
  }
}

TEST(BeliefState, IsInSnapshots) {
  Mill mill(20);
  mill.run(7);
  Snapshot snapshot;
  mill.runtime.snapshot(snapshot);
  const std::uint64_t before = mill.runtime.state_hash();
  const std::vector<std::uint64_t> ahead = mill.run(12);
  mill.runtime.restore(snapshot);
  EXPECT_EQ(mill.runtime.state_hash(), before);
  EXPECT_EQ(mill.run(12), ahead);
}

TEST(BeliefState, IsInSaves) {
  Mill mill(12);
  for (int round = 0; round < 4; ++round) {
    mill.run(2);
    Mill loaded(0);
    const Result<Loaded> outcome =
        load_runtime(loaded.runtime, *save_runtime(mill.runtime), {&loaded.brain, 1});
    ASSERT_EQ(to_string(outcome.diagnostics()), "");
    EXPECT_EQ(loaded.run(5), mill.run(5));
  }
}

TEST(BeliefState, GoesWithAnAgentAndIntoAnEditedBrain) {
  Believer rig;
  const std::string walk =
      "[{instruct: 'SELECT * {}', motion: Walk}, {update: 'INSERT DATA { :a :n ";
  const Brain brain = rig.load(Believer::brain_text(walk + "1 }'}]"));
  const Agent agent = rig.runtime.spawn(brain);
  rig.teach(agent, ":a :n 0 .");
  rig.step();
  const Ticket ticket = rig.runtime.instructions()[0].ticket;

  Believer other;
  const Result<Loaded> moved = load_agent(other.runtime, *save_agent(rig.runtime, agent), brain);
  ASSERT_TRUE(moved) << to_string(moved.diagnostics());
  EXPECT_TRUE(other.holds(moved->agent, ":a :n 0"));
  ASSERT_EQ(moved->instructions.size(), 1U);
  EXPECT_EQ(moved->instructions[0].arguments[1].view().text(), "Walk");

  EXPECT_EQ(to_string(reload(rig.runtime, brain, rig.load(Believer::brain_text(walk + "2 }'}]")))),
            "");
  EXPECT_EQ(*beliefs::complete(rig.runtime, ticket, Status::success, {":b :n 3 ."}), Error::none);
  rig.step();
  EXPECT_TRUE(rig.holds(agent, ":a :n 0, 2 . :b :n 3"));
}

TEST(BeliefState, AnEditMayAddBeliefsAndTakeThemAway) {
  Believer rig;
  const Brain plain = rig.load("behaviors: {main: {wait: 1s}}");
  const Brain believing = rig.load(
      "behaviors: {main: {ask: 'ASK { ?s ?p ?o }'}}\n"
      "beliefs: {knows: 'wits:self a mosim:Avatar .'}");
  const Agent agent = rig.runtime.spawn(plain);
  rig.step();
  EXPECT_TRUE(reload(rig.runtime, plain, believing).ok());
  rig.step();
  EXPECT_EQ(rig.status(agent), "success");
  EXPECT_TRUE(reload(rig.runtime, believing, plain).ok());
  rig.step();
  EXPECT_FALSE(beliefs::Store(rig.runtime, agent).text());
}

TEST(BeliefState, EditedKnowledgeOfASharedStoreIsAddedAtOnce) {
  Believer rig;
  const auto knowing = [&rig](const std::string& turtle, const std::string& more = "") {
    return rig.load(Believer::brain_text(
        "{await: 'ASK { :bike :needs :bell }', from: plant}",
        more + "  stores: {plant: {shared: true, knows: '" + turtle + "'}}\n"));
  };
  const Brain first = knowing(":bike :needs :seat ; :has [] .");
  const Agent agent = rig.runtime.spawn(first);
  rig.step();
  const auto text = [&] { return *beliefs::Store(rig.runtime, agent, "plant").text(); };
  const std::string before = text();
  const Brain same = knowing(":bike :needs :seat ; :has [] .", "  knows: '[] a :Worker .'\n");
  EXPECT_TRUE(reload(rig.runtime, first, same).ok());
  EXPECT_EQ(text(), before);
  EXPECT_TRUE(reload(rig.runtime, same, knowing(":bike :needs :bell .")).ok());
  rig.step();
  EXPECT_EQ(rig.status(agent), "success");
}

TEST(BeliefState, ACallUnderWayInASaveIsSentAgain) {
  Believer rig;
  std::vector<beliefs::Respond> responders;
  beliefs::add_service(rig.builder.actions, "oracle",
                       [&](const beliefs::Call&, const beliefs::Respond& respond) {
                         responders.push_back(respond);
                       });
  const Brain brain = rig.load(Believer::brain_text("{call: oracle}"));
  const Agent agent = rig.runtime.spawn(brain);
  rig.step(2);
  Believer loaded;
  ASSERT_TRUE(load_runtime(loaded.runtime, *save_runtime(rig.runtime), {&brain, 1}));
  loaded.step();
  ASSERT_EQ(responders.size(), 2U);
  responders[1]({.body = {":a :b :c ."}});
  loaded.step(2);
  EXPECT_TRUE(loaded.holds(agent, ":a :b :c"));
}

TEST(BeliefState, ARecordingReplaysTheHostsWritesAndRepliesWithoutTheHost) {
  Mill mill(5);
  int calls = 0;
  beliefs::add_service(
      mill.builder.actions, "scene", [&](const beliefs::Call&, const beliefs::Respond& respond) {
        respond(
            {.body = *beliefs::to_graph({.objects = {{std::to_string(++calls), "Box", {}, {}}}})});
      });
  Result<Recorder> recorder = Recorder::start(mill.runtime);
  mill.run(2);
  const Agent looker = mill.believer("{repeat: 2, do: perceive}", "  appear: {}\nname: looker");
  mill.teach(mill.agents[0], "[] a :New .");
  EXPECT_TRUE(beliefs::Store(mill.runtime, mill.agents[1])
                  .update("INSERT { [] :n ?n } WHERE {}", {{"n", Value(4)}})
                  .ok());
  EXPECT_TRUE(beliefs::change_scene(mill.runtime, {.objects = {{"t", "Table", {}, {}}}}).ok());
  mill.run(9);
  mill.step();
  EXPECT_TRUE(mill.holds(looker, "?box mosim:id '2' . ?table mosim:id 't'"));

  Result<Replay> replay = Replay::start(*recorder->recording());
  ASSERT_TRUE(replay) << to_string(replay.diagnostics());
  while (replay->step()) {
  }
  EXPECT_EQ(replay->difference().value_or(Difference()).message, "");
  EXPECT_EQ(replay->runtime().state_hash(), mill.runtime.state_hash());
  EXPECT_EQ(calls, 2);
}

TEST(BeliefState, EveryStoreIsInTheHash) {
  Mill mill(1);
  for (const char* store : {"agent", "town", "behavior:main"}) {
    const std::uint64_t before = mill.runtime.state_hash();
    mill.teach(mill.agents[0], ":a :b :c .", store);
    EXPECT_NE(mill.runtime.state_hash(), before) << store;
  }
}

TEST(BeliefState, IsFreedWithItsAgent) {
  CountedMemory memory;
  Believer rig({.memory = &memory});
  const Brain brain = rig.load(Believer::brain_text("succeed"));
  std::string much;
  for (int i = 0; i < 300; ++i) much += ":a :n " + std::to_string(i) + " .";
  rig.runtime.despawn(rig.runtime.spawn(brain));
  const std::size_t before = memory.bytes;
  const std::size_t counted = rig.runtime.memory_used();
  const Agent agent = rig.runtime.spawn(brain);
  rig.teach(agent, much);
  rig.teach(agent, much, "notes");
  EXPECT_GT(memory.bytes, before + 10'000);
  EXPECT_EQ(rig.runtime.memory_used() - counted, memory.bytes - before);
  rig.runtime.despawn(agent);
  EXPECT_EQ(memory.bytes, before);
  EXPECT_EQ(rig.runtime.memory_used(), counted);
  EXPECT_FALSE(rig.holds(rig.runtime.spawn(brain), "?s ?p ?o"));
}

TEST(BeliefState, WhatIsToldArrivesAsWrittenAndLeavesNothingBehind) {
  Believer rig;
  const Agent agent = rig.believer(R"yaml(
    repeat:
      - tell: "CONSTRUCT { :a :says 'x'@en-GB, '01'^^xsd:integer, 'y'^^:own, 2, ?new } { BIND (STRUUID() AS ?new) }"
        to: self
        graph: self
        replace: true
      - wait: 1)yaml");
  rig.step(100);
  const std::size_t warm = rig.runtime.memory_used();
  rig.step(300);
  EXPECT_EQ(rig.runtime.memory_used(), warm);
  EXPECT_TRUE(rig.holds(agent, "GRAPH ?self { :a :says 'x'@en-GB, 01, 'y'^^:own, 2 }"));
  EXPECT_THAT(*beliefs::Store(rig.runtime, agent).text(), HasSubstr("\"y\"^^<urn:t:own>"));
}

TEST(BeliefState, ADerivedKeyFollowsAllThatItReadsWhileItsAgentWakesForOtherReasons) {
  Believer rig;
  const Agent agent =
      rig.believer("{repeat: [{set: beats += 1}, {wait: 1}]}", R"(  stores: {town: {shared: true}}
  over: town
  project: {":has": coins}
  derive: {sum: "SELECT (SUM(?n) AS ?sum) { ?who :has ?n }"}
blackboard: {sum: 0, coins: 0, beats: 0})");
  const auto sum_after_a_step = [&] {
    rig.step();
    return rig.get(agent, "sum").number();
  };
  rig.step(3);
  rig.teach(agent, ":a :has 1 .");
  EXPECT_EQ(sum_after_a_step(), 1);
  rig.teach(agent, ":b :has 2 .", "town");
  EXPECT_EQ(sum_after_a_step(), 3);
  rig.set(agent, "coins", 4);
  EXPECT_EQ(sum_after_a_step(), 7);
}

TEST(BeliefState, AWarmStepTakesNoMemory) {
  CountedMemory memory;
  Believer rig({.memory = &memory});
  const Brain brain =
      rig.load(Believer::brain_text(R"(
    repeat:
      - update: "DELETE { ?self :at ?a ; :from ?b } INSERT { ?self :at ?b ; :from ?a } WHERE { ?self :at ?a ; :from ?b }"
      - force_success: {ask: "ASK { ?self :at :home }"}
      - {instruct: "SELECT ?To { ?self :at ?To }", motion: Walk})",
                                    "  knows: 'wits:self :at :home ; :from :work .'\n"
                                    "motions: {Walk: {wait: 1s}}"));
  rig.spawn(brain, 5);
  rig.step(50);
  const std::size_t warm = memory.allocations;
  rig.step(50);
  EXPECT_EQ(memory.allocations, warm);
}

}  // namespace
}  // namespace wits::test
