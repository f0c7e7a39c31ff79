// What a later release adds must not change a stored brain: see docs/compatibility.md.

#include "formats/brain/syntax.hpp"
#include "formats/brain/writer.hpp"
#include "formats/outline.hpp"
#include "wits/beliefs.hpp"
#include "wits/runtime.hpp"

namespace wits::test {
namespace {

std::string main_of(const std::string& sections) {
  const BrainBuilder builder = described("wits: 1\n" + sections);
  return outline(builder.behaviors.back().body, builder.actions);
}

TEST(OwnNames, TheReservedWordsOfFormat1StayAsTheyAre) {
  const formats::Syntax& syntax = formats::brain_syntax();
  const auto is_reserved = [](const auto* kind) { return formats::is_reserved(kind->name); };
  EXPECT_EQ(std::ranges::count_if(syntax.kinds, is_reserved), 52);
  std::set<std::string_view> fields;
  for (const formats::Modifier& modifier : syntax.modifiers) fields.insert(modifier.key);
  EXPECT_THAT(fields, testing::ElementsAre("if", "rank", "weight"));
}

TEST(OwnNames, EveryOtherKindYields) {
  int yielding = 0;
  for (const detail::NodeKind* kind : formats::brain_syntax().kinds) {
    if (formats::is_reserved(kind->name)) continue;
    ++yielding;
    const std::string name(kind->name);
    EXPECT_EQ(main_of(join("actions: [", name, "]\nbehaviors: {main: ", name, "}")),
              "action " + name);
    EXPECT_EQ(main_of(join("behaviors: {", name, ": succeed, main: ", name, "}")), "use " + name);
    EXPECT_EQ(main_of(join("actions: {guide: {children: 1, parameters: {", name, ": 1}}}\n",
                           "behaviors: {main: {guide: {", name, ": 2, do: succeed}}}")),
              "action guide(2)[succeed]");
    EXPECT_EQ(main_of(join("behaviors: {part: succeed, main: {", name, ": 2, subtree: part}}")),
              join("subtree part(", name, "=2)"));
  }
  EXPECT_GT(yielding, 0);
}

TEST(OwnNames, ALeafWithVariablesKeepsAParameterThatIsAlsoAnAction) {
  for (const std::string leaf : {"{instruct: 'SELECT ?x {}', motion: Go, x: 1}",
                                 "{x: 1, motion: Go, instruct: 'SELECT ?x {}'}",
                                 "{store: agent, update: 'INSERT { ?x a ?x } WHERE {}', x: 1}"}) {
    const std::string behaviors = "behaviors: {main: " + leaf + "}";
    EXPECT_EQ(main_of("actions: [motion, store]\n" + behaviors), main_of(behaviors));
  }
}

TEST(OwnNames, AHiddenKindIsNotWrittenAsIfItWereNot) {
  BrainBuilder builder;
  builder.behavior("main", beliefs::perceive());
  builder.actions.instruction("perceive");
  EXPECT_THAT(to_string(formats::write_yaml_brain(builder).diagnostics()),
              testing::HasSubstr("'perceive' would mean the brain's own"));
}

TEST(OwnNames, FunctionsAndKeysComeBeforeBuiltInOnes) {
  Actions actions;
  actions.function("abs", [](int) { return 7; });
  const Result<Brain> brain = described(R"(wits: 1
blackboard: {time: 100, total: 0.0}
influence: {sqrt: {of: nobody, radius: 1}}
behaviors: {main: {set: total = abs(1) + time + sqrt(self)}})",
                                        actions)
                                  .build();
  ASSERT_TRUE(brain) << to_string(brain.diagnostics());
  Runtime runtime;
  const Agent agent = runtime.spawn(*brain);
  runtime.step(1);
  EXPECT_EQ(runtime.get(agent, brain->key<float>("total")), 107);
}

}  // namespace
}  // namespace wits::test
