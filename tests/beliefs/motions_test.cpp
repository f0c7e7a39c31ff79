#include "beliefs/believer.hpp"

namespace wits::test {
namespace {

using testing::Pair;

class Motions : public BeliefTest {
 public:
  /// The one that the last step started.
  beliefs::Motion started() {
    EXPECT_EQ(runtime.instructions().size(), 1U);
    if (runtime.instructions().empty()) return {};
    ticket = runtime.instructions()[0].ticket;
    return beliefs::motion_of(runtime.instructions()[0]).value_or(beliefs::Motion());
  }

  Ticket ticket;
};

constexpr const char* walk_to_the_door = R"(
    instruct: "SELECT ?TargetID ?Speed { :door :id ?TargetID BIND (1.5 AS ?Speed) }"
    motion: Locomotion/Walk
    validate: "ASK { GRAPH wits:result { :me :at ?place } ?place :id 'd1' }")";
constexpr const char* door = "  knows: \":door :id 'd1' . :me :at :hall .\"";

TEST_F(Motions, ASelectsVariablesBecomeProperties) {
  const Agent agent = believer(walk_to_the_door, door);
  step();
  const beliefs::Motion motion = started();
  EXPECT_EQ(motion.type, "Locomotion/Walk");
  EXPECT_EQ(motion.id.size(), 36U);
  EXPECT_THAT(motion.properties, ElementsAre(Pair("Speed", "1.5"), Pair("TargetID", "d1")));
  step(3);
  EXPECT_EQ(status(agent), "running");

  EXPECT_FALSE(beliefs::complete(runtime, ticket, Status::success, {":me :at"}));
  EXPECT_EQ(*beliefs::complete(runtime, ticket, Status::success, {":me :at :door ."}), Error::none);
  step();
  EXPECT_EQ(status(agent), "success");
  EXPECT_TRUE(holds(agent, ":me :at :door FILTER NOT EXISTS { :me :at :hall }"));
  EXPECT_EQ(*beliefs::complete(runtime, ticket, Status::success, {}), Error::stale_ticket);
}

TEST_F(Motions, AResultThatIsNotValidFailsAndIsNotStored) {
  const Agent agent = believer(walk_to_the_door, door);
  step();
  started();
  ASSERT_TRUE(beliefs::complete(runtime, ticket, Status::success, {":me :at :cellar ."}));
  step();
  EXPECT_EQ(status(agent), "failure");
  EXPECT_TRUE(holds(agent, ":me :at :hall"));
}

TEST_F(Motions, AFailureKeepsTheGraphThatSaysWhy) {
  const Agent agent = believer(walk_to_the_door, door);
  step();
  started();
  ASSERT_TRUE(beliefs::complete(runtime, ticket, Status::failure, {":door :is :locked ."}));
  step();
  EXPECT_EQ(status(agent), "failure");
  EXPECT_TRUE(holds(agent, ":door :is :locked"));
}

TEST_F(Motions, NoRowMeansNoInstruction) {
  const Agent agent = believer(walk_to_the_door);
  step();
  EXPECT_EQ(orders(), "");
  EXPECT_EQ(status(agent), "failure");
}

TEST_F(Motions, AConstructSpeaksMosim) {
  believer(R"(
    instruct: |
      CONSTRUCT { [] mosim:mmu "Pose/Reach" ; mosim:instructionID "i7" ;
                     mosim:mmuProperty [ mosim:key "Hand" ; mosim:value "Left" ] } {})");
  step();
  const beliefs::Motion motion = started();
  EXPECT_EQ(motion.id + " " + motion.type, "i7 Pose/Reach");
  EXPECT_THAT(motion.properties, ElementsAre(Pair("Hand", "Left")));
  EXPECT_THAT(motion.graph, HasSubstr("<http://www.dfki.de/mosim-ns#mmu> \"Pose/Reach\" ."));
}

TEST_F(Motions, EachOfSeveralGetsItsOwnResultAndAHaltStopsTheRest) {
  const Agent agent = believer(R"(
    parallel: {successes: 1}
    do:
      - {instruct: "SELECT * {}", motion: A, store: first}
      - {instruct: "SELECT * {}", motion: B})",
                               "  stores: [first]");
  step();
  ASSERT_EQ(runtime.instructions().size(), 2U);
  ASSERT_TRUE(beliefs::complete(runtime, runtime.instructions()[1].ticket, Status::success,
                                {":b :is :done ."}));
  step();
  EXPECT_EQ(orders(), "-motion");
  EXPECT_TRUE(holds(agent, ":b :is :done"));
  EXPECT_FALSE(holds(agent, "?s ?p ?o", "first"));
}

