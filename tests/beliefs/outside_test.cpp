// Calls to services. The transport here is a function: no test opens a socket.

#include <thread>

#include "beliefs/believer.hpp"
#include "rdf/leaves/call_site.hpp"

namespace wits::test {
namespace {

class Outside : public BeliefTest {
 public:
  Outside() {
    const beliefs::Service keep = [this](const beliefs::Call& call,
                                         const beliefs::Respond& respond) {
      calls.push_back(call);
      responders.push_back(respond);
    };
    beliefs::add_service(actions, "oracle", keep);
    beliefs::add_transport(actions, keep, {"mock.test"});
  }

  std::vector<beliefs::Call> calls;
  std::vector<beliefs::Respond> responders;
};

TEST_F(Outside, SendsTheAnswerAndStoresAReplyFromOtherThreads) {
  const Agent agent = believer("{call: oracle, request: 'CONSTRUCT WHERE { :sky :is ?how }'}",
                               "  knows: ':sky :is :grey .'");
  step(3);
  ASSERT_EQ(calls.size(), 1U);
  EXPECT_EQ(calls[0].agent, agent);
  EXPECT_EQ(calls[0].body.text, "<urn:t:sky> <urn:t:is> <urn:t:grey> .\n");
  std::thread late(responders[0], beliefs::Reply{.body = {":sky :is :blue ."}});
  step();
  late.join();
  step(2);
  EXPECT_EQ(status(agent), "success");
  EXPECT_TRUE(holds(agent, ":sky :is :blue FILTER NOT EXISTS { :sky :is :grey }"));
}

TEST_F(Outside, ASilentPeerFailsTheLeafAtItsTimeOut) {
  const Agent agent = believer("{call: 'http://mock.test/a', timeout: 3s}");
  step(3);
  EXPECT_THAT(faults(), HasSubstr("no reply came in time"));
  EXPECT_EQ(status(agent), "failure");
  ASSERT_EQ(calls.size(), 1U);
  EXPECT_EQ(calls[0].method, "GET");
  responders[0]({.body = {":too :late :now ."}});
  step(2);
  EXPECT_FALSE(holds(agent, "?s ?p ?o"));
  EXPECT_EQ(runtime.job_counters().waiting, 0U);
}

TEST_F(Outside, BadRepliesFailAndChangeNothing) {
  const std::vector<std::pair<beliefs::Reply, std::string>> cases{
      {{500, {":a :b :c ."}}, "the status 500"},
      {{200, {":a :b :c . :a :b"}}, "reply:1:"},
      {{200, {"<html>", "text/html"}}, "content type"},
      {{0, {"refused"}}, "refused"}};
  for (const auto& [reply, cause] : cases) {
    const Agent agent = believer("{call: oracle}");
    step();
    responders.back()(reply);
    step();
    EXPECT_THAT(faults(), HasSubstr(cause));
    EXPECT_EQ(status(agent), "failure");
    EXPECT_FALSE(holds(agent, "?s ?p ?o"));
  }
}

TEST_F(Outside, ManyCallsWaitAtOnceAndEachIsSentOnce) {
  const std::vector<Agent> agents = spawn(load(brain_text("{call: oracle}")), 100);
  step(3);
  EXPECT_EQ(calls.size(), agents.size());
  for (const beliefs::Respond& respond : responders) respond({});
  step(2);
  for (const Agent agent : agents) EXPECT_EQ(status(agent), "success");
}

TEST_F(Outside, OnlyListedHostsAreCalled) {
  believer("{call: 'http://other.test/'}");
  step();
  EXPECT_THAT(faults(), HasSubstr("not among those that are allowed"));
  actions = {};
  believer("{call: 'http://mock.test/'}");
  step();
  EXPECT_THAT(faults(), HasSubstr("allows no calls"));
  EXPECT_TRUE(calls.empty());
}

TEST(AllowList, ReadsAnAddressInOneWayOnly) {
  const std::vector<std::string> hosts{"a.test", "b.test:8080", "c.test:443"};
  for (const char* address :
       {"http://a.test", "http://A.TEST:9/x?y#z", "http://b.test:8080/", "https://c.test/"}) {
    EXPECT_TRUE(beliefs::is_allowed(address, hosts)) << address;
    EXPECT_FALSE(beliefs::is_allowed(address, {})) << address;
  }
  for (const char* address :
       {"a.test", "http://a.test.x.test/", "http://a.test@x.test/", "http://a.test:1@x.test/",
        "http://x.test/a.test", "http://x.test#a.test", "http://a.test\\.x.test/", "http://b.test/",
        "http://c.test/", "http://a.test/\r\nHost: x", "x.test/?http://a.test", "http:///"}) {
    EXPECT_FALSE(beliefs::is_allowed(address, hosts)) << address;
  }
}

TEST_F(Outside, ServiceIsFetchedAsAJob) {
  const Agent agent = believer(R"(
    query: "SELECT ?price { :me :wants ?it SERVICE <http://mock.test/sparql> { ?it :costs ?price } }"
    into: price)",
                               "  knows: ':me :wants :tea .'\nblackboard: {price: 0}");
  step(3);
  ASSERT_EQ(calls.size(), 1U);
  EXPECT_THAT(calls[0].body.text, HasSubstr("costs"));
  EXPECT_EQ(status(agent), "running");
  responders[0]({.body = {"?it\t?price\r\n<urn:t:jam>\t9\r\n<urn:t:tea>\t4\r\n",
                          "text/tab-separated-values"}});
  step(2);
  EXPECT_EQ(status(agent), "success");
  EXPECT_EQ(show(agent, "price"), "4");
}

TEST_F(Outside, LoadChangesNothingUntilAllHasArrived) {
  const Agent agent = believer(
      "{update: 'INSERT DATA { :a :n 1 } ; LOAD <http://mock.test/b> ; LOAD SILENT "
      "<http://other.test/>'}");
  step(2);
  EXPECT_FALSE(holds(agent, "?s ?p ?o"));
  ASSERT_EQ(calls.size(), 1U);
  responders[0]({.body = {"<urn:t:a> <urn:t:n> 2 ."}});
  step(4);
  EXPECT_EQ(status(agent), "success");
  EXPECT_TRUE(holds(agent, ":a :n 1, 2"));
  EXPECT_EQ(calls.size(), 1U);
}

}  // namespace
}  // namespace wits::test
