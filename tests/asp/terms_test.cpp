#include "asp/thinking.hpp"
#include "support/dice.hpp"

namespace wits::asp {
namespace {

void add_random_term(Terms& terms, test::Dice& dice, int depth) {
  constexpr std::array numbers{0, 1, -1, 128, INT32_MAX, INT32_MIN};
  constexpr std::array pieces{"\"", "\\", "\n",      "\\n", ")",  "(",
                              ". ", "%*", "#script", "é鹿", "\t", "\r"};
  std::string text;
  switch (dice.below(depth == 0 ? 4 : 6)) {
    case 0: terms.number(dice.pick(numbers)); break;
    case 1: dice.one_in(2) ? terms.infimum() : terms.supremum(); break;
    case 2: terms.function("v", 0, dice.one_in(3)); break;
    case 3:
      for (int count = dice.below(dice.one_in(9) ? 200 : 5); count > 0; --count)
        text += dice.pick(pieces);
      terms.string(text);
      break;
    default:
      const int arity = dice.below(4);
      terms.function(dice.one_in(3) ? "" : "f", arity);
      for (int index = 0; index < arity; ++index) add_random_term(terms, dice, depth - 1);
  }
}

TEST(AspTerms, AreReadBackPartByPart) {
  Terms terms;
  terms.function("at", 3).constant("frog").number(-7).string("a\"b").function("p", 0, true);
  const Term first = *terms.begin();
  EXPECT_TRUE(first.is("at", 3));
  EXPECT_EQ(first.argument(1).number(), -7);
  EXPECT_EQ(first.argument(2).text(), "a\"b");
  EXPECT_EQ(to_fact_file(terms), "at(frog,-7,\"a\\\"b\").\n-p.\n");
}

TEST(AspTerms, StayDataAsSymbolsAndAsAFactFile) {
  Solver solver;
  for (int seed = 0; seed < 30; ++seed) {
    test::Dice dice(seed);
    Terms term;
    term.function("all", 8);
    for (int count = 0; count < 8; ++count) add_random_term(term, dice, 3);
    const Terms given = Terms().function("in", 1).append(term.bytes());
    const Terms wanted = Terms().function("out", 1).append(term.bytes());
    const std::string echo = "out(X) :- in(X). #show out/1.\n";
    EXPECT_EQ(spelt(solver.solve(request_for(echo, given))), to_string(*wanted.begin()) + " ");
    EXPECT_TRUE(solver.solve(request_for(echo + to_fact_file(given))).atoms == wanted)
        << to_fact_file(given);
  }
}

TEST(AspTerms, AreFactsToTheGrounder) {
  Terms facts = fact("t", 0);
  facts.function("t", 1, true).number(5).constant("on").function("off", 0, true);
  const std::string rules =
      "#const on=1. n(0..1). a :- n(X), not t(X). b(X) :- -t(X), on, -off."
      ":~ not t(0). [1@1] #show a/0. #show b/1.";
  const Answer answer = Solver().solve(request_for(rules, facts));
  EXPECT_EQ(spelt(answer), "a b(5) ");
  EXPECT_EQ(answer.outcome, Outcome::satisfiable);
}

TEST(AspTerms, ThatClingoCannotHoldAreReported) {
  Solver solver;
  for (const Terms& bad :
       {Terms().function("p", 1).string({"a\0b", 3}), Terms().constant("Upper"), Terms().number(1),
        Terms().function("p", 2).number(1), Terms().function("p", 1).interval(1, 2)}) {
    const Answer answer = solver.solve(request_for("a.", bad));
    EXPECT_EQ(answer.outcome, Outcome::error);
    EXPECT_THAT(spelt(answer), testing::HasSubstr("fact"));
  }
}

TEST(AspAnswers, SurviveAsBytesAndRefuseToBeCutShort) {
  Answer answer{Outcome::best_so_far, Limit::conflicts, true, fact("p", 3), {{-2, -5'000'000'000}}};
  answer.diagnostics.warning({in_file("a.asp").file, 3, 4}, "cause", "hint");
  const std::string bytes = pack(answer);
  const Answer back = unpack_answer(bytes).value_or(Answer());
  EXPECT_EQ(spelt(back), "p(3) a.asp:3:4: warning: cause; hint\n");
  EXPECT_EQ(back.cost, answer.cost);
  EXPECT_EQ(pack(back), bytes);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(unpack_answer(bytes.substr(0, size))) << size;
  }
}

}  // namespace
}  // namespace wits::asp
