#include "beliefs/believer.hpp"
#include "formats/brain/writer.hpp"

namespace wits::test {
namespace {

using LoadingBeliefs = BeliefTest;

TEST_F(LoadingBeliefs, PointsIntoARequestAndIntoTurtle) {
  const std::string problems = refusal(R"(
    ask: |
      ASK {
        ?a nope:b ?c }
)",
                                       "  knows: |\n    :a :b :c .\n    :a :b nope:c .\n");
  EXPECT_THAT(problems, HasSubstr("t.yaml:7:12: "));
  EXPECT_THAT(problems, HasSubstr("t.yaml:13:11: "));
}

TEST_F(LoadingBeliefs, NamesEachMistake) {
  const std::vector<std::array<const char*, 3>> cases{
      {"{ask: 'SELECT * {}'}", "", "this is a SELECT, where an ASK is needed"},
      {"{ask: 'ASK {}', form: 1}", "", "did you mean 'from'?"},
      {"{ask: 'ASK { ?target ?p ?o }', taget: 1}", "", "did you mean 'target'?"},
      {"{ask: 'ASK { ?a ?p ?o }', a: [1, 2]}", "", "one value, not a collection"},
      {"{ask: 'ASK { ?a ?p ?o }', a: random()}", "", "cannot write or draw"},
      {"{ask: 'ASK {}', from: twon}", "  stores: [town]", "did you mean 'town'?"},
      {"{await: 'ASK { SERVICE <http://a.test/> {} }'}", "", "SERVICE and LOAD cannot stand"},
      {"{query: 'SELECT ?cost {}', into: cots}", "blackboard: {cots: 0}", "did you mean 'cost'?"},
      {"{instruct: 'SELECT * {}'}", "", "this motion has no type"},
      {"{tell: 'CONSTRUCT {} {}'}", "", "needs the argument 'to'"},
      {"{call: a, method: post}", "", "is no method"},
      {"ask", "", "needs the argument 'request'"},
      {"succeed", "  project: {'w:x': 1}", "is no predicate"},
      {"succeed", "  stores: [agent]", "another store 'agent'"},
      {"succeed", "  derive: {s: 'ASK {}'}\nblackboard: {s: string}", "needs a key of type bool"},
      {"succeed", "  knwos: ''", "did you mean 'knows'?"}};
  for (const auto& [root, more, expected] : cases)
    EXPECT_THAT(refusal(root, more), HasSubstr(expected));
}

TEST_F(LoadingBeliefs, ReadsTurtleFilesBesideTheBrain) {
  std::map<std::string, std::string> files{
      {"a/b.yaml", "wits: 1\nbeliefs: {files: k.ttl}\n"},
      {"a/k.ttl", "\xEF\xBB\xBF<urn:t:a> rdfs:label \"caf\xC3\xA9\" .\r\n"}};
  const ReadFile read = [&files](const std::string& path) {
    return Result<std::string>(files[path]);
  };
  EXPECT_TRUE(
      holds(runtime.spawn(built(load_brain("a/b.yaml", {}, read))), "?a rdfs:label 'caf\xC3\xA9'"));
  files["a/k.ttl"] += "  nope:a <b> <c> .";
  EXPECT_THAT(to_string(load_brain("a/b.yaml", {}, read).diagnostics()),
              HasSubstr("a/k.ttl:2:3: "));
}

TEST_F(LoadingBeliefs, ABrainsOwnNamesComeFirst) {
  EXPECT_TRUE(
      runtime.alive(spawn("actions: [ask]\nbehaviors: {main: [tell, ask], tell: {say: 1}}")));
  EXPECT_EQ(step(), "1");
  EXPECT_EQ(orders(), "+ask");
}

TEST_F(LoadingBeliefs, WritesWhatItReads) {
  const auto written = [](const std::string& path, const ReadFile& read) {
    BrainBuilder described;
    EXPECT_EQ(to_string(read_brain(path, described, read)), "");
    EXPECT_EQ(to_string(described.build().diagnostics()), "");
    const Result<std::string> text = formats::write_yaml_brain(described);
    return text ? *text : to_string(text.diagnostics());
  };
  const auto from_text = [](const std::string& text) {
    return [text](const std::string&) { return Result<std::string>(text); };
  };
  const std::string own =
      "wits: 1\n" + brain_text("{instruct: 'SELECT ?n {}', motion: A, n: 1}", R"(
  knows: ":a :b :c ."
  stores: {town: {shared: true, knows: ":d :e :f ."}}
  over: [town, scene]
  project: {":n": n}
  derive: {n: {request: "SELECT ?n { ?s ?p ?n }", from: town}}
  appear: {n: n}
blackboard: {n: 0}
motions: {A: {properties: {n: int}, wait: n}})");
  const std::string first = written("t.yaml", from_text(own));
  for (const char* part :
       {":d :e :f", "town, scene", "project", "derive", "appear", "properties"}) {
    EXPECT_THAT(first, HasSubstr(part));
  }
  EXPECT_EQ(written("t.yaml", from_text(first)), first);
  const std::string worker =
      written(WITS_SOURCE_DIR "/examples/workshop/worker.brain.yaml", read_file);
  EXPECT_EQ(written("worker.yaml", from_text(worker)), worker);
}

TEST_F(LoadingBeliefs, AVariableThatNothingBindsDrawsAWarning) {
  const auto warnings = [this](const std::string& leaf) {
    return to_string(try_load(brain_text(leaf)).diagnostics());
  };
  EXPECT_THAT(warnings("{ask: 'ASK { FILTER (?self && ?limit && ?limt) }', limit: 3}"),
              HasSubstr("t.yaml:4:49: warning: '?limt' never gets a value; did you mean 'limit'?"));
  EXPECT_EQ(
      warnings(
          "{instruct: 'SELECT ?self ?n {}', motion: Walk, n: 1, validate: 'ASK { FILTER (?ID) }'}"),
      "");
}

TEST_F(LoadingBeliefs, TheHostsMistakesChangeNothing) {
  const Agent agent = believer("succeed", "  knows: ':a :n 1 .'");
  const beliefs::Store store(runtime, agent);
  const std::uint64_t before = runtime.state_hash();
  EXPECT_THAT(to_string(store.add({":a :n 2 .\n:a :n"})), HasSubstr("the graph:2:"));
  EXPECT_THAT(to_string(store.update("INSERT DATA { :a :n 2 } ; nonsense")),
              HasSubstr("the update:1:"));
  EXPECT_FALSE(store.update("INSERT DATA { :a :n 2 } ; LOAD <http://a.test/>").ok());
  EXPECT_EQ(runtime.state_hash(), before);
  EXPECT_THAT(*store.query("SELECT ?n { :a :n ?n }"), HasSubstr("\"bindings\""));
  EXPECT_THAT(*store.text(), HasSubstr("<urn:t:a> <urn:t:n> \"1\""));
  EXPECT_FALSE(beliefs::Store(runtime, spawn("name: plain")).text());
  runtime.despawn(agent);
  EXPECT_FALSE(store.text());
}

}  // namespace
}  // namespace wits::test
