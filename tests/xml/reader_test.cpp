#include "formats/xml/reader.hpp"

#include "core/text.hpp"
#include "wits/load.hpp"
#include "wits/runtime.hpp"
#include "xml/trees.hpp"

namespace wits::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string load_problems(const Files& files) {
  Actions actions;
  actions.add("Go", [](double) {}).parameters({"speed"});
  return to_string(load_brain("a.xml", actions, reader_of(files)).diagnostics());
}

/// `nodes` begin on line 2.
std::string problems_of(const std::string& nodes) {
  return load_problems({{"a.xml", tree_file("\n" + nodes)}});
}

TEST(XmlReader, GivesPortsTheirTypesAndDefaults) {
  std::vector<std::string> calls;
  Actions actions;
  actions.constant("RED", 2);
  const auto record = [&calls](Context& agent, int color, const std::string& text, Vec3 at,
                               std::span<const int> list, std::optional<double> maybe,
                               Key<std::string> out) {
    calls.push_back(join(color, " ", text, " ", at.z, " ", list.size(), " ", maybe.value_or(-1)));
    agent.set(out, text);
  };
  actions.add("Do", record).parameters({{"color", "7"}, "text", "at", "list", "maybe", "out"});
  const std::string xml = tree_file(R"(<Sequence>
    <Do color="RED" text="it's 1.0" at="1;2;3" list="4;5" out="{=}"/>
    <Script code="c := RED + 1; maybe := '0.5'"/>
    <Action ID="Do" color="{c}" text=" {out} " list="4" maybe="{=}" at=""/>
    <Switch2 variable="{c}" case_1="RED" case_2="3"><Do/><Do text="007" maybe="{no}"/><Do/></Switch2>
    </Sequence>)");
  const Result<Brain> brain = load_brain("a.xml", actions, reader_of({{"a.xml", xml}}));
  ASSERT_TRUE(brain) << to_string(brain.diagnostics());
  Runtime runtime;
  runtime.spawn(*brain);
  runtime.step(1);
  EXPECT_EQ(to_string(runtime.faults()), "");
  EXPECT_THAT(calls, ElementsAre("2 it's 1.0 3 2 -1", "3 it's 1.0 0 1 0.5", "7 007 0 0 -1"));
}

TEST(XmlReader, RemapsSubtrees) {
  const std::string xml = tree_file(R"(<Sequence><Script code="a := 1; p := 10; _h := 0"/>
      <SubTree ID="Sub" p="{a}" q="2.5"/><SubTree ID="Sub" p="{=}"/>
      <Script code="q := 100"/><SubTree ID="Sub" _autoremap="true"/></Sequence>)",
                                    R"(<BehaviorTree ID="Sub"><Sequence>
      <Script code="p += q; _h := 5; @last := q"/><UnsetBlackboard key="p"/></Sequence></BehaviorTree>
      <TreeNodesModel><SubTree ID="Sub"><input_port name="q" default="4"/></SubTree></TreeNodesModel>)");
  const Entries expected{{"a", 3.5}, {"p", 114.0}, {"q", 100.0}, {"_h", 0.0}, {"last", 100.0}};
  EXPECT_EQ(course_of(xml, {}, 1).entries, expected);
  EXPECT_EQ(course_of(round_trip(xml), {}, 1).entries, expected);
}

