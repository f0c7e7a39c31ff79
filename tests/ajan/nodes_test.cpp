// Each of AJAN's nodes, in the tree of an agent `a` that the capability `go` starts.

#include "ajan/agency.hpp"

namespace wits::test {
namespace {

std::string sparql(const std::string& text, const std::string& more = "") {
  return "[ bt:sparql '''PREFIX : <urn:> PREFIX ajan: <http://www.ajan.de/ajan-ns#> " + text +
         " ''' ; " + more + " ]";
}
std::string leaf(const std::string& type, const std::string& text, const std::string& more = "") {
  return "[ a bt:" + type + " ; bt:query " + sparql(text, more) + " ] ";
}
std::string branch(const std::string& type, const std::string& children,
                   const std::string& more = "") {
  return "[ a bt:" + type + " ; bt:hasChildren ( " + children + " ) ; " + more + " ] ";
}
std::string over(const std::string& type, const std::string& child, const std::string& more = "") {
  return "[ a bt:" + type + " ; bt:hasChild " + child + " ; " + more + " ] ";
}
/// Appends a word to `:log :is ?words`.
std::string say(const std::string& word) {
  return leaf("Update",
              "DELETE { :log :is ?old } INSERT { :log :is ?new } "
              "WHERE { :log :is ?old BIND (CONCAT(?old, \"" +
                  word + "\") AS ?new) }");
}
std::string motion(const std::string& type, const std::string& how = "AsyncMMUInstruction") {
  return "[ a bt:Action ; bt:definition <urn:services#" + how + "> ; bt:inputs ( " +
         sparql("CONSTRUCT { [] mosim:mmu \"" + type + "\" } {}") + " ) ] ";
}
std::string address(const std::string& path) {
  return "bt:queryUri " + sparql("SELECT ?requestURI { BIND (\"" + path + "\" AS ?requestURI) }");
}
const std::string yes = "[ a bt:Success ] ";
const std::string no = "[ a bt:Fail ] ";

class AjanNodes : public testing::Test, public Agency {
 protected:
  State go(const std::string& tree, const std::string& more = "", const std::string& event = "") {
    (void)service.delete_agent("a");
    (void)service.delete_template("urn:T");
    start(
        {{"t.trig", turtle_prefixes + ":Tree a bt:Root ; bt:hasChild " + tree + " .\n" + more + R"(
      :T a ajan:AgentTemplate ; ajan:behavior :B ;
         ajan:endpoint [ ajan:capability "go" ; ajan:event :Go ], [ ajan:capability "also" ; ajan:event :Also ] .
      :B a ajan:Behavior ; ajan:trigger :Go, :Also ; ajan:bt :Tree .
      :Go a ajan:ModelEvent . :Also a ajan:ModelEvent .)"},
         {"domain.ttl", "<urn:sky> <urn:is> <urn:blue> ."}},
        "urn:T", "<urn:log> <urn:is> '' .");
    fire("go", event);
    return state();
  }
  void fire(const std::string& capability, const std::string& graph = "") {
    accepted(service.fire("a", capability, {"@prefix : <urn:> . " + graph}));
  }
  bool said(const std::string& words) { return holds(":log :is '" + words + "'"); }
  void reply_with(const beliefs::Reply& reply) {
    answer = [reply](const beliefs::Call&, const beliefs::Respond& respond) { respond(reply); };
  }
};

TEST_F(AjanNodes, CompositesAndDecoratorsGiveAjansResults) {
  const std::string join = "bt:join true";
  for (const auto& [tree, succeeds] : std::vector<std::pair<std::string, bool>>{
           {branch("Sequence", yes + no), false},
           {branch("Sequence", yes + yes), true},
           {branch("Priority", no + yes), true},
           {branch("Priority", no + no), false},
           {branch("Parallel", yes + no), false},
           {branch("Parallel", yes + yes), true},
           {branch("Parallel", yes + no, join), false},
           {branch("Parallel", yes + yes, join), true},
           {branch("PrioParallel", no + yes), true},
           {branch("PrioParallel", no + no), false},
           {branch("PrioParallel", no + yes, join), true},
           {branch("PrioParallel", no + no, join), false},
           {branch("Parallel", no + yes, "bt:policy <urn:any#Priority>"), true},
           {over("Invert", yes), false},
           {over("IsSucceeding", no), true},
           {over("IsFailing", yes), false},
           {over("UntilSuccess", yes), true},
           {over("UntilFail", no), true}}) {
    EXPECT_EQ(go(tree), succeeds ? State::succeeded : State::failed) << tree;
  }
  EXPECT_EQ(faults, "");
}

TEST_F(AjanNodes, RandomTossesACoinAfterItsChild) {
  go(over("Random", say("x")));
  std::set<State> results;
  for (int toss = 0; toss < 19; ++toss) {
    fire("go");
    results.insert(state());
  }
  EXPECT_THAT(results, ElementsAre(State::succeeded, State::failed));
  EXPECT_TRUE(said(std::string(20, 'x')));
}

TEST_F(AjanNodes, LoopsTurnWithinOneStep) {
  const std::string long_enough = leaf("Condition", "ASK { :log :is \"xxx\" }");
  EXPECT_EQ(go(over("UntilSuccess", branch("Sequence", say("x") + long_enough))), State::succeeded);
  EXPECT_TRUE(said("xxx"));
  const std::string failing = branch("Sequence", say("x") + no);
  EXPECT_EQ(go(over("Repeater", failing, "bt:setTimes [ bt:intValue 2 ]")), State::succeeded);
  EXPECT_TRUE(said("xx"));
  EXPECT_EQ(go(over("Repeater", failing)), State::succeeded);
  EXPECT_TRUE(said(""));
}

TEST_F(AjanNodes, ARepeaterReadsItsCountOnce) {
  const std::string count = sparql("SELECT (STRLEN(?words) + 3 AS ?intValue) { :log :is ?words }");
  go(over("Repeater", branch("Sequence", say("x") + motion("M")),
          "bt:setTimes [ bt:intValue 1 ; bt:query " + count + " ]"));
  EXPECT_EQ(perform(), "M M M");
  EXPECT_EQ(state(), State::succeeded);
  EXPECT_EQ(go(over("Repeater", no, "bt:setTimes [ bt:intValue -1 ]")), State::failed);
  EXPECT_THAT(faults, HasSubstr("10000"));
}

TEST_F(AjanNodes, AnExecutorRunsTheChildrenThatItsQueryPicks) {
  const std::string children = say("a") + branch("Sequence", say("b") + no) + motion("C");
  const auto picks = [](const std::string& numbers) {
    return "bt:selectChild [ bt:intValue 1 ; bt:query " +
           sparql("SELECT ?intValue { VALUES ?intValue { " + numbers + " } }") + " ] ; ";
  };
  EXPECT_EQ(go(branch("Executor", children, picks("1 0 2"))), State::succeeded);
  EXPECT_TRUE(said("ba"));
  EXPECT_EQ(go(branch("Executor", children, picks("2 0 0") + "bt:sequence true")), State::running);
  EXPECT_EQ(perform(), "C");
  EXPECT_TRUE(said("aa"));
  EXPECT_EQ(go(branch("Executor", children, picks(""))), State::failed);
  EXPECT_TRUE(said("b"));
  EXPECT_EQ(go(branch("Executor", children, picks("3"))), State::failed);
  EXPECT_EQ(faults, "there is no child 3\n");
}

TEST_F(AjanNodes, AParallelKeepsTestingAndStopsWhatRuns) {
  go(branch("Parallel", leaf("Condition", "ASK { :log :is \"\" }") + motion("M")));
  EXPECT_EQ(settle().size(), 1U);
  accepted(service.perceive("a", {"<urn:log> <urn:is> 'changed' ."}));
  EXPECT_EQ(perform(), "-M");
  EXPECT_EQ(state(), State::failed);
}

TEST_F(AjanNodes, AParallelRestartsWhatActedOnlyWhenTheTreeSteps) {
  const std::string children = say("x") + branch("Sequence", motion("A") + motion("B"));
  go(branch("Parallel", children));
  accepted(service.perceive("a", {"<urn:no> <urn:step> 1 ."}));
  EXPECT_TRUE(said("x"));
  fire("also");
  EXPECT_TRUE(said("xx"));
  EXPECT_EQ(perform(), "A B");
  EXPECT_TRUE(said("xxx"));
  go(branch("Parallel", children, "bt:join true"));
  EXPECT_EQ(perform(), "A B");
  EXPECT_TRUE(said("x"));
}

TEST_F(AjanNodes, AnEventInterruptsThroughAPrioParallel) {
  go(branch("PrioParallel", motion("M") + "[ a bt:HandleEvent ; ajan:event :Also ]"));
  settle();
  fire("also", ":stop :now 1 .");
  EXPECT_EQ(perform(), "-M");
  EXPECT_TRUE(holds(":stop :now 1"));
  EXPECT_EQ(state(), State::succeeded);
}

TEST_F(AjanNodes, AWaitTakesItsTime) {
  EXPECT_EQ(go("[ a bt:Wait ; bt:milliseconds 1500 ]"), State::running);
  settle(1.4);
  EXPECT_EQ(state(), State::running);
  settle(0.11);
  EXPECT_EQ(state(), State::succeeded);
}

TEST_F(AjanNodes, WritingReplacesAndFollowsContexts) {
  go(branch(
      "Sequence",
      leaf("Write", "CONSTRUCT { :log :is \"new\" } {}") +
          leaf("Write", "CONSTRUCT { :a :b 1 . [] ajan:rdfContext :g } {}") +
          leaf("Write", "CONSTRUCT { :own :b 2 } {}", "bt:targetBase ajan:ExecutionKnowledge") +
          leaf("Write", "CONSTRUCT { :sky :is :red } {}", "bt:targetBase ajan:DomainKnowledge") +
          leaf("Write", "CONSTRUCT WHERE { :sky :is ?self }",
               "bt:originBase ajan:DomainKnowledge")));
  EXPECT_EQ(state(), State::succeeded);
  EXPECT_TRUE(said("new") && !said(""));
  EXPECT_TRUE(holds("GRAPH :g { :a :b 1 . :g a ajan:Context }"));
  EXPECT_TRUE(holds(":sky :is :blue FILTER NOT EXISTS { { :sky :is :red } UNION { :own :b 2 } }"));
  EXPECT_THAT(accepted(service.knowledge("a", "urn:B")), HasSubstr("<urn:own>"));
}

TEST_F(AjanNodes, AnUpdateOfTheDomainReachesOtherAgents) {
  const std::string domain = "bt:originBase ajan:DomainKnowledge";
  go(branch("Sequence", leaf("Condition", "ASK { :sky :is :blue }", domain) +
                            leaf("Update", "DELETE WHERE { :sky :is ?self }", domain)));
  EXPECT_EQ(state(), State::succeeded);
  accepted(service.create_agent({"b", "urn:T", {}, true}));
  accepted(service.fire("b", "go", {}));
  EXPECT_EQ(state("b"), State::failed);
}

TEST_F(AjanNodes, ARemoteBaseIsAskedAndUpdatedOverHttp) {
  reply_with({.body = {"<urn:far> <urn:is> 1 ."}});
  const std::string there = " <http://depot.test/sparql>";
  go(branch("Sequence",
            leaf("Condition", "ASK { :far :is 1 }", "bt:originBase" + there) +
                leaf("Update", "INSERT DATA { :a a rdfs:Class }", "bt:originBase" + there) +
                leaf("Write", "CONSTRUCT WHERE { :log :is ?x }", "bt:targetBase" + there)));
  EXPECT_EQ(state(), State::succeeded);
  ASSERT_EQ(calls.size(), 3U);
  EXPECT_THAT(calls[0].body.text, HasSubstr("VALUES ?p { <urn:is> }"));
  EXPECT_THAT(calls[1].body.text, testing::StartsWith("PREFIX rdfs: "));
  EXPECT_EQ(calls[2].body.text, "INSERT DATA {\n<urn:log> <urn:is> \"\" .\n}");
  EXPECT_EQ(go(leaf("Condition", "ASK {}", "bt:originBase <http://unlisted.test/>")),
            State::failed);
  EXPECT_THAT(faults, HasSubstr("not among those that are allowed"));
}

TEST_F(AjanNodes, AnEventIsConsumedOnlyByAHandlerThatFindsItValid) {
  const auto handle = [](const std::string& event, const std::string& pattern) {
    return "[ a bt:HandleEvent ; ajan:event " + event + " ; bt:validate " +
           sparql("CONSTRUCT WHERE { " + pattern + " }") + " ] ";
  };
  go(branch("Sequence", over("Invert", handle(":Also", "?s ?p ?o")) +
                            over("Invert", handle(":Go", ":c ?p ?o")) +
                            handle("ajan:All", ":a ?p ?o") +
                            over("Invert", handle(":Go", "?s ?p ?o"))),
     "", ":a :n 1 . :b :n 2 .");
  EXPECT_EQ(state(), State::succeeded);
  EXPECT_TRUE(holds(":a :n 1") && !holds(":b :n 2"));
}

TEST_F(AjanNodes, AProducedEventStartsAnotherBehaviour) {
  go("[ a bt:EventProducer ; ajan:event :Ping ; bt:content " +
         sparql("CONSTRUCT { :ping :n 7 } {}") + " ]",
     ":Ping a ajan:ModelEvent . :T ajan:behavior [ ajan:trigger :Ping ; ajan:bt [ a bt:Root ; "
     "bt:hasChild [ a bt:HandleEvent ] ] ] .");
  EXPECT_TRUE(holds(":ping :n 7"));
}

TEST_F(AjanNodes, ABehaviourThatTriggersItselfDoesNotHang) {
  EXPECT_EQ(go(branch("Sequence", "[ a bt:EventProducer ; ajan:event :Go ]")), State::succeeded);
  accepted(service.abort("a"));
  settle();
  EXPECT_EQ(state(), State::aborted);
}

TEST_F(AjanNodes, ProducesDecidesAGoalWhateverItsTreeReturns) {
  const auto pursue = [this](const std::string& content, const std::string& tree) {
    return go("[ a bt:GoalProducer ; ajan:goal :G ; bt:content " +
                  sparql("CONSTRUCT { " + content + " } {}") + " ]",
              ":G a ajan:Goal ; actn:variables ( [ sp:varName 'x' ] ) ; "
              "actn:consumes [ actn:sparql 'ASK { ?x a <urn:Wish> }' ] ; "
              "actn:produces [ actn:sparql 'ASK { ?x a <urn:Fact> }' ] . "
              ":T ajan:behavior [ ajan:trigger :G ; ajan:bt [ a bt:Root ; bt:hasChild " +
                  tree + " ] ] .");
  };
  const std::string make = leaf("Update", "INSERT DATA { :one a :Fact }");
  EXPECT_EQ(pursue(":one a :Wish", branch("Sequence", make + no)), State::succeeded);
  EXPECT_EQ(pursue(":two a :Wish", make), State::failed);
  EXPECT_EQ(pursue(":one a :Other", make), State::failed);
  EXPECT_FALSE(holds(":one a :Fact"));
  EXPECT_EQ(pursue(":one a :Wish", branch("Sequence", motion("M") + make)), State::running);
  EXPECT_EQ(perform(), "M");
  EXPECT_EQ(state(), State::succeeded);
}

TEST_F(AjanNodes, ALoadedTreeIsKeptUnlessItIsReset) {
  const std::string trees = ":One a bt:Root ; bt:hasChild " + say("1") +
                            " . :Two a bt:Root ; bt:hasChild " + say("2") + " .";
  const std::string load =
      "[ a bt:LoadBehavior ; bt:behaviorUri " +
      sparql(
          "SELECT ?behaviorURI { :log :is ?w BIND (IF(?w = \"\", :One, :Two) AS ?behaviorURI) }");
  go(load + " ]", trees);
  fire("go");
  EXPECT_TRUE(said("11"));
  go(load + " ; bt:resetBehavior true ]", trees);
  fire("go");
  EXPECT_TRUE(said("12"));
  EXPECT_EQ(go(load + " ]"), State::failed);
  EXPECT_THAT(faults, HasSubstr("no tree 'urn:One'"));
}

TEST_F(AjanNodes, ASynchronousActionChecksBothEndsAndUpdatesBeliefs) {
  const auto act = [this](const std::string& input, const std::string& evaluate = "true") {
    calls.clear();
    return go("[ a bt:Action ; bt:definition :Wipe ; bt:evaluate " + evaluate + " ; bt:inputs ( " +
                  sparql("CONSTRUCT WHERE { " + input + " }") + " ) ]",
              R"(:Wipe a actn:ServiceAction ; actn:variables ( [ sp:varName "old" ] ) ;
        actn:consumes [ actn:sparql "ASK { <urn:log> <urn:is> ?old }" ] ;
        actn:produces [ actn:sparql "ASK { ?x a <urn:Clean> FILTER NOT EXISTS { <urn:log> <urn:is> ?old } }" ] ;
        actn:runBinding [ http:requestURI <http://depot.test/wipe> ; http:mthd <urn:m#PUT> ;
          http:headers ( [ http:hdrName <urn:h#accept> ; http:fieldValue "application/trig" ] ) ;
          http:body [ actn:sparql "CONSTRUCT { ?s a <urn:Dirty> } { ?s ?p ?o }" ] ] .)");
  };
  reply_with({.body = {"<urn:log> a <urn:Clean> ."}});
  EXPECT_EQ(act(":log :is ?x"), State::succeeded);
  EXPECT_THAT(called(), ElementsAre("PUT http://depot.test/wipe"));
  EXPECT_THAT(calls[0].body.text, HasSubstr("<urn:Dirty>"));
  EXPECT_THAT(calls[0].headers, ElementsAre(std::pair("accept", "application/trig")));
  EXPECT_TRUE(holds(":log a :Clean") && !said(""));
  EXPECT_EQ(act(":log :has ?x"), State::failed);
  EXPECT_THAT(calls, IsEmpty());
  reply_with({.body = {"<urn:log> a <urn:Wet> ."}});
  EXPECT_EQ(act(":log :is ?x"), State::failed);
  EXPECT_TRUE(said("") && !holds(":log a :Wet"));
  EXPECT_EQ(act(":log :has ?x", "false"), State::succeeded);
  EXPECT_EQ(faults, "");
  reply_with({302, {"<urn:log> a <urn:Clean> ."}});
  EXPECT_EQ(act(":log :is ?x"), State::failed);
  EXPECT_THAT(faults, HasSubstr("status 302"));
}

TEST_F(AjanNodes, MessagesStoreTheirReplies) {
  const std::string where = address("http://depot.test/news");
  const std::string binding =
      " ; bt:binding [ http:headers ( [ http:hdrName <urn:h#Content-Type> ; http:fieldValue "
      "'text/plain' ] ) ; "
      "bt:headers " +
      sparql(
          "SELECT * { VALUES (?hdrName ?fieldValue) { (\"X-Key\" \"k\") (\"X-Bad\" \"a\\\\nb\") } "
          "}") +
      " ; http:body [ bt:query " + sparql("CONSTRUCT { [] ajan:plainText \"hello\" } {}") + " ] ] ";
  reply_with({.body = {"<urn:a> <urn:n> 1 . <urn:b> <urn:n> 2 ."}});
  go("[ a bt:Message ; " + where + binding + "]");
  EXPECT_TRUE(holds("GRAPH <http://depot.test/news> { :a :n 1 . :b :n 2 }"));
  EXPECT_EQ(calls[0].body.text + " " + calls[0].body.content_type, "hello text/plain");
  EXPECT_THAT(calls[0].headers,
              ElementsAre(std::pair("Accept", "text/turtle"), std::pair("X-Key", "k")));
  go("[ a bt:SyncMessage ; " + where + binding + "; bt:validate " +
     sparql("CONSTRUCT WHERE { :a :n ?n }") + " ]");
  EXPECT_TRUE(holds(":a :n 1") && !holds(":b :n 2"));
  go("[ a bt:QueryDomain ; " + where + " ]");
  EXPECT_EQ(called().back(), "GET http://depot.test/news");
  EXPECT_TRUE(holds("GRAPH <http://depot.test/news> { :b :n 2 }"));
  reply_with({.body = {"thanks", "text/plain"}});
  EXPECT_EQ(go("[ a bt:Message ; " + where + binding + "]"), State::succeeded);
  EXPECT_EQ(go("[ a bt:QueryDomain ; " + where + " ]"), State::failed);
  calls.clear();
  EXPECT_EQ(go("[ a bt:QueryDomain ; " + address("mosim") + " ]"), State::failed);
  EXPECT_THAT(calls, IsEmpty());
}

TEST_F(AjanNodes, ASlowPeerIsWaitedForUntilTheTimeOut) {
  beliefs::Respond later;
  answer = [&](const beliefs::Call&, const beliefs::Respond& respond) { later = respond; };
  const std::string ask = "[ a bt:QueryDomain ; " + address("http://depot.test/") + " ]";
  go(ask);
  settle(9);
  EXPECT_EQ(state(), State::running);
  later({});
  settle();
  EXPECT_EQ(state(), State::succeeded);
  go(ask);
  settle(10.1);
  EXPECT_EQ(state(), State::failed);
}

TEST_F(AjanNodes, MotionsAreRecordedWithHowTheyEnded) {
  go(branch("Sequence", motion("Idle", "MMUInstruction") + motion("A") + motion("B")));
  const std::vector<Order> first = settle();
  ASSERT_EQ(first.size(), 2U);
  EXPECT_TRUE(!first[0].awaited && first[1].awaited);
  accepted(
      service.complete("a", first[1].motion.id, false, {"[] a <http://www.ajan.de/actn#FAULT> ."}));
  EXPECT_TRUE(holds("?i a mosim:Instruction, actn:FAULT ; mosim:instructionID '" +
                    first[1].motion.id + "'"));
  accepted(service.complete("a", settle().at(0).motion.id, false));
  EXPECT_EQ(state(), State::failed);
}

TEST_F(AjanNodes, MosimLeavesPassTheirArguments) {
  const auto values = [](const std::string& names, const std::string& rows) {
    return sparql("SELECT * { VALUES (" + names + ") { " + rows + " } }");
  };
  const std::string host = values("?host ?port ?avatarId", "(\"sim\" 9 \"av\")");
  const std::string listener = "btm:coSim " + host + " ; btm:callback " + values("?port", "(7)") +
                               " ; btm:eventTypeQuery " + values("?eventType", "(\"end\")") + " ] ";
  const auto arguments = [this] {
    std::string all = calls.back().method;
    for (const auto& [name, value] : calls.back().headers) all += join(" ", name, "=", value);
    return all;
  };
  go("[ a btm:RegisterListener ; " + listener);
  EXPECT_EQ(arguments(), "RegisterListener host=sim port=9 avatarId=av callback=7 eventType=end");
  EXPECT_TRUE(holds("?c a mosim:CoSimulator ; mosim:eventType 'end'"));
  go(branch("Sequence",
            "[ a btm:RegisterListener ; " + listener + "[ a btm:UnregisterListener ; " + listener));
  EXPECT_FALSE(holds("?c a mosim:CoSimulator"));
  go("[ a btm:AbortInstruction ; btm:coSim " + host + " ; btm:instructionID " +
     values("?id", "(1) (2)") + " ]");
  EXPECT_EQ(arguments(), "AbortInstruction host=sim port=9 avatarId=av id=1 id=2");
  EXPECT_TRUE(holds("?i mosim:instructionIDs '1,2'"));
  reply_with({.body = {"[] <http://www.dfki.de/mosim-ns#pathLength> 4 ."}});
  go(branch("Sequence",
            leaf("Update", "INSERT DATA { [] a mosim:MWalkPoint ; mosim:object \"T\" }") +
                "[ a btm:PathAvailable ; btm:host " + host + " ; btm:sceneObjects " +
                values("?object", "(\"O\")") + " ; btm:avatar " +
                sparql("CONSTRUCT { [] mosim:object \"F\" } {}") + " ; btm:walkTarget " +
                sparql("CONSTRUCT WHERE { ?p a mosim:MWalkPoint ; mosim:object ?o }") + " ]"));
  EXPECT_THAT(arguments(), HasSubstr("object=O from=F to=T uri=_:"));
  EXPECT_TRUE(holds("?p mosim:object 'T' ; mosim:pathLength 4"));
  calls.clear();
  EXPECT_EQ(go("[ a btm:GetScene ; btm:host " + values("?host ?port", "") + " ]"), State::failed);
  EXPECT_THAT(calls, IsEmpty());
}

}  // namespace
}  // namespace wits::test
