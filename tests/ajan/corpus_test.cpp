// Real agents and trees. Their addresses are only names, which the Agency's mocks answer to.

#include "ajan/agency.hpp"
#include "formats/ajan/reader.hpp"
#include "support/shared.hpp"

namespace wits::test {
namespace {

const std::string strips = "<http://www.ajan.de/behavior/strips-ns#is>";
const std::string mosim_prefixes =
    "@prefix mosim: <http://www.dfki.de/mosim-ns#> . @prefix rdfs: "
    "<http://www.w3.org/2000/01/rdf-schema#> . ";
const std::string mosim_hosts = mosim_prefixes + R"(
    [] a mosim:Avatar ; mosim:clPort "8083" . [] a mosim:CoSimulator ; mosim:host "sim" ; mosim:port "1" .
    [] a mosim:Scene ; mosim:host "sim" ; mosim:port "2" . [] a mosim:Registry ; mosim:host "sim" ; mosim:port "3" .)";

class AjanCorpus : public testing::Test, public Agency {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(shared_path("corpus/ajan"))) GTEST_SKIP() << "no corpus";
  }
  static Uploads files_in(const std::string& folder) {
    Uploads files;
    for (const auto& entry :
         std::filesystem::directory_iterator(shared_path("corpus/ajan/" + folder))) {
      if (rdf::syntax_of_file(entry.path().string()))
        files.push_back(file_at(entry.path().string()));
    }
    return files;
  }
  void answer_as_mosim() {
    std::string scene = mosim_prefixes;
    for (const std::string name : {"Block_0", "Block_1", "Block_2", "Block_3", "Block_Green",
                                   "Avatar_1", "Avatar_2", "Camera", "WalkTarget_A2", "Place"}) {
      scene += join(
          "<tcp://sim:2/", name, "> a mosim:MSceneObject ; rdfs:label '", name, "' ; mosim:id '",
          name,
          "-id' ; mosim:finalLocation <tcp://sim:2/Place> ; mosim:constraint <urn:L>, <urn:R> . ");
    }
    for (const std::string side : {"L", "R"}) {
      scene += join("<urn:", side, "> a mosim:MConstraint ; mosim:id 'ReachingPoint", side,
                    "' ; mosim:object 'x' . ");
    }
    answer = [scene](const beliefs::Call& call, const beliefs::Respond& respond) {
      respond({.body = {call.method == "GetScene" ? scene : ""}});
    };
  }
};

TEST_F(AjanCorpus, OnlyUnsupportedNodesAndKnownFaultsAreReported) {
  std::map<std::string, int> found;
  for (const char* folder :
       {"blocks-world", "mosim-blocks", "asp", "mosim-worker", "vocabularies"}) {
    for (const execution::File& file : files_in(folder)) {
      for (const Diagnostic& problem : ajan::check_ajan_file(file.name, {}, read_file))
        ++found[problem.message];
    }
  }
  const auto node = [](const std::string& type) {
    return "the node type " + type + " is not supported";
  };
  EXPECT_EQ(found, (std::map<std::string, int>{
                       {node("strips:Problem"), 4},
                       {node("bt:QueryMappingDomain"), 3},
                       {node("bt:HandleMappingEvent"), 2},
                       {node("asp:Problem"), 1},
                       {node("asp:ILASPInput"), 1},
                       {"the prefix 'schema' is not declared", 1},
                       {"a goal with ajan:Variable and ajan:condition is not supported", 3}}));
}

