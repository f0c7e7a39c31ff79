#include <atomic>
#include <thread>

#include "ajan/agency.hpp"
#include "execution/description.hpp"
#include "rdf/beliefs/minds.hpp"
#include "runtime/engine.hpp"

namespace wits::test {
namespace {

const execution::File walker{"walker.brain.yaml", R"(
wits: 1
loop: false
actions: {wave: {hand: string}}
beliefs: {prefixes: {"": "urn:"}}
behaviors:
  setup: {update: "INSERT DATA { :me a :Ready }"}
  main:
    - {instruct: "SELECT ?TargetID { :me :wants ?TargetID ; a :Ready }", motion: Walk}
    - {instruct: "SELECT * {}", motion: Reach, validate: "ASK { :me :holds ?it }"}
  teardown: {wave: {hand: "'left'"}}
)"};
const beliefs::Graph wish{"<urn:me> <urn:wants> 'door' ."};

class Executing : public testing::Test, public Agency {
 protected:
  void make_walker(const std::string& name = "a") {
    if (service.templates().empty()) accepted(service.add_templates({walker}));
    accepted(service.create_agent({name, "walker", wish}));
  }
  Order next(const std::string& agent = "a") {
    const std::optional<Order> order = accepted(service.run(agent));
    if (!order) throw std::runtime_error("there is no order");
    return *order;
  }
  void order(const std::string& parcel) {
    accepted(service.fire("a", "order", {"<urn:" + parcel + "> a <urn:Wanted> ."}));
  }
};

TEST_F(Executing, ABrainGivesItsInstructionsOneByOne) {
  make_walker();
  EXPECT_EQ(state(), State::fresh);
  EXPECT_EQ(accepted(service.initialize("a")), State::succeeded);
  EXPECT_TRUE(holds(":me a :Ready"));
  EXPECT_EQ(accepted(service.info("a")).orders, 0U);
  const Order walk = next();
  EXPECT_EQ(walk.motion.type + " " + walk.motion.properties.at("TargetID"), "Walk door");
  EXPECT_EQ(state(), State::running);
  EXPECT_FALSE(accepted(service.run("a")));
  accepted(service.complete("a", walk.motion.id, true));
  EXPECT_EQ(service.complete("a", walk.motion.id, true).refusal, Refusal::unknown);
  accepted(service.complete("a", next().motion.id, true, {"<urn:me> <urn:holds> 1 ."}));
  EXPECT_FALSE(accepted(service.run("a")));
  EXPECT_FALSE(accepted(service.run("a")));
  EXPECT_EQ(state(), State::succeeded);
  const std::vector<Order> last = accepted(service.delete_agent("a"));
  ASSERT_EQ(last.size(), 1U);
  EXPECT_EQ(last[0].motion.type + " " + last[0].motion.properties.at("hand"), "wave left");
  EXPECT_THAT(service.agents(), IsEmpty());
}

TEST_F(Executing, AbortStopsWhatWasHandedOutUntilItIsInitializedAgain) {
  make_walker();
  const Order walk = next();
  accepted(service.abort("a"));
  const Order stop = next();
  EXPECT_TRUE(stop.stop && stop.motion.id == walk.motion.id);
  EXPECT_FALSE(accepted(service.run("a")));
  EXPECT_EQ(state(), State::aborted);
  accepted(service.initialize("a"));
  accepted(service.complete("a", next().motion.id, false));
  EXPECT_FALSE(accepted(service.run("a")));
  EXPECT_EQ(state(), State::failed);
}

TEST_F(Executing, BadInputChangesNothing) {
  make_walker();
  const Order walk = next();
  const std::string before = accepted(describe(service, "a"));
  const beliefs::Graph broken{"<urn:a> <urn:b> 1 .\n<urn:a> “b” 2 ."};
  const auto seen = service.perceive("a", broken);
  EXPECT_EQ(seen.refusal, Refusal::invalid);
  EXPECT_THAT(to_string(seen.diagnostics), HasSubstr("the graph:2:"));
  EXPECT_EQ(service.complete("a", walk.motion.id, true, broken).refusal, Refusal::invalid);
  EXPECT_EQ(service.update("a", "INSERT DATA { :a :b 1 } ; DROP").refusal, Refusal::invalid);
  EXPECT_EQ(service.query("a", "ASK {").refusal, Refusal::invalid);
  EXPECT_EQ(service.create_agent({"b", "walker", broken}).refusal, Refusal::invalid);
  EXPECT_EQ(service.create_agent({"b", "walker", {"x", "image/png"}}).refusal, Refusal::invalid);
  EXPECT_EQ(service.create_agent({"", "walker"}).refusal, Refusal::invalid);
  EXPECT_EQ(service.create_agent({"b", "runner"}).refusal, Refusal::unknown);
  EXPECT_EQ(service.create_agent({"a", "walker"}).refusal, Refusal::conflict);
  EXPECT_EQ(service.fire("a", "order", {}).refusal, Refusal::unknown);
  EXPECT_EQ(service.run("b").refusal, Refusal::unknown);
  EXPECT_EQ(service.delete_template("walker").refusal, Refusal::conflict);
  Uploads both = courier_files();
  both.push_back(walker);
  EXPECT_EQ(service.add_templates(both).refusal, Refusal::conflict);
  EXPECT_EQ(service.add_templates({{"a.yaml", "wits: 1\ninclude: ../../etc/b.yaml"}}).refusal,
            Refusal::invalid);
  EXPECT_EQ(service.add_templates({{"a.ttl", "<urn:a> <urn:b> 1 ."}}).refusal, Refusal::invalid);
  EXPECT_EQ(service.templates().size(), 1U);
  EXPECT_THAT(service.agents(), ElementsAre("a"));
  EXPECT_EQ(accepted(describe(service, "a")), before);
  accepted(service.complete("a", walk.motion.id, true));
}

TEST(ExecutionLimits, AreKept) {
  Agency agency({.max_agents = 1, .max_templates = 1});
  agency.start({walker}, "walker");
  EXPECT_EQ(agency.service.create_agent({"b", "walker"}).refusal, Refusal::limit);
  EXPECT_EQ(agency.service.add_templates(courier_files()).refusal, Refusal::limit);
}

TEST_F(Executing, RunningOneAgentLeavesTheOthersAlone) {
  for (int i = 0; i < 1100; ++i) make_walker(std::to_string(i));
  accepted(service.complete("0", next("0").motion.id, true));
  const auto requests = [this] {
    std::uint64_t count = 0;
    accepted(service.visit("0", [&](Runtime& runtime, Agent) {
      count = beliefs::Minds::find(detail::insides(runtime).world)->evaluated();
    }));
    return count;
  };
  const std::uint64_t before = requests();
  next("1099");
  EXPECT_THAT(settle(5), IsEmpty());
  EXPECT_EQ(requests() - before, 2U);
  EXPECT_EQ(state("1"), State::fresh);
  EXPECT_EQ(accepted(service.info("0")).orders, 0U);
}

TEST_F(Executing, ASharedWriteWakesTheAutonomousAgentsThatWaitForIt) {
  accepted(service.add_templates(
      {{"waiter.yaml",
        "wits: 1\nloop: false\nglobal: {open: false}\nbehaviors: {main: {wait_until: "
        "global.open}}"},
       {"opener.yaml",
        "wits: 1\nglobal: {open: false}\nbehaviors: {main: {set: global.open = true}}"}}));
  accepted(service.create_agent({"a", "waiter", {}, true}));
  accepted(service.create_agent({"b", "opener"}));
  settle();
  EXPECT_EQ(state(), State::running);
  accepted(service.run("b"));
  settle();
  EXPECT_EQ(state(), State::succeeded);
}

TEST_F(Executing, TheWorkshopsWorkerWalksToAPartThatItPerceives) {
  accepted(service.add_templates(
      {file_at("examples/workshop/worker.brain.yaml"), file_at("examples/workshop/bicycle.ttl")}));
  accepted(service.create_agent({"a", "worker"}));
  accepted(service.perceive(
      "a",
      beliefs::SceneChanges{{{"b", "Bench", {}, {{"type", "Bench"}}},
                             {"p", "Seat", {3, 0, 0}, {{"type", "Part"}, {"kind", "seat"}}}}}));
  std::string types;
  for (int motion = 0; motion < 4; ++motion) {
    const Order one = next();
    types += one.motion.type + ":" + one.motion.properties.at("TargetID") + " ";
    accepted(service.complete("a", one.motion.id, true));
  }
  EXPECT_EQ(types, "Locomotion/Walk:p Pose/Grasp:p Object/Carry:b Object/Move:b ");
}

TEST_F(Executing, ACourierWorksThroughItsQueue) {
  start(courier_files(), "courier", "<http://www.ajan.de/ajan-ns#This> <urn:age> 30 .");
  EXPECT_TRUE(holds(
      "<http://localhost:8080/ajan/agents/a> a ajan:Agent, ajan:This, :Awake ; ajan:agentId 'a' ; "
      ":age 30 ; ajan:agentTemplate ?t . ?van rdfs:label 'Käfer'"));
  order("one");
  order("two");
  for (const std::string parcel : {"one", "two"}) {
    EXPECT_EQ(perform(), "Locomotion/Walk");
    EXPECT_EQ(motions.back().properties.at("TargetID"), "urn:" + parcel);
    settle(0.3);
    EXPECT_THAT(calls.back().body.text,
                HasSubstr("<http://localhost:8080/ajan/agents/a/http/completeAction/"));
    const beliefs::Graph receipt{"<urn:" + parcel + "> a <urn:Signed> ."};
    EXPECT_EQ(service.complete_action("a", "other", receipt).refusal, Refusal::unknown);
    accepted(service.complete_action("a", action_in(calls.back()), receipt));
    EXPECT_EQ(service.complete_action("a", action_in(calls.back()), receipt).refusal,
              Refusal::unknown);
  }
  EXPECT_EQ(state(), State::succeeded);
  EXPECT_TRUE(holds(":one a :Signed . :two a :Signed FILTER NOT EXISTS { ?any a :Held }"));
  EXPECT_EQ(accepted(service.knowledge("a", "Working")), "");
  EXPECT_EQ(faults, "");
}

TEST_F(Executing, DeletingCancelsTheActionAndRunsTheFinalBehaviour) {
  start(courier_files(), "courier");
  order("one");
  perform();
  settle(0.3);
  answer = [](const beliefs::Call&, const beliefs::Respond&) {};
  accepted(service.delete_agent("a"));
  EXPECT_THAT(called(), ElementsAre("POST http://depot.test/sign", "POST http://depot.test/cancel",
                                    "DELETE http://depot.test/bye"));
  EXPECT_THAT(calls[1].body.text, HasSubstr("<urn:one>"));
  accepted(service.create_agent({"a", "courier"}));
  const auto count = [this] {
    std::size_t agents = 0;
    accepted(service.visit("a", [&](Runtime& runtime, Agent) { agents = runtime.agent_count(); }));
    return agents;
  };
  EXPECT_EQ(count(), 2U);
  settle(11);
  EXPECT_EQ(count(), 1U);
}

TEST_F(Executing, EventsWaitForRunUpToTheirLimit) {
  accepted(service.add_templates(courier_files()));
  accepted(service.create_agent({"a", "courier"}));
  order("one");
  EXPECT_EQ(state(), State::fresh);
  for (int i = 1; i < 1024; ++i) accepted(service.fire("a", "order", {}));
  EXPECT_EQ(service.fire("a", "order", {}).refusal, Refusal::limit);
  EXPECT_EQ(next().motion.type, "Locomotion/Walk");
}

TEST_F(Executing, DescribesBehavioursInAjansWords) {
  start(courier_files(), "courier");
  order("one");
  accepted(service.create_agent(
      {"reader",
       "courier",
       {accepted(describe(service, "a", "Working", true)) + accepted(describe(service, "a")),
        "application/n-quads"}}));
  EXPECT_TRUE(holds(R"(
      ?agent ajan:agentId 'a' ; ajan:endpoint/ajan:capability 'order' ; ajan:behavior ?working .
      ?working ajan:bt ?root . ?root rdfs:label 'work' ; ?child ?sequence . ?sequence ?children ?list .
      ?list rdf:first [ ?state 'SUCCEEDED' ] ;
            rdf:rest [ rdf:first [ a <http://www.ajan.de/behavior/bt-ns#GoalProducer> ; ?state 'RUNNING' ;
                                   ?sparql 'ASK { ?parcel a <urn:Held> }' ] ;
                       rdf:rest/rdf:first [ ?state 'FRESH' ] ])",
                    "reader"));
  EXPECT_EQ(describe(service, "a", "Idling", false).refusal, Refusal::unknown);
}

TEST(ExecutionThreads, ClientsLoseNoInstructionAndLeaveNothingBehind) {
  execution::Execution service;
  Agency::accepted(service.add_templates({walker}));
  Agency::accepted(service.create_agent({"watcher", "walker"}));
  std::atomic<int> orders = 0;
  const auto serve = [&](int client) {
    for (int i = 0; i < 25; ++i) {
      const std::string name = join(client, "-", i);
      Agency::accepted(service.create_agent({name, "walker", wish}));
      while (const std::optional<Order> order = Agency::accepted(service.run(name))) {
        orders += service.complete(name, order->motion.id, true) ? 1 : 0;
      }
      orders += static_cast<int>(Agency::accepted(service.delete_agent(name)).size());
    }
  };
  std::vector<std::jthread> clients;
  clients.reserve(8);
  for (int client = 0; client < 8; ++client) clients.emplace_back(serve, client);
  clients.clear();
  EXPECT_EQ(orders, 8 * 25 * 3);
  Agency::accepted(service.visit(
      "watcher", [](Runtime& runtime, Agent) { EXPECT_EQ(runtime.agent_count(), 1U); }));
}

}  // namespace
}  // namespace wits::test
