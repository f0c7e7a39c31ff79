// What each node does, worked out by hand.

#include "core/text.hpp"
#include "formats/xml/vocabulary.hpp"
#include "nav2/controls.hpp"
#include "wits/load.hpp"
#include "wits/runtime.hpp"
#include "xml/trees.hpp"

namespace wits::test {
namespace {

/// The ticks on one line, with the root's results as letters: `A:R R, A:S S`.
std::string in_brief(const Course& course) {
  std::string brief;
  for (const std::string& line : course.ticks) {
    const std::size_t arrow = line.find("-> ");
    brief += (brief.empty() ? "" : ", ") + line.substr(0, arrow);
    brief += line.ends_with("SKIPPED") ? '-' : line[arrow + 3];
  }
  return brief;
}

void expect_run(const std::string& nodes, const Leaves& leaves, const std::string& expected,
                const Entries& entries = {}) {
  const int ticks = 1 + static_cast<int>(std::count(expected.begin(), expected.end(), ','));
  for (const std::string& xml : {tree_file(nodes), round_trip(tree_file(nodes))}) {
    const Course course = course_of(xml, leaves, ticks);
    EXPECT_EQ(in_brief(course), expected) << xml;
    EXPECT_THAT(course.entries, testing::IsSupersetOf(entries)) << xml;
  }
}

TEST(XmlNodes, YieldAfterAChildThatFinishesAtOnce) {
  const Leaves leaves{{"A", "S"}, {"B", "RS"}, {"C", "FS"}};
  expect_run("<AsyncSequence><A/><B/><C/></AsyncSequence>", leaves,
             "A:S R, B:R R, B:S C:F F, A:S R");
  expect_run("<AsyncFallback><C/><A/></AsyncFallback>", leaves, "C:F R, A:S S, C:S S");
  expect_run("<SequenceWithMemory><A/><C/></SequenceWithMemory>", leaves,
             "A:S R, C:F F, C:S S, A:S R");
  expect_run("<Repeat num_cycles='2'><A/></Repeat>", leaves, "A:S R, A:S S");
  expect_run("<Repeat num_cycles='2'><B/></Repeat>", leaves, "B:R R, B:S B:R R, B:S S");
  expect_run("<Repeat num_cycles='0'><A/></Repeat>", leaves, "S");
  expect_run("<RetryUntilSuccessful num_attempts='3'><C/></RetryUntilSuccessful>", leaves,
             "C:F R, C:S S");
}

TEST(XmlNodes, Branch) {
  const Leaves leaves{{"A", "SF"}, {"B", "R"}, {"C", "RS"}};
  expect_run("<IfThenElse><A/><C/></IfThenElse>", leaves, "A:S C:R R, C:S S, A:F F");
  expect_run("<WhileDoElse><A/><B/><C/></WhileDoElse>", leaves, "A:S B:R R, A:F B:halt C:R R");
  expect_run("<TryCatch><A/><A/><C/></TryCatch>", leaves, "A:S A:F C:R R, C:S F");
  expect_run("<WhileDoElse><A/><TryCatch catch_on_halt='true'><B/><C/></TryCatch></WhileDoElse>",
             leaves, "A:S B:R R, A:F B:halt C:R C:halt F");
  expect_run("<ParallelAll max_failures='1'><Inverter><A/></Inverter><C/></ParallelAll>", leaves,
             "A:S C:R R, C:S F");
  expect_run(
      "<Switch2 variable='{n}' case_1='x' case_2='2.0'><A/><B/><C _post='n := 2'/></Switch2>",
      leaves, "C:R R, C:S S, B:R R");
}

TEST(XmlNodes, Decorate) {
  const Leaves leaves{{"A", "SSF"}, {"B", "RF"}};
  expect_run("<KeepRunningUntilFailure><A/></KeepRunningUntilFailure>", leaves,
             "A:S R, A:S R, A:F F");
  expect_run("<RunOnce><B/></RunOnce>", leaves, "B:R R, B:F F, -");
  expect_run("<RunOnce then_skip='false'><B/></RunOnce>", leaves, "B:R R, B:F F, F");
  expect_run("<Precondition if='false' else='RUNNING'><A/></Precondition>", leaves, "R, R");
  expect_run("<LoopInt queue='4;5' value='{i}'><A/></LoopInt>", leaves, "A:S R, A:S R, S",
             {{"i", 5.0}});
  expect_run(
      "<Sequence><SetBlackboard output_key='q' value='x;y'/><LoopString queue='{q}' value='{w}' "
      "if_empty='FAILURE'><SetBlackboard output_key='q' value='z'/></LoopString></Sequence>",
      leaves, "R, R, F", {{"w", "y"}});
}

TEST(XmlNodes, UseTheSimulatedClock) {
  const Leaves leaves{{"A", "S"}, {"B", "R"}};
  expect_run("<Sleep msec='50'/>", leaves, "R, R, R, S");
  expect_run("<Sleep msec='0'/>", leaves, "S");
  expect_run("<Delay delay_msec='30'><A/></Delay>", leaves, "R, R, A:S S, R");
  expect_run("<Timeout msec='30'><B/></Timeout>", leaves, "B:R R, B:R R, B:halt F");
  expect_run("<Timeout msec='0'><B/></Timeout>", leaves, "B:R R, B:R R, B:R R");
  expect_run(
      "<Sequence><SetBlackboard output_key='t' value='30'/><Sleep msec='{t}'/>"
      "<Timeout msec='{t}'><B/></Timeout></Sequence>",
      leaves, "R, R, B:R R, B:R R, B:halt F");
}

TEST(XmlNodes, WatchAndRemoveEntries) {
  const Leaves leaves{{"A", "S"}};
  const std::string once = "<Sequence><RunOnce><Script code='k := 1'/></RunOnce>";
  expect_run(once + "<WasEntryUpdated entry='k'/></Sequence>", leaves, "S, F");
  expect_run(once + "<SkipUnlessUpdated entry='{k}'><A/></SkipUnlessUpdated></Sequence>", leaves,
             "A:S S, -");
  expect_run(once + "<WaitValueUpdate entry='k'><A/></WaitValueUpdate></Sequence>", leaves,
             "A:S S, R");
  expect_run(
      once + "<SetBlackboard output_key='c' value='{k}'/><UnsetBlackboard key='k'/></Sequence>",
      leaves, "S, F", {{"c", 1.0}});
}

TEST(XmlNodes, AreFreeOfTheThreeDefects) {
  const Leaves leaves{{"A", "SFS"}, {"B", "R"}};
  expect_run(
      "<Sequence><RunOnce><Script code='go := 1'/></RunOnce><ReactiveSequence><A/>"
      "<Precondition if='go'><B _onHalted='go := 0'/></Precondition></ReactiveSequence></Sequence>",
      leaves, "A:S B:R R, A:F B:halt F, A:S F");
  expect_run(
      "<Sequence><Script code='h := 0'/><Inverter _onHalted='h += 1'><A _skipIf='true'/></Inverter>"
      "</Sequence>",
      leaves, "S", {{"h", 0.0}});
  expect_run(
      "<Sequence><Script code='n := 0'/><WhileDoElse><A _failureIf='n == 1' _post='n += 1'/><B/>"
      "</WhileDoElse></Sequence>",
      leaves, "A:S B:R R, B:halt F");
}

TEST(XmlNodes, AreAllInTheManual) {
  const std::string page = *read_file("docs/behaviortree-cpp.md");
  for (const xml::BuiltIn& node : xml::built_ins()) {
    EXPECT_THAT(page, testing::HasSubstr(join("`", node.id, "`")));
  }
  const std::string example =
      *read_file("examples/nav2/main.cpp") + *read_file("examples/nav2/controls.cpp");
  for (std::size_t at = 0; (at = page.find("```cpp\n", at)) != std::string::npos;) {
    at += 7;
    EXPECT_THAT(example, testing::HasSubstr(page.substr(at, page.find("```", at) - at)));
  }
}

/// Ten ticks make a second.
std::string run_with_nav2(const std::string& nodes, const Leaves& scripts, int ticks) {
  Leaves leaves = scripts;
  std::string log;
  Actions actions;
  nav2::add_controls(actions);
  for (auto& [id, results] : leaves) add_scripted_leaf(actions, id, results, log);
  const auto tree = load_brain("a.xml", actions, reader_of({{"a.xml", tree_file(nodes)}}));
  if (!tree) return to_string(tree.diagnostics());
  Runtime runtime;
  const Agent agent = runtime.spawn(*tree);
  for (int tick = 0; tick < ticks; ++tick) {
    runtime.step(0.1);
    log +=
        join("RSF-"[static_cast<int>(runtime.status(agent).value())], tick + 1 < ticks ? ", " : "");
  }
  return log;
}

TEST(Nav2Controls, DoAsTheirManualSays) {
  EXPECT_EQ(run_with_nav2("<RecoveryNode><A/><B/></RecoveryNode>", {{"A", "F"}, {"B", "RSF"}}, 3),
            "A:F B:R R, B:S A:F F, A:F B:F F");
  EXPECT_EQ(run_with_nav2("<PipelineSequence><A/><B/></PipelineSequence>",
                          {{"A", "RSRR"}, {"B", "RRS"}}, 4),
            "A:R R, A:S B:R R, A:R B:R R, A:R B:S A:halt S");
  EXPECT_EQ(run_with_nav2("<RoundRobin><A/><B/></RoundRobin>", {{"A", "S"}, {"B", "RS"}}, 5),
            "A:S S, B:R R, B:S S, F, A:S S");
  EXPECT_EQ(run_with_nav2("<RoundRobin wrap_around='true'><A/><B/></RoundRobin>",
                          {{"A", "SF"}, {"B", "F"}}, 2),
            "A:S S, B:F A:F F");
  EXPECT_EQ(run_with_nav2("<RateController hz='4'><A/></RateController>", {{"A", "S"}}, 4),
            "A:S S, R, R, A:S S");
}

TEST(XmlNodes, AFaultInAPortFailsTheNode) {
  for (const char* node : {R"(<Parallel success_count="{n}"><AlwaysSuccess/></Parallel>)",
                           R"(<RunOnce then_skip="{n}"><AlwaysSuccess/></RunOnce>)"}) {
    Runtime runtime;
    const Agent agent =
        runtime.spawn(*load_brain("a.xml", {}, reader_of({{"a.xml", tree_file(node)}})));
    runtime.step(0.1);
    runtime.step(0.1);
    EXPECT_EQ(runtime.status(agent), Status::failure) << node;
    EXPECT_FALSE(runtime.faults().ok());
  }
}

}  // namespace
}  // namespace wits::test
