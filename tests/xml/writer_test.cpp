#include "xml/trees.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;

Result<std::string> as_xml(const std::string& yaml) {
  return converted({{"a.yaml", "wits: 1\n" + yaml}}, "a.yaml", true);
}

TEST(XmlWriter, WritesAYamlBrainThatRunsTheSame) {
  const std::string yaml = R"(
blackboard: {energy: 3, tired: false, motto: "a < b & c"}
actions:
  go: {to: vec3, speed: 1.5, gait: symbol}
  nap:
behaviors:
  main:
    priority:
      - {if: energy < 1, use: rest, with: {gain: 2}}
      - [{go: {to: [1, 0, 2], gait: trot}}, {set: energy -= 1}, {wait_until: "!tired"}]
  rest:
    parameters: {gain: 1, extra: 1}
    do: [{timeout: 40ms, do: nap}, {wait: 0.02}, {set: energy += gain + extra}]
)";
  const Result<std::string> xml = as_xml(yaml);
  ASSERT_TRUE(xml) << to_string(xml.diagnostics());
  EXPECT_THAT(*xml, HasSubstr(R"(<go to="1;0;2" gait="trot" />)"));
  EXPECT_THAT(*xml, HasSubstr(R"(<input_port name="speed" type="float" default="1.5" />)"));
  const Leaves leaves{{"go", "RS"}, {"nap", "RRRRS"}};
  const Course course = course_of(*xml, leaves, 30);
  EXPECT_EQ(course, course_of({{"a.yaml", "wits: 1" + yaml}}, "a.yaml", leaves, 30));
  EXPECT_THAT(course.ticks, testing::Contains(HasSubstr("nap:halt")));
}

TEST(XmlWriter, ModelsNodesFromTheirUse) {
  const std::string xml = round_trip(tree_file(
      R"(<Pipe><Gate open="{a b}"><Action ID="Say it" name="&quot;&lt;" text="1.0"/></Gate><A/></Pipe>)"));
  EXPECT_THAT(xml, HasSubstr(R"(<Control ID="Pipe")"));
  EXPECT_THAT(xml, HasSubstr(R"(<Decorator ID="Gate")"));
  EXPECT_THAT(xml, HasSubstr(R"(<Gate open="{a b}">)"));
  EXPECT_THAT(xml, HasSubstr(R"(<Action ID="Say it" name="&quot;&lt;" text="1.0" />)"));
}

TEST(XmlWriter, NamesWhatHasNoEquivalent) {
  const std::pair<const char*, const char*> brains[] = {
      {"behaviors: {main: {random: [succeed]}}", "a.yaml:2:20: 'random' has no equivalent"},
      {"behaviors: {main: {states: {a: {update: fail}}}}", "'states' has no equivalent"},
      {"behaviors: {main: {check: time > 3}}", "'time' has no equivalent"},
      {"behaviors: {main: {wait: 1 + 2}}", "the argument '1 + 2' has no equivalent"},
      {"behaviors: {main: {action: Sleep}}", "'Sleep' is a built-in node"},
      {"behaviors: {main: {action: a, with: {name: 1}}}", "cannot be called 'name'"},
      {"blackboard: {z: \"007\"}\nbehaviors: {main: succeed}", "would become the number 7"},
      {R"(blackboard: {z: ""})", "the first value of 'z' has no equivalent"},
      {R"(behaviors: {main: {action: a, with: {s: "'='"}}})", "has no equivalent"},
      {"loop: false\nbehaviors: {main: fail}", "'loop: false' has no equivalent"},
      {"tags: [deer]", "the tag 'deer' has no equivalent"},
      {"blackboard: {_n: 0}\nbehaviors: {main: p, p: {set: _n += 1}}", "not share the key '_n'"},
      {"blackboard: {n: 0}\nbehaviors: {main: {p: 1}, p: {parameters: [n], do: q}, q: {set: n = "
       "2}}",
       "not share the key 'n'"},
      {"blackboard: {m: symbol}\nbehaviors: {main: {set: m = calm}}", "'calm' would be an entry"},
      {"blackboard: {t: '007'}\nbehaviors: {main: fail}", "would become the number 7"},
      {"behaviors: {main: {wait: 0.0165}}", "the duration '0.0165' has no equivalent"},
      {"global: {day: 1}", "the shared key 'global.day' has no equivalent"},
      {"senses: {sight: {vision: {of: wolf}}}", "vision 'sight' has no equivalent"},
  };
  for (const auto& [yaml, message] : brains) {
    const Result<std::string> xml = as_xml(yaml);
    EXPECT_FALSE(xml) << yaml;
    EXPECT_THAT(to_string(xml.diagnostics()), HasSubstr(message));
  }
}

TEST(XmlWriter, KeepsAPortCalledDo) {
  EXPECT_THAT(round_trip(tree_file(R"(<D do="5" if="3"><A/></D>)")),
              HasSubstr(R"(<D do="5" if="3">)"));
}

TEST(XmlWriter, NeverPassesOnCharactersThatXmlForbids) {
  for (const std::string bad : {"&#1;", "&#xD800;", "&#xFFFF;"}) {
    const auto yaml = converted({{"a.xml", tree_file("<A s='" + bad + "'/>")}}, "a.xml", false);
    EXPECT_THAT(to_string(yaml.diagnostics()), HasSubstr("XML does not allow")) << bad;
  }
  const std::string windows =
      "<?xml version='1.0' encoding='windows-1252'?>\n" + tree_file("<A s='\x80'/>");
  EXPECT_THAT(to_string(converted({{"a.xml", windows}}, "a.xml", false).diagnostics()),
              HasSubstr("not in Latin-1; save the file as UTF-8"));
}

}  // namespace
}  // namespace wits::test