TEST_F(AjanCorpus, HelloWorldCallsTheServiceThatItIsGiven) {
  Uploads files = files_in("blocks-world");
  const auto added = Agency().service.add_templates(files);
  EXPECT_EQ(added.value.size(), 2U);
  EXPECT_THAT(to_string(added.diagnostics), HasSubstr("strips:Problem is not supported"));
  EXPECT_THAT(to_string(added.diagnostics), HasSubstr("no file describes the action"));
  const std::string action =
      "<http://localhost:8090/rdf4j/repositories/services#SA_b04ef6c0-c50e-442a-8d61-1fc29af8f239>";
  files.push_back({"hello.ttl", turtle_prefixes + action + R"( a actn:ServiceAction ;
      actn:runBinding [ http:requestURI <http://depot.test/> ;
                        http:body [ actn:sparql "CONSTRUCT WHERE { ?s ?p ?o }" ] ] .)"});
  start(files, "HelloWorld AgentTemplate");
  accepted(service.fire("a", "HelloWorld_BT", {}));
  ASSERT_EQ(calls.size(), 1U);
  EXPECT_THAT(calls[0].body.text, HasSubstr("Hello World"));
  EXPECT_EQ(state(), State::succeeded) << faults;
}

TEST_F(AjanCorpus, BlocksWorldStacksUnstacksAndPutsDown) {
  start(files_in("blocks-world"), "Blockworld AgentTemplate");
  const auto blocks = [](const std::string& facts) {
    return beliefs::Graph{
        "@prefix : <http://www.ajan.de/ajan-ns#> . @prefix s: "
        "<http://www.ajan.de/behavior/strips-ns#> . " +
        facts};
  };
  const auto finish = [&](const std::string& facts) {
    accepted(service.complete_action("a", action_in(calls.back()), blocks(facts)));
  };
  accepted(service.fire("a", "blocksworld", {}));
  EXPECT_EQ(calls.at(0).body.content_type, "application/ld+json");
  finish(":GreenBlock s:is :Holding .");
  finish(":Arm s:is :Empty . :GreenBlock s:is :Clear ; :on :PurpleBlock .");
  EXPECT_TRUE(
      holds("ajan:GreenBlock ajan:on ajan:PurpleBlock FILTER NOT EXISTS { ajan:PurpleBlock " +
            strips + " ajan:Clear }"));
  EXPECT_THAT(calls.back().body.text, HasSubstr("agents/a?capability=unStack"));
  settle(0.06);
  accepted(service.fire(
      "a", "unStack",
      blocks(":GreenBlock s:is :Holding . :PurpleBlock s:is :Clear . :Arm s:is :Full .")));
  settle(0.06);
  finish(":Arm s:is :Empty . :GreenBlock s:is :Table, :Clear .");
  EXPECT_THAT(
      called(),
      ElementsAre("POST http://localhost:4203/pickUp", "POST http://localhost:4203/stack",
                  "POST http://localhost:4203/unStack", "POST http://localhost:4203/putDown"));
  EXPECT_EQ(state(), State::succeeded) << faults;
  EXPECT_FALSE(holds("{ ?block ajan:on ?other } UNION { ?block " + strips + " ajan:Holding }"));
}

TEST_F(AjanCorpus, AGoalMovesTheAvatar) {
  const std::string inv = [] {
    const std::string agents =
        file_at(shared_path("corpus/ajan/mosim-blocks/agents.ttl").string()).text;
    const std::size_t start = agents.find("PREFIX inv:");
    return agents.substr(start, agents.find('>', start) + 1 - start);
  }();
  start(files_in("mosim-blocks"), "Default AgentTemplate",
        inv +
            " <urn:me> a inv:Avatar ; inv:locatedNextTo <urn:here> . <urn:here> a "
            "inv:LocationPosition . "
            "<urn:there> a inv:LocationPosition .");
  accepted(service.fire("a", "default", {}));
  EXPECT_EQ(state(), State::succeeded) << faults;
  EXPECT_TRUE(holds(":me ?next :there FILTER NOT EXISTS { :me ?next :here }"));
}

TEST_F(AjanCorpus, AMosimAgentSetsUpWorksAndLeaves) {
  answer_as_mosim();
  start(files_in("mosim-blocks"), "MOSIM Blocks Agent1", mosim_hosts);
  accepted(service.fire("a", "execute", {"<urn:a> <urn:b> 1 ."}));
  EXPECT_EQ(perform(), "Pose/Idle Pose/Gaze Pose/Reach -Pose/Reach Object/Release Pose/Wave");
  EXPECT_EQ(motions[1].properties.at("TargetID"), "Block_0-id");
  EXPECT_THAT(motions[1].graph, HasSubstr("#host> \"sim\""));
  EXPECT_EQ(state(), State::succeeded) << faults;
  accepted(service.delete_agent("a"));
  const auto thrice = [](const std::string& method) {
    return join(method, " ", method, " ", method, " ");
  };
  std::string methods;
  for (const beliefs::Call& call : calls) methods += call.method + " ";
  EXPECT_EQ(methods, thrice("CreateCallbackServer") + thrice("RegisterListener") +
                         "GetAvailableMMUs GetScene POST " + thrice("UnregisterListener") +
                         thrice("DeleteCallbackServer"));
  EXPECT_THAT(calls[2].headers, ElementsAre(std::pair("callback", "8085")));
}

TEST_F(AjanCorpus, TheSecondMosimAgentWalksAndMovesTheBlockThatItIsTold) {
  answer_as_mosim();
  start(files_in("mosim-blocks"), "MOSIM Blocks Agent2", mosim_hosts);
  accepted(service.fire("a", "communicate",
                        {mosim_prefixes + "mosim:TargetBlock rdfs:label 'Block_1' ."}));
  std::string types;
  // The gaze never ends by itself.
  for (std::vector<Order> orders = settle(); !orders.empty(); orders = settle()) {
    for (const Order& order : orders) {
      types += join(order.stop ? "-" : "", order.motion.type, " ");
      if (order.stop || !order.awaited || order.motion.type == "Pose/Gaze") continue;
      accepted(service.complete("a", order.motion.id, true));
    }
  }
  EXPECT_THAT(types, testing::StartsWith(
                         "Pose/Idle Locomotion/Walk Pose/Gaze Pose/Reach Object/Move -Pose/Gaze "));
  EXPECT_EQ(state(), State::succeeded) << faults;
  EXPECT_THAT(called().back(), HasSubstr("?capability=communicate"));
}

}  // namespace
}  // namespace wits::test
