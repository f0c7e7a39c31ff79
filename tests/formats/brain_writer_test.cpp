#include <random>

#include "formats/brain/writer.hpp"
#include "formats/outline.hpp"
#include "wits/states.hpp"
#include "wits/tree.hpp"

namespace wits::test {
namespace {

/// Makes descriptions of every kind of node, with texts that YAML would misread.
class Inventor {
 public:
  explicit Inventor(unsigned seed) : random_(seed) {}

  static Actions actions() {
    Actions all;
    for (const char* name : {"eat", "wait", "if", "parameters", "null", "a: b", "<<"}) {
      all.instruction(name, {"to", "name"});
    }
    all.add("retry_with", [](Children&, int) {}).parameters({"do_it"}).children(1, 3);
    return all;
  }

  std::string text() {
    const std::vector<std::string> pieces = {
        "a",    "eat", " ", "!", "*", "&",   ": ", " #", "'", "\"", "\\",
        "\n",   "\t",  "[", "]", "{", "}",   ",",  "?",  "-", "~",  "null",
        "True", "é",   "(", "|", ">", "---", "@",  "%",  "1", "\1", ":"};
    std::string all = pick(pieces);
    while (chance(60)) all += pick(pieces);
    return all;
  }

  Node node(int depth) {
    const formats::Syntax& syntax = formats::brain_syntax();
    const detail::NodeKind* kind = chance(25) ? pick(syntax.modifiers).wrapper : pick(syntax.kinds);
    if (kind->name == "states" && depth > 0) return machine(depth);
    if (chance(25) || (depth <= 0 && kind->min_children > 0) || syntax.special(kind) != nullptr) {
      kind = &detail::action_kind();
    }
    Node made{.kind = kind, .name = chance(15) ? text() : ""};
    std::vector<Parameter> parameters = kind->parameters;
    std::pair children(kind->min_children, kind->max_children);
    if (kind == &detail::action_kind() && chance(80)) {
      const detail::Definition& action = pick(detail::insides(offered_).definitions());
      made.target = action.name;
      parameters = action.parameters;
      children = {action.min_children, action.max_children};
    } else if (formats::names_target(kind)) {
      made.target = "x" + text();
      parameters = {"speed", "if"};
    }
    for (const Parameter& parameter : parameters) {
      if (chance(70)) made.arguments.push_back({parameter.name, text()});
    }
    const std::uint32_t count =
        std::min<std::uint32_t>(children.first + random_() % 3, children.second);
    while (made.children.size() < count) made.children.push_back(node(depth - 1));
    return made;
  }

 private:
  Node machine(int depth) {
    return states::machine(
        {states::state("a" + text(), {states::enter(node(depth - 1)), states::exit(node(depth - 1)),
                                      states::transition(text(), text()).with("on", "done")}),
         states::state("b", {states::update(node(depth - 1))}), states::transition("b")});
  }
  bool chance(unsigned percent) { return random_() % 100 < percent; }
  template <class List>
  const typename List::value_type& pick(const List& list) {
    return list[random_() % list.size()];
  }

  std::mt19937 random_;
  Actions offered_ = actions();
};

std::string written(const BrainBuilder& builder) {
  const Result<std::string> text = formats::write_yaml_brain(builder);
  EXPECT_EQ(to_string(text.diagnostics()), "");
  return text ? *text : "";
}

TEST(BrainWriter, RandomTreesReadBackTheSame) {
  for (unsigned seed = 0; seed < 300 && !::testing::Test::HasFailure(); ++seed) {
    Inventor inventor(seed);
    BrainBuilder original(Inventor::actions());
    original.name = inventor.text();
    original.behavior("main", inventor.node(4));
    const std::string yaml = written(original);
    BrainBuilder copy;
    const Diagnostics problems = read_brain("b.yaml", copy, reader_of({{"b.yaml", yaml}}));
    ASSERT_TRUE(problems.ok()) << to_string(problems) << yaml;
    EXPECT_EQ(copy.name, original.name);
    EXPECT_EQ(outline(copy.behaviors.at(0).body, copy.actions),
              outline(original.behaviors[0].body, original.actions))
        << yaml;
    EXPECT_EQ(written(copy), yaml);
  }
}

std::string keys_and_nodes(const BrainBuilder& builder) {
  const Result<Brain> brain = builder.build();
  if (!brain) {
    ADD_FAILURE() << to_string(brain.diagnostics());
    return {};
  }
  std::set<std::string> keys;
  for (const KeyInfo& key : brain->keys()) {
    keys.insert(join(key.name, static_cast<int>(key.scope), to_string(key.type),
                     to_string(key.initial.view()), "\n"));
  }
  std::string text = join(brain->name(), builder.loop, builder.implicit_keys, builder.tags.size());
  for (const std::string& key : keys) text += key;
  for (const NodeInfo& node : brain->nodes())
    text += join(node.kind, node.target, node.name, node.parent, "\n");
  return text;
}

TEST(BrainWriter, TheManualsBrainsCompileTheSameAfterARoundTrip) {
  for (const Example& example : manual_examples()) {
    if (example.word == "scene" || example.word == "scenario") continue;
    Files files = files_of_page(example.page);
    files["b.yaml"] = example.text;
    BrainBuilder original;
    ASSERT_TRUE(read_brain("b.yaml", original, reader_of(files)).ok());
    EXPECT_EQ(keys_and_nodes(described(written(original))), keys_and_nodes(original))
        << example.page;
  }
}

TEST(BrainWriter, KeepsWhatABuilderInCxxDeclares) {
  BrainBuilder original;
  original.name = "made";
  original.actions.add("go", [](Vec3, Key<int>, std::optional<float>) {})
      .parameters({"to", "count", "pace"});
  original.key("n", 1)
      .key("n", 2)
      .key("text", "vec3")
      .key("at", Vec3{1, 2, 3})
      .key("mood", Symbol());
  original.key("global.day", 0.1, Scope::global).event("alarm", Kind::vec3).embodied();
  original.keys.push_back({"sum", Scope::agent, std::nullopt, "!(1 > 2)"});
  original.behavior("main", action("go", {"at", "n"}));
  EXPECT_EQ(keys_and_nodes(described(written(original))), keys_and_nodes(original));
}

TEST(BrainWriter, NamesWhatYamlCannotSay) {
  const detail::NodeKind foreign{"foreign"};
  BrainBuilder builder;
  builder.key("day", 1, Scope::global).behavior("main", tree::invert({.kind = &foreign}));
  EXPECT_THAT(to_string(formats::write_yaml_brain(builder).diagnostics()),
              ::testing::AllOf(::testing::HasSubstr("'foreign' has no equivalent"),
                               ::testing::HasSubstr("call it global.day")));
}

}  // namespace
}  // namespace wits::test
