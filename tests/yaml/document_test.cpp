#include "formats/yaml/document.hpp"

#include <gmock/gmock.h>

#include <random>

#include "formats/yaml/checker.hpp"

namespace wits::yaml {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string dump(const Item& item) {
  std::string text =
      item.text + "@" + std::to_string(item.where.line) + ":" + std::to_string(item.where.column);
  for (const Item& inner : item.items()) text += "[" + dump(inner) + "]";
  for (const auto& [key, value] : item.entries()) text += "{" + dump(key) + " " + dump(value) + "}";
  return text;
}

Item parsed(std::string_view text) {
  Diagnostics problems;
  const std::optional<Item> item = parse(text, "f", problems);
  EXPECT_EQ(to_string(problems), "");
  return item.value_or(Item{});
}

std::string complaint(std::string_view text) {
  Diagnostics problems;
  parse(text, "f", problems);
  return to_string(problems);
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(YamlDocument, LocatesEveryKeyAndValue) {
  const Item item = parsed("é: \"x\"\nb: [no, &n 1.10]\nc:\nd: |\n  one\n");
  EXPECT_EQ(dump(item),
            "@1:1{é@1:1 x@1:5}{b@2:1 @2:4[no@2:5][1.10@2:12]}{c@3:1 @3:1}{d@4:1 one\n@5:3}");
  EXPECT_TRUE(item.find("é")->quoted);
  EXPECT_FALSE(item.find("b")->items()[0].quoted);
  EXPECT_TRUE(item.find("c")->is_empty());
}

TEST(YamlDocument, GivesOneErrorForAValueThatNeedsQuotes) {
  for (const std::string value : {"f(a, b[0])", "f(a, a ? 2 : 3)", "f(a, g(a, 2))", "f(a, !a)"}) {
    EXPECT_EQ(complaint("a: {b: " + value + "}\n"),
              "f:1:8: inside { } or [ ], a comma ends this value too early; put the whole value in "
              "double quotes\n");
  }
  EXPECT_EQ(std::ranges::count(complaint("a: {b: f(1, 2)}\nc: {d: f(1, 2)}\n"), '\n'), 2);
}

TEST(YamlDocument, ReadsFilesAsPeopleSaveThem) {
  const std::string clean = dump(parsed("a: é\nb:\n  - 1\n"));
  EXPECT_EQ(dump(parsed("\xEF\xBB\xBF"
                        "a: é\r\nb:\r\n  - 1\r\n")),
            clean);
  EXPECT_EQ(dump(parsed("a: é\rb:\r  - 1")), clean);
  EXPECT_EQ(dump(parsed("a:\té\t\nb:\n  - 1\n\t\n---\n")), clean);
  std::string little;
  std::string big;
  for (const char16_t unit : std::u16string_view(u"\uFEFFa: é\r\nb:\r\n  - 1\r\n")) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  }
  EXPECT_EQ(dump(parsed(little)), clean);
  EXPECT_EQ(dump(parsed(big)), clean);
  EXPECT_EQ(parsed("{\n\t\"a\": [\n\t\t1\n\t]\n}").find("a")->items().size(), 1U);
  EXPECT_EQ(parsed("a: Bob's deer # mine").find("a")->text, "Bob's deer");
}

TEST(YamlDocument, MergesMapsWithOwnKeysFirst) {
  const Item item = parsed("a: &a {x: 1, y: 2}\nb: &b {y: 3, z: 4}\nc: {<<: [*a, *b], x: 5}");
  const Item& merged = *item.find("c");
  ASSERT_EQ(merged.entries().size(), 3U);
  EXPECT_EQ(merged.find("x")->text + merged.find("y")->text + merged.find("z")->text, "524");
}

TEST(YamlDocument, ExplainsTheUsualMistakes) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"if: !alive\ndo: x", "f:1:5: an unquoted value cannot begin with '!'"},
      {"if: ! alive", "f:1:5: an unquoted value cannot begin with '!'"},
      {"if: !a && !b", "f:1:5: an unquoted value cannot begin with '!'"},
      {"- {if: !(a || b), do: x}", "f:1:8: an unquoted value cannot begin with '!'"},
      {"- {if: !a, do: x}", "f:1:8: an unquoted value cannot begin with '!'"},
      {"if: @alarm", "f:1:5: an unquoted value cannot begin with '@'"},
      {"if: `a b` > 1", "f:1:5: an unquoted value cannot begin with '`'"},
      {"if: &a\ndo: x", "f:1:5: an unquoted value cannot begin with '&'"},
      {"files: *.asp", "f:1:8: an unquoted '*' or '&'"},
      {"set: a = b ? 1 : 2", "f:1:16: an unquoted value cannot hold ': '"},
      {"- {set: a = b ? 1 : 2}", "f:1:15: an unquoted value inside { } or [ ] cannot hold '?'"},
      {"- {if: a[0] > 1}", "f:1:9: an unquoted value inside { } or [ ] cannot hold '['"},
      {"set: a = 'room #1'", "f:1:6: ' #' begins a comment"},
      {"- {go_to: vec3(1, 1, 1)}", "f:1:11: inside { } or [ ], a comma ends"},
      {"if: 'a' == b", "f:1:9: the value goes on after its closing quote"},
      {"a: \"open\nb: 1\n", "f:1:4: this quote is never closed"},
      {"a:\n\tb: 1", "f:2:2: a tab is used"},
      {"a:\n\t- 1", "f:2:2: a tab is used"},
      {"a: 1\nb: 2\na: 3", "f:3:1: 'a' is already given on line 1"},
      {"a: 1\n---\nb: 2", "f:3:1: a second YAML document"},
      {"a: caf\xE9\n", "f:1:7: this is not UTF-8"},
      {"a: &a [*a]", "f:1:8: an alias stands inside its own anchor"},
      {"a: {{b}}", "f:1:5: a key must be a name"},
      {"a:\u00A01\nb: 2", "f:1:3: YAML does not take this no-break space"},
      {",", "f:1:1: this is not valid YAML"},
  };
  for (const auto& [text, start] : cases) {
    const std::string said = complaint(text);
    EXPECT_THAT(said, StartsWith(start)) << text;
    EXPECT_EQ(std::count(said.begin(), said.end(), '\n'), 1) << said;
  }
  EXPECT_THAT(complaint("a: [1, 2\nb: 3\nc: 4\n"), HasSubstr("open since line 1"));
}

