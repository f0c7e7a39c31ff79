#include "formats/brain/writer.hpp"
#include "formats/draw/drawing.hpp"
#include "utility/playground.hpp"
#include "wits/utility.hpp"

namespace wits::test {
namespace {

using testing::HasSubstr;

/// The node begins on line 5.
std::string problems_in(const std::string& node) {
  return problems_of(
      "blackboard: {x: 0.0, word: symbol}\nmotives: {energy: }\nbehaviors:\n"
      "  main: " +
      node);
}

TEST(Loading, ReportsMistakesWithTheirPlace) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{utility: [{do: a, considerations: {input: x, curve: {points: [[0.5, 0], [0.2, "
       "1]]}}}]}",
       ":5:82: this point lies to the left"},
      {"{utility: [{do: a, considerations: {input: x, curve: {points: [[0, 0], [2, 1]]}}}]}",
       "two constants from 0 to 1"},
      {"{utility: [{do: a, serves: enrgy}]}",
       ":5:36: there is no motive 'enrgy'; did you mean 'energy'?"},
      {"{utility: [{do: a, bucket: fun}]}", ":5:36: there is no motive 'fun'"},
      {"{utility: [{do: a, considerations: {input: x, curve: logistc}}]}",
       "did you mean 'logistic'?"},
      {"{utility: [{do: a, considerations: {input: x, curve: {power: 0}}}]}", "must be above 0"},
      {"{utility: [{do: a, considerations: {input: x, range: 5}}]}", "a list of two numbers"},
      {"{utility: [{do: a, considerations: {input: x, range: [1, 1]}}]}", "this range is empty"},
      {"{utility: [{do: a, considerations: {range: [0, 1]}}]}", "needs the argument 'input'"},
      {"{utility: [{do: a, considerations: word}]}", "expected a number"},
      {"{utility: [{do: a, within: 3}]}", "for an option with targets"},
      {"{utility: [{do: a, targets: t, weight: target.size}]}", "no published key 'size'"},
      {"{utility: [a], select: bets}", "did you mean 'best'?"},
      {"{utility: [a], top: 65}", "from 1 to 64"},
      {"{utility: [a], inertia: 0.5}", "cannot be below 1"},
      {"{utility: [a], choice: x}", "of type symbol or int"},
      {"{utility: [a, a], force: word}", "a name of its own"},
      {"{utility: []}", "a list of options"},
  };
  for (const auto& [node, message] : cases) EXPECT_THAT(problems_in(node), HasSubstr(message));
  EXPECT_THAT(problems_of("advertises: {capacity: -1}"), HasSubstr(":2:24: 'capacity' is from 0"));
  EXPECT_THAT(problems_of("motives: {fun: {decay: random()}}"), HasSubstr("cannot assign or draw"));
  EXPECT_THAT(problems_of("influence: {m: {of: t, radius: 0}}"), HasSubstr("'radius' is from"));
}

TEST(Loading, WarnsOfAnOptionThatCanNeverWin) {
  const std::string floored = "{do: a, considerations: {input: x, output: [0.5, 1]}}";
  EXPECT_THAT(problems_in("{utility: [" + floored + ", {do: b, weight: 0.4, considerations: x}]}"),
              HasSubstr("warning: 'b' can never win: it scores at most 0.4, and 'a' at least 0.5"));
  EXPECT_THAT(problems_in("{utility: [{do: a, rank: 1}, {do: b, weight: x}]}"),
              HasSubstr("'b' can never win: 'a' has a higher rank"));
  EXPECT_THAT(problems_in("{utility: [{do: a, weight: 0, considerations: x}, b]}"),
              HasSubstr("'a' can never win: its score is always 0"));
  for (const std::string& fine :
       Words{"[" + floored + ", {do: b, weight: 0.6}]",
             "[" + floored + ", {do: b, weight: 0.4}], top: 2",
             "[{do: a, rank: 1, cooldown: 1s}, b]", "[{do: a, rank: 1, if: x > 0}, b]",
             "[{do: a, rank: 1, targets: t}, b]", "[{do: a, bucket: energy}, b]",
             "[{do: a, weight: 0.9}, {do: b, considerations: {input: x, curve: bell}}]"}) {
    EXPECT_EQ(problems_in("{utility: " + fine + "}"), "") << fine;
  }
}

TEST(Loading, FindsAGainForAMotiveThatNoBrainHas) {
  const std::array brains{brain_of("advertises: {gains: {energy: 1, hungr: 2}}"),
                          brain_of("motives: [energy, hunger]")};
  EXPECT_EQ(to_string(utility::check_gains(brains)),
            "test.brain.yaml:2:33: no brain has the motive 'hungr'; did you mean 'hunger'?\n");
  EXPECT_TRUE(utility::check_gains(std::span(brains).first(1)).empty());
}

BrainBuilder builder_of(const std::string& text) {
  BrainBuilder builder;
  EXPECT_EQ(to_string(read_brain("b.yaml", builder, reader_of({{"b.yaml", text}}))), "");
  return builder;
}

TEST(Loading, TheManualsBrainsAreWrittenBackAsTheyWere) {
  int brains = 0;
  for (const Example& example : manual_examples()) {
    if (example.page != "utility.md" && example.page != "needs.md") continue;
    const BrainBuilder first = builder_of(example.text);
    const Result<std::string> written = formats::write_yaml_brain(first);
    ASSERT_TRUE(written) << to_string(written.diagnostics());
    const BrainBuilder second = builder_of(*written);
    EXPECT_EQ(*formats::write_yaml_brain(second), *written);
    ASSERT_TRUE(second.build()) << *written;
    EXPECT_EQ(second.build()->nodes().size(), first.build()->nodes().size());
    ++brains;
  }
  EXPECT_EQ(brains, 3);
}

TEST(Loading, ADrawingShowsEachCurve) {
  const auto drawing = [](const std::string& curve) {
    return formats::draw_brain(builder_of("wits: 1\nmotives: {fun: {curve: " + curve + "}}"));
  };
  const std::string rising = drawing("{power: zeal}");
  EXPECT_LT(rising.find(R"(width="2" height="1")"), rising.find(R"(width="2" height="48")"));
  const std::string falling = drawing("{points: [[0, 1], [1, 0]]}");
  EXPECT_LT(falling.find(R"(width="2" height="48")"), falling.find(R"(width="2" height="1")"));
}

}  // namespace
}  // namespace wits::test