TEST(XmlReader, ReadsFormat3) {
  const std::string xml = R"(<root main_tree_to_execute="Main"><BehaviorTree ID="Main">
    <Parallel success_threshold="-1"><SetBlackboard output_key="in" value="3"/>
      <SubTree ID="Copy" from="in" to="linked"/><SubTreePlus ID="Copy" from="in" to="{literal}"/>
      <SubTree ID="Copy" __shared_blackboard="true" from="in"/>
      <Copy from="in" to="by_tag"/>
      <BlackboardCheckInt value_A="{in}" value_B="3"><Action ID="A"/></BlackboardCheckInt>
      <BlackboardCheckString value_A="{in}" value_B="x" return_on_mismatch="SUCCESS"><A/>
      </BlackboardCheckString>
      <SequenceStar><RetryUntilSuccesful num_attempts="1"><A/></RetryUntilSuccesful></SequenceStar>
    </Parallel></BehaviorTree>
    <BehaviorTree ID="Copy"><SetBlackboard output_key="to" value="{from}"/></BehaviorTree></root>)";
  const Course expected{
      {"A:S A:S -> SUCCESS"},
      {{"in", "3"}, {"linked", "3"}, {"literal", "in"}, {"to", "3"}, {"by_tag", "3"}}};
  EXPECT_EQ(course_of(xml, {{"A", "S"}}, 1), expected);
  EXPECT_EQ(course_of(round_trip(xml), {{"A", "S"}}, 1), expected);
}

TEST(XmlReader, FollowsIncludesFromEachFilesFolder) {
  const Files files{
      {"p/all.btproj", R"(<root BTCPP_format="4" main_tree_to_execute="Main">
         <include path="trees\main.xml"/><include path="leaf.xml"/></root>)"},
      {"p/trees/main.xml", tree_file("<SubTree ID='Leaf'/>", "<include path='../leaf.xml'/>")},
      {"p/leaf.xml", "<root><BehaviorTree ID='Leaf'><A/></BehaviorTree></root>"}};
  EXPECT_THAT(course_of(files, "p/all.btproj", {{"A", "F"}}, 1).ticks,
              ElementsAre("A:F -> FAILURE"));
}

TEST(XmlReader, ReadsFilesHoweverTheyWereSaved) {
  const auto saying = [](const std::string& word) {
    return tree_file("\r\n<Script code=\"w :=\r\n'" + word + "'\"/>\r\n");
  };
  const std::string latin = saying("caf\xE9");
  std::string wide = "\xFF\xFE";
  for (const char letter : latin) wide += {letter, '\0'};
  for (const std::string& xml : {"\xEF\xBB\xBF" + saying("café"), saying("caf&#233;"), wide,
                                 "<?xml version='1.0' encoding='ISO-8859-1'?>" + latin}) {
    EXPECT_EQ(course_of(xml, {}, 1).entries, (Entries{{"w", "café"}}));
  }
}

TEST(XmlReader, SaysWhereAndWhatIsWrong) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"<Sequence><Go/></Sequense>", "a.xml:2:18: the tags do not pair up"},
      {"<Go speed=3/>", "a.xml:2:11: this attribute is malformed"},
      {"<Go sped='3'/>", "a.xml:2:5: 'Go' has no parameter 'sped'; did you mean 'speed'?"},
      {"<Go speed='fast'/>", "a.xml:2:12: expected double, but found the string 'fast'"},
      {"<Go speed='1' speed='2'/>", "a.xml:2:15: the attribute 'speed' is given twice"},
      {"<Repeat cycles='1'><Go/></Repeat>", "a.xml:2:9: 'Repeat' has no port 'cycles'"},
      {"<Repeat><Go/></Repeat>", "a.xml:2:1: 'Repeat' needs the port 'num_cycles'"},
      {"<Inverter><Go/><Go/></Inverter>", "a.xml:2:1: 'Inverter' takes 1 child, but has 2"},
      {"<Switch2 variable='{a}'><Go/></Switch2>", "a.xml:2:1: 'Switch2' takes 3 children"},
      {"<Go><Go/></Go>", "a.xml:2:1: 'Go' takes 0 children"},
      {"<Go/><Go/>", "'BehaviorTree' takes 1 child"},
      {"<Sequense><Go/></Sequense>", "a.xml:2:1: there is no node 'Sequense'; did you mean"},
      {"<Action/>", "a.xml:2:1: <Action> needs the attribute ID"},
      {"<SubTree ID='Gone'/>", "a.xml:2:14: there is no behaviour 'Gone'"},
      {"<SubTree ID='Main'/>", "a.xml:2:1: behaviours use each other in a cycle"},
      {"<Script code='a := 1;\n b := +'/>", "a.xml:3:"},
      {"<Go _skipif='1'/>", "a.xml:2:5: warning: '_skipif' is ignored; did you mean '_skipIf'?"},
      {"<Precondition if='1' else='NO'><Go/></Precondition>", "a.xml:2:28: 'no' is no status"},
      {"<Sleep msec='-5'/>", "a.xml:2:14: a duration cannot be negative"},
  };
  for (const auto& [nodes, message] : mistakes) EXPECT_THAT(problems_of(nodes), HasSubstr(message));
}

