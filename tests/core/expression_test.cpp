// docs/expressions.md, line by line.

#include <gmock/gmock.h>

#include "core/calculator.hpp"
#include "core/text.hpp"

namespace wits::test {
namespace {

using Rows = std::initializer_list<std::pair<const char*, const char*>>;

void expect_values(Rows rows) {
  const Calculator calculate;
  for (const auto& [expression, value] : rows)
    EXPECT_EQ(calculate(expression), value) << expression;
}

void expect_beginnings(Rows rows) {
  const Calculator calculate;
  for (const auto& [expression, beginning] : rows)
    EXPECT_THAT(calculate(expression), testing::StartsWith(beginning)) << expression;
}

// clang-format off
TEST(Expressions, HaveLiteralsOfEveryType) {
  expect_values({
      {"true", "true"}, {"0x1F", "31"}, {"1e-3", "0.001"}, {".5", "0.5"}, {"3000000000", "3000000000"},
      {"250ms", "0.25"}, {"8s", "8"}, {"2min", "120"}, {"'it''s'", "it's"}, {"\"a 'b'\"", "a 'b'"},
      {"vec3(1, 0, 2.5)", "(1, 0, 2.5)"}, {"[1, 2.5,]", "[1, 2.5]"}, {"[]", "[]"},
      {"[[1, 2], [3, n]]", "[[1, 2], [3, 7]]"}, {"none", "none"}, {"self", "agent 0"},
  });
}

TEST(Expressions, TakeListsOfNumbersAsPoints) {
  expect_values({
      {"v = [1, 2, 3]", "(1, 2, 3)"}, {"v = [1, 2]", "(1, 0, 2)"}, {"v + [1, 2, 3]", "(4, 2, 7)"},
      {"[1, 2] - v", "(-2, 0, -2)"}, {"v += [1, 2]", "(4, 0, 6)"}, {"v == [3, 4]", "true"},
      {"[v, v] == [[3, 0, 4], [3, 0, 4]]", "true"}, {"[v] == [[3, 5]]", "false"},
      {"x := v; x + [1, 2]", "(4, 0, 6)"}, {"x := [1, 2]; v -= x", "(2, 0, 2)"}, {"x := v; x += [1, 2]", "(4, 0, 6)"},
  });
}

TEST(Expressions, ReadNames) {
  expect_values({
      {"n", "7"}, {"@n", "7"}, {"`my-key`", "9"}, {"größe", "2"}, {"ANSWER", "42"},
      {"time", "0.25"}, {"dt", "0.25"}, {"tick", "0"}, {"v.z", "4"}, {"v[0]", "3"}, {"l[2]", "7"},
      {"g[1, 0]", "4"}, {"words[1]", "bc"}, {"self.position.y", "2"}, {"e.position", "(0, 0, 0)"},
      {" \t n \r\n + 1", "8"},
  });
}

TEST(Expressions, BindAsTheTableSays) {
  expect_values({
      {"1 + 2 * 3", "7"}, {"n - 2 - 1", "4"}, {"8 / 4 / 2", "1"}, {"-n % 3", "2"}, {"!zero + 1", "2"},
      {"6 & 1 == 0", "true"}, {"1 | 2 & 4", "1"}, {"1 | 3 ^ 1", "2"}, {"1 + 1 & 2", "2"},
      {"1 + 2 .. 3", "33"}, {"1..2", "12"}, {"yes || zero && zero", "true"}, {"zero || n ? 1 : 2", "1"},
      {"zero ? 1 : yes ? 2 : 3", "2"}, {"n = zero = 3; n + zero", "6"}, {"n = zero ? 1 : 2; n;", "2"},
      {"0 < n <= 7", "true"}, {"9 > n > 1", "true"}, {"0 < n < 3", "false"}, {"- -n", "7"},
  });
}

TEST(Expressions, CalculateOnEveryType) {
  expect_values({
      {"n / 2", "3.5"}, {"n % -3", "-2"}, {"5.5 % 2", "1.5"}, {"yes + yes", "2"}, {"~n", "-8"},
      {"big + 1 - 1", "2147483647"}, {"d + 0.2 == 0.3", "true"}, {"1 == 1.000001", "false"},
      {"d + 0.2 != 0.3", "false"}, {"-zero", "0"}, {"1 / zero", "inf"},
      {"v + v * 2", "(9, 0, 12)"}, {"2 * v - v / 2", "(4.5, 0, 6)"}, {"-v", "(-3, 0, -4)"},
      {"v == [3, 0, 4]", "true"}, {"s + 'c'", "abc"}, {"s .. n .. f .. yes .. mood", "ab70.5truecalm"},
      {"s < 'b'", "true"}, {"mood == 'calm'", "true"}, {"'sad' != mood", "true"}, {"l == [5, 6, 7]", "true"},
      {"e == none", "true"}, {"!e && self", "true"}, {"yes ? s : 'other'", "ab"}, {"zero ? v : [1, 2, 3]", "(1, 2, 3)"},
  });
}

TEST(Expressions, EvaluateTheRightOfLogicOnlyIfItMattersOrHasEffects) {
  expect_values({
      {"zero && l[9]", "false"}, {"yes || l[9]", "true"}, {"yes ? 1 : l[9]", "1"},
      {"zero && (n = 1); n", "1"}, {"yes || (n = 1); n", "1"}, {"zero ? n = 1 : 0; n", "7"},
  });
}

TEST(Expressions, Assign) {
  expect_values({
      {"n += 2; n *= 3; n -= 1; n", "26"}, {"f /= 4; f", "0.125"}, {"f = d; f == d", "true"},
      {"f = 16777217; f", "16777216"}, {"yes = 0; yes", "false"}, {"n = round(f); n", "1"},
      {"v.y = 2; v[0] += 1; v *= 2; v", "(8, 4, 8)"}, {"s += s; s", "abab"}, {"mood = 'sad'; '' .. mood", "sad"},
      {"l[1] -= 6; l", "[5, 0, 7]"}, {"g[1, 2] = 0; g", "[[1, 2, 3], [4, 5, 0]]"}, {"g = []; rows(g)", "0"},
      {"words[0] = words[1] .. 'd'; words", "[bcd, bc]"}, {"s + (s = 'a text too long for its place')", "aba text too long for its place"},
      {"x := 1; x = 'a'; x += 'b'; x", "ab"}, {"x := [1]; push(x, 2); x[1] * 2", "4"}, {"x := v; x.x", "3"},
      {"l = []; l", "[]"}, {"x := []; push(x, 1); x", "[1]"},
      {"position.x = 1; position", "(0, 2, 0)"},
  });
}

TEST(Expressions, CallEveryFunction) {
  expect_values({
      {"abs(-n)", "7"}, {"sign(-f)", "-1"}, {"floor(-f)", "-1"}, {"ceil(f)", "1"}, {"round(-2.5)", "-3"},
      {"sqrt(n + 2)", "3"}, {"exp(zero)", "1"}, {"log(exp(n)) == n", "true"}, {"sin(zero)", "0"},
      {"cos(3.14159265358979) == -1", "true"}, {"min(n, f)", "0.5"}, {"n = max(n, 9); n", "9"},
      {"pow(2, n)", "128"}, {"clamp(n, 0, 5)", "5"}, {"clamp(-n, 0, 5)", "0"}, {"lerp(2, 4, f)", "3"},
      {"lerp(v, [1, 0, 0], f)", "(2, 0, 2)"}, {"length(v)", "5"}, {"normalize(v)", "(0.6, 0, 0.8)"},
      {"normalize(v * 0)", "(0, 0, 0)"}, {"distance(self, [0, 5, 4])", "5"}, {"dot(v, v)", "25"},
      {"0 <= random() < 1", "true"}, {"5 <= random(5, 6) < 6", "true"}, {"random_int(n, n)", "7"},
      {"chance(1) && !chance(0)", "true"}, {"alive(self) && !alive(e)", "true"},
      {"is_set(x)", "false"}, {"x := 0; is_set(x)", "true"},
      {"count(l) .. count(g) .. count('é')", "362"}, {"rows(g) .. columns(g)", "23"},
      {"contains(l, 6) && contains(g, 6) && !contains(words, 'b')", "true"},
      {"push(l, n); remove(l, 7); remove_at(l, 0); l", "[6, 7]"}, {"clear(l); clear(s); l .. s", "[]"},
      {"resize(l, 4); l", "[5, 6, 7, 0]"}, {"resize(g, 3, 1); g", "[[1], [4], [0]]"},
      {"twice(n)", "14"}, {"shout(shout(s))", "ab and much more! and much more!"},
  });
}

TEST(Expressions, ExplainBadSyntax) {
  expect_beginnings({
      {"", "error1: expected a value, but the expression ends"}, {"n +", "error4: expected a value"},
      {"(n", "error3: expected ')'"}, {"n n", "error3: expected an operator"}, {"yes ? 1", "error8: expected ':'"},
      {"'abc", "error1: this ' is never closed"}, {"1x", "error1: '1x' is not a number"}, {"1e999", "error1: '1e999' is not"},
      {"n and f", "error3: expected an operator or the end, but found 'and f'; write && or ||"},
      {"{n}", "error1: '{' cannot stand in an expression; write a key's name without braces"},
      {"‘a’", "error1: a curly quote"}, {"größe + #", "error9: '#'"}, {"v.", "error3: expected a name"},
  });
}

TEST(Expressions, CheckTypesAtLoad) {
  expect_beginnings({
      {"1 + mod", "error5: there is no key 'mod'; did you mean 'mood'?"},
      {"lenght(v)", "error1: there is no function 'lenght'; did you mean 'length'?"},
      {"len(l)", "error1: there is no function 'len'; write count(list)"},
      {"l.size", "error3: list<int> has no member 'size'; write count(list)"},
      {"n++", "error3: expected a value, but found '+'; write += 1"},
      {"min(1)", "error1: 'min' takes 2 arguments, not 1"}, {"twice()", "error1: 'twice' takes 1 argument"},
      {"random(1)", "error1: 'random' takes no arguments, or two"}, {"twice(s)", "error7: expected double"},
      {"s + 1", "error3: '+' does not work on string and int; use .. to join text"},
      {"v * v", "error3: '*' does not work"}, {"v < v", "error3: cannot compare"}, {"s == 1", "error3: cannot compare"},
      {"!s", "error2: expected a condition"}, {"-s", "error2: expected a number"}, {"yes ? 1 : s", "error11: expected int"},
      {"n = f", "error5: expected int, but this is float; use round()"}, {"n /= 2", "error3: expected int"},
      {"n = 0.5", "error5: 0.5 is no whole number"}, {"n = 2147483647 + 1", "error16: 2147483648 is no whole"},
      {"v = [1, 2, 3, 4]", "error5: expected vec3"}, {"[1, s]", "error5: a list cannot hold"},
      {"[[1], [2, 3]]", "error7: the rows of a grid"}, {"v.w", "error3: vec3 has no member 'w'"},
      {"l[0, 0]", "error2: list<int> cannot be indexed"}, {"g[0]", "error2: grid<int> cannot be indexed"},
      {"l[f]", "error3: expected int"}, {"self.positon", "error6: there is no published key 'positon'; did you"},
      {"1 = n", "error1: only a key"}, {"tick = 1", "error1: only a key"},
      {"e.position = v", "error3: an agent cannot write another's"}, {"push([1], 2)", "error6: this function changes a key"},
      {"push(l, s)", "error9: expected int"}, {"push(g, 1)", "error1: this call does not fit"},
      {"count(n)", "error7: expected a list"}, {"rows(l)", "error6: expected a grid"},
      {"l[n = 0] = 1", "error5: an assignment cannot stand"},
  });
}

TEST(Expressions, FaultOnWhatOnlyAStepShows) {
  expect_beginnings({
      {"l[n]", "fault2: there is no item 7 in this list<int> of 3"}, {"l[zero - 1]", "fault2: there is no item -1"},
      {"g[0, n]", "fault2: there is no item 0, 7"}, {"l[3] = 1", "fault6: 'l' (list<int>) has no place 3"},
      {"v[n] = 1", "fault6: 'v' (vec3) has no place 7"}, {"remove_at(l, n)", "fault1: 'l' (list<int>) has no place"},
      {"big += 1", "fault5: 2147483648 is no whole number"}, {"n = big * big", "fault9:"}, {"n = n % zero", "fault7:"},
      {"l[0] *= big", "fault6: the result is no whole number"}, {"n = round(1 / zero)", "fault5:"}, {"f & 1", "fault3: bit operators"},
      {"x + 1", "fault1: 'x' is read before it is set"}, {"x = 1", "fault3: 'x' is not set, and only :="},
      {"x := s; x * 2", "fault11: '*' does not work"}, {"x := v; n = x", "fault13: expected int"},
      {"resize(l, big)", "fault1: 'l' (list<int>) would pass the limit of 16 MiB"},
      {"resize(g, big, big)", "fault1: 'g' (grid<int>) would pass the limit"},
  });
}
// clang-format on

TEST(Expressions, AFaultEndsAScriptAndWritesNothing) {
  Rig rig;
  rig.builder.key("a", 0).key("b", 0).key("big", std::numeric_limits<int>::max());
  const Agent agent = rig.start(tree::set("a = 1; big += 1; b = 1"));
  EXPECT_NE(rig.faults(), "");
  EXPECT_EQ(rig.show(agent, "a", "big", "b"), "1 2147483647 0");
}

TEST(Expressions, DrawEvenly) {
  Rig rig;
  const std::array<int, 4> none{};
  rig.builder.key("seen", std::span<const int>(none)).key("lucky", 0);
  const Agent agent = rig.start(
      tree::repeat(4000, tree::set("seen[random_int(-1, 2) + 1] += 1; lucky += chance(0.1)")));
  rig.step();
  for (std::size_t i = 0; i < none.size(); ++i)
    EXPECT_NEAR(rig.get(agent, "seen")[i].number(), 1000, 110);
  EXPECT_NEAR(rig.get(agent, "lucky").number(), 400, 80);
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

TEST(Expressions, NestOnlyUpToTheirLimit) {
  const Calculator calculate;
  const std::pair<const char*, const char*> wrappers[] = {
      {"(", ")"},   {"-", ""},          {"", " + 0"},       {"abs(", ")"},
      {"n = ", ""}, {"yes ? n : ", ""}, {"n += 0 * (", ")"}};
  for (const auto& [before, after] : wrappers) {
    EXPECT_EQ(calculate(repeated(before, 90) + "n" + repeated(after, 90)), "7") << before;
    EXPECT_THAT(calculate(repeated(before, 50'000) + "n" + repeated(after, 50'000)),
                testing::HasSubstr("limit of 200"));
  }
  // Each level of this would once more double the work of loading.
  EXPECT_THAT(calculate(repeated("l[", 60) + "0" + repeated("] += 1", 60)),
              testing::StartsWith("error"));
}

}  // namespace
}  // namespace wits::test
