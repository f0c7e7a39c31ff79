#include "asp/thinking.hpp"
#include "support/dice.hpp"

namespace wits::asp {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

/// What solving gives, or why the text is refused.
std::string outcome_of(Solver& solver, const std::string& text) {
  const auto program = compile_text(text);
  if (!program) return to_string(program.diagnostics());
  const Answer answer = solver.solve({.program = *program, .show = Show::shown});
  std::string result = spelt(answer);
  for (const Cost& cost : answer.cost) result += join("[", cost.sum, "@", cost.level, "]");
  return result;
}

TEST(AspDialect, RewritesDlvsSpellings) {
  Solver solver;
  for (const auto& [text, wanted] : Cases{
           {"Go(1). go(2). r(X) :- Go(X). #show r/1.", "r(1) "},
           {"Go(1). go'(2). r(X) :- Go(X). #show r/1.", "r(1) "},
           {"Done. _Hid(F(1)). r(X) :- Done, not Late, _Hid(F(X)). #show r/1.", "r(1) "},
           {"Up(1). b. c. #show Up/1, b/0.", "b up'(1) "},
           {"a v b v -c. :- a. :- -c.", "b "},
           {"v v w. :- w. p(v) :- v.", "p(v) v "},
           {"#maxint=2. n(X) :- #int(X), X < #maxint.", "n(0) n(1) "},
           {"n(X) :- #int(2,3,X).", "n(2) n(3) "},
           {"n(A) :- &int(-3,0-2;X), &abs(X;A).", "n(2) n(3) "},
           {"n(1..3). :~ n(X). [2:5] :~ n(X). [2:5] #show.", "[12@5]"},
           {"n(1..3). :~ n(X), #count{Y : n(Y)} > 1. [:] #show.", "[3@1]"},
           {"n(1..3). :~ n(X). [2@5] #show.", "[2@5]"},
           {"%*** banner\na.\n%* b. %* c. *% *% d.", "a d "},
           {"\xEF\xBB\xBF% é\r\na.\r\n% old Mac\rb.", "a b "},
           {"a(\"v %* &abs(X;Y) Up(1) [1:2] #script\").",
            "a(\"v %* &abs(X;Y) Up(1) [1:2] #script\") "},
       }) {
    EXPECT_EQ(outcome_of(solver, text), wanted) << text;
  }
}

TEST(AspDialect, LeavesClingosOwnLanguageAlone) {
  Solver solver;
  for (const auto& [text, wanted] : Cases{
           {"p(-2147483648;2147483647;0x1F).", "p(-2147483648) p(2147483647) p(31) "},
           {"n(-3). a(|X|) | b(|X-1|) :- n(X). :- a(3). #show b/1.", "b(4) "},
           {"n(4). p(X) :- n(X+1). q(X) :- n(Y), Y = 2*X. #show p/1. #show q/1.", "p(3) q(2) "},
           {"#const k=2*3. p(k+1..k+2, 6&3, 4?1).", "p(7,2,5) p(8,2,5) "},
           {"n(1..2). N+1 { p(X*2) : n(X) } N+1 :- N = 1. #show p/1.", "p(2) p(4) "},
           {"n(1..3). s(S*2) :- S = #sum { X*X,X : n(X) }. #show s/1.", "s(28) "},
           {"n(1..2). #sum { X+1,X : p(X) : n(X) } = 3. #show p/1.", "p(2) "},
           {"n(1..2). {p(X)} :- n(X). #maximize { X+1@X-1,X : p(X) }. #show.", "[-3@1][-2@0]"},
           {"n(1..2). all :- n(X+1) : n(X), X+1 < 3. #show X*5 : n(X). #show all/0.", "10 5 all "},
           {"#external e. [true]\nh. #heuristic h. [1,true]", "e h "},
       }) {
    EXPECT_EQ(outcome_of(solver, text), wanted) << text;
  }
}

TEST(AspDialect, RefusesByNameAtTheUsersOwnPlace) {
  Solver solver;
  for (const auto& [text, wanted] : Cases{
           {"a.\n#script (python)\nprint('x')\n#end.", "a.asp:2:1: #script is refused"},
           {"a :- #script(lua) #end.", "a.asp:1:6: #script is refused"},
           {"#include \"b.asp\".", "a.asp:1:1: this #include cannot be resolved"},
           {"#include <incmode>.", "a.asp:1:1: this #include"},
           {"p(@f(1)).", "a.asp:1:3: an '@' function needs a script"},
           {":~ a. [@given(9)@1]", "a.asp:1:8: an '@' function needs a script"},
           {"p([a,b]).", "a.asp:1:3: DLV's lists"},
           {"p(X) :- X = #times{Y : q(Y)}.", "a.asp:1:13: '#times' is not supported"},
           {"p(1).\np(X)?", "a.asp:2:5: DLV's queries"},
           {"p(Z) :- &sum(1,2;Z).", "a.asp:1:9: the external atom '&sum'"},
           {"p(X) :- #int(X).", "a.asp:1:9: #int needs the largest integer"},
           {"#shwo p/1.", "did you mean '#show'?"},
           {":~ a.\nb.", "a.asp:1:5: the weak constraint has no weight"},
           {"p(0.5).", "a.asp:1:3: ASP has no fractions"},
           {"p(\"a\\tb\").", "a.asp:1:5: a string has only the escapes"},
           {"p(\"a).\nq.", "a.asp:1:3: the string does not end"},
           {"p(a.\nq.", "a.asp:1:2: this '(' is not closed"},
           {"a.\nb", "a.asp:2:1: the file ends in the middle"},
           {"città.", "a.asp:1:5: unexpected character 'à'"},
           {"p(3000000000).", "a.asp:1:3: '3000000000' is not an integer that fits in 32 bits"},
           {"p(1-2147483648).", "a.asp:1:5: '2147483648' is not"},
           {"p(0xFFFFFFFF).", "a.asp:1:3: '0xFFFFFFFF' is not"},
           {"#const k=65536*65536.", "a.asp:1:10: the result does not fit in 32 bits"},
           {"p" + std::string(100'000, '('), "a.asp:1:202: brackets nest deeper"},
           // The rest are found while solving, in the rewritten text.
           {"n(2147483647).\n  p(X+1) :- n(X).", "a.asp:2:5: the result does not fit in 32 bits"},
           {"n(70000).\np(Y) :- n(X), Y = X*X.", "a.asp:2:19: the result does not fit"},
           {"n(-2147483648,-1).\np(X/Y) :- n(X,Y).", "a.asp:2:3: the result does not fit"},
           {"n(70000).\n{a} X*X :- n(X).", "a.asp:2:5: the result does not fit"},
           {"n(70000).\na :- n(X), X*X < #count{1}.", "a.asp:2:12: the result does not fit"},
           {"n(70000).\na :- n(X), #sum{1} = X*X.", "a.asp:2:22: the result does not fit"},
           {"n(31).\n:~ n(X). [2**X@1]", "a.asp:2:11: the result does not fit"},
           {"{a}. :~ a. [2000000000,1] :~ a. [2000000000,2]", "a.asp: the weights of one choice"},
           {"% one\nUp(\"é\") v Down(1+Y,X) :- q(Y).", "a.asp:2:20: the variable 'X' is unsafe"},
           {"%* a\nb *% Up(1) :- , b.", "a.asp:2:15: syntax error"},
           {"n(0).\np(1+1/X) :- n(X).", "a.asp:2:3: warning: operation undefined"},
       }) {
    EXPECT_THAT(outcome_of(solver, text), testing::HasSubstr(wanted)) << text.substr(0, 80);
  }
}

TEST(AspDialect, ReportsEveryProblemAtOnce) {
  EXPECT_EQ(compile_text("p([a]).\nq(a]).\nr(1.5).\ns(9999999999).").diagnostics().size(), 4);
}

TEST(AspDialect, CountsLinesFromWhereAnEmbeddedTextStarts) {
  const std::array<Source, 2> sources{
      {{in_file("a.asp"), "a."}, {{in_file("b.yaml").file, 7, 9}, "p(X)."}}};
  const auto program = Program::compile(sources);
  EXPECT_THAT(to_string(Solver().check(*program)),
              testing::StartsWith("b.yaml:7:11: the variable 'X'"));
}

TEST(AspDialect, BoundsOfAggregatesKeepTheirMeaning) {
  Solver solver;
  EXPECT_THAT(outcome_of(solver, "#show c/1. p(1..3). c(X) :- X+1 = #count{Y: p(Y)}."),
              testing::HasSubstr("c(2)"));
  EXPECT_THAT(outcome_of(solver, "#show c/1. n(1). N+1 {c(7;8)} N*2 :- n(N)."),
              testing::AllOf(testing::HasSubstr("c(7)"), testing::HasSubstr("c(8)")));
}

// On plain numbers clingo does the sum; with a variable in it, Wits does.
TEST(AspDialect, CheckedArithmeticEqualsClingos) {
  Solver solver;
  test::Dice dice(1);
  std::string text = "z(1). ";
  for (int number = 0; number < 400; ++number) {
    std::string rest;
    bool has_power = false;
    for (int count = dice.between(1, 4); count > 0; --count) {
      const std::string mark = dice.pick(std::array{"+", "-", "*", "/", "\\", "**"});
      if (mark == "**" && std::exchange(has_power, true)) continue;
      rest += join(" ", mark, " ", dice.between(-4, 4));
    }
    const int first = dice.between(-9, 9);
    text += join("plain(", number, ",", first, rest, "). checked(", number, ",X", rest,
                 ") :- X=", first, ".\n");
  }
  text +=
      "odd(N) :- plain(N,V), not checked(N,V). odd(N) :- checked(N,V), not plain(N,V). #show "
      "odd/1.";
  const Answer answer = solver.solve(request_for(text));
  EXPECT_EQ(answer.outcome, Outcome::satisfiable);
  EXPECT_EQ(to_fact_file(answer.atoms), "") << text;
}

TEST(AspDialect, WarnsOfBodyPredicatesThatNothingSupplies) {
  const auto program = compile_text(
      "{ Pick(X) : option(X) } = n. a ; -b. pool(1,2;3). #external e.\n"
      "c :- Pick(X), not helth(X), a(X), -b, pool(_), e, X < k, #count { t(Y) : seen(Y) } > m.\n"
      ":~ gap_x(D). [D@1,w(D)] #show s(X) : lit(X).");
  const std::array<Predicate, 2> sensed{{{"health", 1}, {"option", 1}}};
  EXPECT_EQ(to_string((*program)->warn_of_unsupplied(sensed)),
            "a.asp:2:19: warning: no sensor or rule supplies helth/1; did you mean 'health'?\n"
            "a.asp:2:29: warning: no sensor or rule supplies a/1; did you mean a/0?\n"
            "a.asp:2:74: warning: no sensor or rule supplies seen/1\n"
            "a.asp:3:4: warning: no sensor or rule supplies gap_x/1\n"
            "a.asp:3:38: warning: no sensor or rule supplies lit/1\n");
}

}  // namespace
}  // namespace wits::asp
