#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "support/folder.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;

constexpr const char* brain_to_convert = R"(wits: 1
blackboard: {n: 0}
actions: [eat]
behaviors:
  main:
    priority:
      - {if: n < 3 && n > 1, name: '</b>"\N &amp; ]]> é', use: meal}
      - states: {a: {update: eat, transitions: [{to: success, on: done}]}}
  meal: [eat, {wait: 2s}]
)";

TEST(Convert, WritesYamlThatConvertsToItself) {
  const Folder folder;
  ASSERT_EQ(
      run_wits({"convert", folder.write("a.yaml", brain_to_convert), folder.path("b.YAML")}).exit,
      0);
  ASSERT_EQ(run_wits({"convert", folder.path("b.YAML"), folder.path("c.yaml")}).exit, 0);
  EXPECT_THAT(folder.read("b.YAML"), HasSubstr("if: n < 3 && n > 1"));
  EXPECT_EQ(folder.read("c.yaml"), folder.read("b.YAML"));
}

TEST(Convert, DrawsABrainWhoseNamesStayText) {
  const Folder folder;
  const Outcome outcome =
      run_wits({"convert", folder.write("a.yaml", brain_to_convert), folder.path("a; b.svg")});
  ASSERT_EQ(outcome.exit, 0) << outcome.err;
  const std::string svg = folder.read("a; b.svg");
  EXPECT_THAT(svg, HasSubstr("&lt;/b&gt;&quot;\\N &amp;amp; ]]&gt; é"));
  for (const char* text : {"if n &lt; 3 &amp;&amp; n &gt; 1", "main (root)", ">on done<", ">2s<"}) {
    EXPECT_THAT(svg, HasSubstr(text));
  }
}

TEST(Convert, SaysSoWhenGraphvizIsMissing) {
  const Folder folder;
  const std::string brain = folder.write("a.yaml", brain_to_convert);
  const char* const search_path = std::getenv("PATH");
  const std::string saved = search_path != nullptr ? search_path : "";
  setenv("PATH", folder.path().c_str(), 1);
  const Outcome svg = run_wits({"convert", brain, folder.path("a.svg")});
  const Outcome dot = run_wits({"convert", brain, folder.path("a.dot")});
  setenv("PATH", saved.c_str(), 1);
  EXPECT_EQ(svg.exit, 2);
  EXPECT_THAT(svg.err, HasSubstr("install Graphviz"));
  EXPECT_EQ(dot.exit, 0);
  EXPECT_THAT(folder.read("a.dot"), HasSubstr("digraph"));
}

TEST(Convert, KeepsActionsThatOnlyTheHostKnows) {
  const Folder folder;
  const std::string brain =
      folder.write("a.yaml", "wits: 1\nbehaviors: {main: {shoot: {at: foe}}}");
  const Outcome outcome = run_wits({"convert", brain, folder.path("b.yaml")});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.err, HasSubstr("warning: 'shoot' is taken for an action"));
  EXPECT_THAT(folder.read("b.yaml"), HasSubstr("{action: shoot, with: {at: foe}}"));
}

TEST(Convert, RefusesBadInputAndWritesNothing) {
  const Folder folder;
  const std::string good = folder.write("a.yaml", brain_to_convert);
  EXPECT_EQ(run_wits({"convert", folder.write("bad.yaml", "wits: [1"), folder.path("b.dot")}).exit,
            2);
  EXPECT_FALSE(std::filesystem::exists(folder.path("b.dot")));
  EXPECT_THAT(run_wits({"convert", good, folder.path("b.png")}).err, HasSubstr(".svg"));
  EXPECT_EQ(run_wits({"convert", good, good}).exit, 2);
  EXPECT_EQ(folder.read("a.yaml"), brain_to_convert);
}

}  // namespace
}  // namespace wits::test