TEST(YamlDocument, RefusesInputPastItsLimits) {
  EXPECT_EQ(complaint(repeated("[", max_depth) + repeated("]", max_depth)), "");
  EXPECT_THAT(complaint(repeated("[", max_depth + 1) + repeated("]", max_depth + 1)),
              HasSubstr("deeper than the limit"));
  EXPECT_THAT(complaint(repeated("{a: ", 100'000)), HasSubstr("deeper than the limit"));
  EXPECT_THAT(complaint(repeated("- ", 100'000)), HasSubstr("deeper than the limit"));
  EXPECT_THAT(complaint(std::string(max_bytes + 1, ' ')), HasSubstr("larger than the limit"));
  const auto chain = [](int links, int width) {
    std::string text = "- &a0 x\n";
    for (int i = 1; i <= links; ++i) {
      text += "- &a" + std::to_string(i) + " [" +
              repeated("*a" + std::to_string(i - 1) + ", ", width) + "x]\n";
    }
    return text;
  };
  EXPECT_THAT(complaint(chain(30, 9)), HasSubstr("with its aliases expanded"));
  EXPECT_THAT(complaint(chain(450, 1)), HasSubstr("deeper than the limit"));
}

TEST(YamlDocument, AnyTextGivesATreeOrALocatedError) {
  const std::vector<std::string> pieces = {"a",  ": ", "- ",  "\n",  "  ", "[", "]",   "{",  "}",
                                           ",",  "'",  "\"",  "&x ", "*x", "!", "#",   "? ", "|",
                                           "\t", "é",  "---", "<<",  "\\", "%", "...", ">"};
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (auto n = random() % 12; n > 0; --n) text += pieces[random() % pieces.size()];
    Diagnostics problems;
    EXPECT_TRUE(parse(text, "f", problems) || !problems.ok()) << text;
    for (const Diagnostic& problem : problems) EXPECT_GT(problem.where.line, 0U) << text;
  }
}

TEST(YamlChecker, ReportsEachFieldOnceWithAHint) {
  const Item item = parsed("wits: 1\nrnage: 3\nfade: soon\nat: [1, [a, True]]\nzzz: 1");
  Diagnostics problems;
  const Checker check(problems);
  EXPECT_TRUE(check.version(item));
  check.fields(item, {"wits", "range", "fade", "at"}, "a sense");
  EXPECT_EQ(check.required(item, "range", "a sense"), nullptr);
  EXPECT_EQ(check.required(item, "of", "a sense"), nullptr);
  EXPECT_FALSE(check.number(*item.find("fade"), "'fade'"));
  EXPECT_EQ(check.expression(*item.find("at"), "'at'").value_or(Text()).text, "[1, [a, true]]");
  EXPECT_FALSE(check.version(parsed("wits: 2")));
  EXPECT_EQ(to_string(problems),
            "f:2:1: unknown field 'rnage' in a sense; did you mean 'range'?\n"
            "f:5:1: unknown field 'zzz' in a sense; expected wits, range, fade or at\n"
            "f:1:1: a sense needs 'of'\n"
            "f:3:7: 'fade' must be a number, not 'soon'\n"
            "f:1:7: the format's version must be 1, not '2'; a later format needs a later Wits\n");
}

}  // namespace
}  // namespace wits::yaml