TEST_F(Motions, ABrainMayCarryThemOutWithTypedActions) {
  const Agent agent = believer(R"(
    repeat: 3
    do:
      - instruct: "SELECT ?MotionType ?To { ?step :n ?n ; :type ?MotionType ; :to ?To }"
        n: n
      - set: n += 1)",
                               R"(  knows: |
    [] :n 0 ; :type "Say" ; :to "you" . [] :n 1 ; :type "Walk" ; :to "1 0 2" . [] :n 2 ; :type "Fly" ; :to "" .
blackboard: {n: 0}
actions: {go_to: {to: vec3}}
motions:
  Say: {properties: {To: string}, say: To}
  Walk: {properties: {To: vec3}, go_to: To})");
  EXPECT_EQ(step(), "you");
  EXPECT_EQ(orders(), "+go_to((1, 0, 2))");
  runtime.complete(runtime.instructions()[0].ticket, Status::success);
  step();
  EXPECT_EQ(started().type, "Fly");
  EXPECT_EQ(show(agent, "n"), "2");
}

TEST_F(Motions, TheHostMayCarryThemOutAsACallback) {
  actions.add("motion", [this](const std::string& /*id*/, const std::string& type) { note(type); });
  const Agent agent = believer("{instruct: 'SELECT * {}', motion: Wave}");
  EXPECT_EQ(step(), "Wave");
  EXPECT_EQ(status(agent), "success");
}

class Perceiving : public BeliefTest {
 public:
  void change(const beliefs::SceneChanges& changes) {
    EXPECT_EQ(to_string(beliefs::change_scene(runtime, changes)), "");
  }
};

TEST_F(Perceiving, CopiesWhatChangedAndAppliesItsUpdate) {
  change({.objects = {{"b 1", "Box", {1, 0, 2}, {{"type", "Part"}, {"RDF", "<> <urn:t:w> 3 ."}}},
                      {"t", "Table", {}, {}}}});
  const Agent agent = believer(R"(
    repeat:
      - perceive: "INSERT { ?it :was ?how } WHERE { wits:changes ?how ?it }"
      - wait: 2s)");
  step();
  EXPECT_TRUE(holds(agent,
                    "?box a mosim:Part, mosim:MSceneObject ; mosim:id 'b 1' ; :w 3 ;"
                    "rdfs:label 'Box' ; :was wits:added ; mosim:posZ ?z FILTER (?z = 2)"));
  change({.objects = {{"b 1", "Box", {5, 0, 2}, {}}}, .removed = {"t"}});
  step();
  EXPECT_TRUE(holds(agent, "?box mosim:id 'b 1' ; mosim:posX ?x FILTER (?x = 1)"));
  step();
  EXPECT_TRUE(holds(agent, "?box :was wits:changed ; mosim:posX ?x FILTER (?x = 5)"));
  EXPECT_FALSE(holds(agent, "{ ?box a mosim:Part } UNION { ?table rdfs:label 'Table' }"));
  EXPECT_TRUE(holds(agent, "<urn:wits:object:t> :was wits:removed"));
}

TEST_F(Perceiving, NoticesSomeOfTheAgentsThatAppear) {
  const std::vector<Agent> apples =
      spawn(load("name: apple\nblackboard: {ripe: false}\nbeliefs: {appear: {ripe: ripe}}"), 2);
  set(apples[1], "ripe", true);
  runtime.place(apples[1], {3, 0, 4});
  const Agent agent = believer(R"(
    repeat:
      - perceive: {notice: "SELECT ?it { ?it mosim:ripe 'true' }"}
      - force_success: {query: "SELECT * { ?seen rdfs:label 'apple' }", into: seen}
      - wait: 1ms)",
                               "blackboard: {seen: list<entity>}");
  step();
  ASSERT_EQ(get(agent, "seen").size(), 1U);
  EXPECT_EQ(get(agent, "seen")[0].entity(), apples[1]);
  set(apples[0], "ripe", true);
  runtime.despawn(apples[1]);
  step(6);
  ASSERT_EQ(get(agent, "seen").size(), 1U);
  EXPECT_EQ(get(agent, "seen")[0].entity(), apples[0]);
}

TEST_F(Perceiving, FetchesTheSceneIfTheHostServesIt) {
  change({.objects = {{"old", "Old", {}, {}}}});
  beliefs::add_service(actions, "scene", [](const beliefs::Call&, const beliefs::Respond& respond) {
    respond({.body = *beliefs::to_graph({.objects = {{"new", "New", {}, {}}}, .complete = true})});
  });
  const Agent agent = believer("perceive");
  step(3);
  EXPECT_EQ(status(agent), "success");
  EXPECT_TRUE(holds(agent, "?it rdfs:label 'New' FILTER NOT EXISTS { ?other rdfs:label 'Old' }"));
}

}  // namespace
}  // namespace wits::test