TEST(XmlReader, RefusesBadFilesAndIncludes) {
  const auto including = [](const char* path) {
    return join("<root>\n<include path='", path, "'/></root>");
  };
  EXPECT_THAT(load_problems({{"a.xml", including("b.xml")}}),
              HasSubstr("a.xml:2:16: b.xml: cannot"));
  EXPECT_THAT(load_problems({{"a.xml", including("b.xml")}, {"b.xml", including("./a.xml")}}),
              HasSubstr("b.xml:2:16: files include each other: a.xml -> b.xml -> a.xml"));
  EXPECT_THAT(
      load_problems({{"a.xml", "<!DOCTYPE root [\n<!ENTITY a '&b;&b;'>]><root>&a;</root>"}}),
      HasSubstr("a.xml:2:1: XML entities are not expanded"));
  EXPECT_THAT(load_problems({{"a.xml", ""}}), HasSubstr("a.xml:1:1: the file holds no XML"));
  EXPECT_THAT(load_problems({{"a.xml", "<html/>"}}), HasSubstr("a.xml:1:1: everything must"));
  EXPECT_THAT(load_problems({{"a.xml", "<root BTCPP_format='5'/>"}}), HasSubstr("formats 3 and 4"));
}

TEST(XmlReader, RefusesDeepNestingOnce) {
  std::string nested;
  for (int level = 0; level < 100'000; ++level) nested += "<Inverter>\n";
  nested += "<Go/>";
  for (int level = 0; level < 100'000; ++level) nested += "</Inverter>";
  EXPECT_EQ(problems_of(nested),
            "a.xml:257:1: nodes are nested deeper than the limit of 256; make the tree flatter\n");
}

TEST(XmlCheck, WarnsOfWhatIsElsewhereUnlessACompanionHasIt) {
  const Files files{
      {"a.xml", tree_file("<Loop hz='2'><SubTree ID='Dock'/></Loop>")},
      {"typo.xml", tree_file("<Loop hx='2'><Go/><Go/></Loop>")},
      {"dock.xml", "<root><BehaviorTree ID='Dock'><AlwaysSuccess/></BehaviorTree></root>"},
      {"model.xml",
       "<root><TreeNodesModel><Decorator ID='Loop'><input_port name='hz' "
       "type='double'/></Decorator></TreeNodesModel></root>"}};
  const Diagnostics alone = xml::check_xml_brain("a.xml", {}, reader_of(files));
  EXPECT_TRUE(alone.ok());
  EXPECT_THAT(to_string(alone), HasSubstr("warning: the node 'Loop' is defined elsewhere"));
  EXPECT_THAT(to_string(alone), HasSubstr("warning: the tree 'Dock' is defined elsewhere"));
  const std::vector<std::string> together{"a.xml", "dock.xml", "model.xml"};
  EXPECT_EQ(to_string(xml::check_xml_brain("a.xml", together, reader_of(files))), "");
  const std::string typos = to_string(xml::check_xml_brain("typo.xml", together, reader_of(files)));
  EXPECT_THAT(typos, HasSubstr("'Loop' has no parameter 'hx'"));
  EXPECT_THAT(typos, HasSubstr("'Loop' takes 1 child, but has 2"));
}

}  // namespace
}  // namespace wits::test
