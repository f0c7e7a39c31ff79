// An AJAN agent in a plain runtime: saved, reloaded, replayed and asked why.

#include "ajan/agency.hpp"
#include "rdf/ajan/host.hpp"
#include "wits/load.hpp"
#include "wits/recording.hpp"
#include "wits/save.hpp"
#include "wits/why.hpp"

namespace wits::test {
namespace {

/// Plays the world for couriers, from nothing but what the runtime holds.
class Depot {
 public:
  explicit Depot(const RuntimeOptions& options = {}) : runtime(options), brain(load("", "")) {}

  Brain load(const std::string& text, const std::string& replacement) {
    Actions actions;
    beliefs::add_transport(
        actions, [](const beliefs::Call&, const beliefs::Respond& respond) { respond({}); },
        {"depot.test"});
    const auto edited = [&](const std::string& path) -> Result<std::string> {
      std::string bytes = *read_file(path);
      if (const std::size_t at = bytes.find(text); at != std::string::npos)
        bytes.replace(at, text.size(), replacement);
      return bytes;
    };
    return *load_brain("tests/ajan/courier/agents.ttl", actions, edited);
  }

  static rdf::Store graph_of(const std::string& turtle) {
    rdf::Store graph;
    rdf::read_into(graph, turtle, {});
    return graph;
  }

  Agent hire() {
    const Agent agent = agents.emplace_back(runtime.spawn(brain));
    for (const std::string parcel : {"one", "two"}) {
      ajan::fire(runtime, agent, "http://example.org/agents#Order",
                 graph_of("<urn:" + parcel + "> a <urn:Wanted> ."));
    }
    return agent;
  }

  /// Gives the hash after each step.
  std::vector<std::uint64_t> run(int steps) {
    std::vector<std::uint64_t> hashes;
    for (int i = 0; i < steps; ++i) {
      runtime.step(0.1);
      EXPECT_EQ(to_string(runtime.faults()), "");
      for (const Instruction& order : runtime.instructions())
        runtime.complete(order.ticket, Status::success);
      for (const Agent agent : agents) sign(agent);
      hashes.push_back(runtime.state_hash());
    }
    return hashes;
  }

  bool is_done(Agent agent) {
    return *beliefs::Store(runtime, agent).ask("ASK { <urn:two> a <urn:Signed> }") &&
           runtime.status(agent) == Status::success;
  }

  Runtime runtime;
  Brain brain;
  std::vector<Agent> agents;

 private:
  void sign(Agent agent) {
    const auto key = runtime.brain(agent)->key<std::string>(ajan::results_key);
    for (const ajan::Letter& open : ajan::unpacked(runtime.get(agent, key).value_or(""))) {
      const bool first = *beliefs::Store(runtime, agent).ask("ASK { <urn:one> a <urn:Held> }");
      ajan::complete_action(runtime, agent, open.name,
                            graph_of(join("<urn:", first ? "one" : "two", "> a <urn:Signed> .")));
    }
  }
};

constexpr int steps_to_finish = 14;

TEST(AjanState, IsInASaveAtAnyStep) {
  for (int before = 0; before < steps_to_finish; before += 1) {
    Depot depot;
    const Agent agent = depot.hire();
    depot.run(before);
    Depot loaded;
    loaded.agents = depot.agents;
    ASSERT_EQ(
        to_string(load_runtime(loaded.runtime, *save_runtime(depot.runtime), {&loaded.brain, 1})
                      .diagnostics()),
        "");
    EXPECT_EQ(loaded.run(steps_to_finish - before), depot.run(steps_to_finish - before));
    EXPECT_TRUE(loaded.is_done(agent));
  }
}

TEST(AjanState, GoesIntoAnEditedBrain) {
  for (const int before : {1, 3, 5}) {
    Depot depot;
    const Agent agent = depot.hire();
    depot.run(before);
    EXPECT_EQ(
        to_string(reload(depot.runtime, depot.brain, depot.load("<urn:Awake>", "<urn:Alert>"))),
        "");
    depot.run(steps_to_finish);
    EXPECT_TRUE(depot.is_done(agent) &&
                *beliefs::Store(depot.runtime, agent).ask("ASK { <urn:one> a <urn:Signed> }"));
  }
}

TEST(AjanState, SleepingEqualsTickingEveryStep) {
  Depot sleeping;
  Depot traced;
  const Agent agent = sleeping.hire();
  traced.runtime.set_tracing(traced.hire(), true);
  for (int step = 0; step < steps_to_finish; ++step) {
    sleeping.run(1);
    traced.run(1);
    ASSERT_EQ(*beliefs::Store(sleeping.runtime, agent).text(),
              *beliefs::Store(traced.runtime, agent).text());
  }
}

TEST(AjanState, ReplaysWithoutItsHost) {
  Depot depot;
  Result<Recorder> recorder = Recorder::start(depot.runtime);
  depot.run(1);
  depot.hire();
  depot.run(steps_to_finish);
  Result<Replay> replay = Replay::start(*recorder->recording());
  ASSERT_TRUE(replay) << to_string(replay.diagnostics());
  while (replay->step()) {
  }
  EXPECT_EQ(replay->difference().value_or(Difference()).message, "");
  EXPECT_EQ(replay->runtime().state_hash(), depot.runtime.state_hash());
}

TEST(AjanState, TellsWhy) {
  Depot depot;
  const Agent agent = depot.hire();
  watch(depot.runtime, agent);
  depot.runtime.step(0.1);
  const std::string told = to_string(*why(depot.runtime, agent));
  EXPECT_THAT(told, HasSubstr("it waits for <http://example.org/agents#Fetch>"));
  EXPECT_THAT(told, HasSubstr("Locomotion/Walk"));
}

}  // namespace
}  // namespace wits::test
