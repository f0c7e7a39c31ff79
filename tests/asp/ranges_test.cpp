#include <set>

#include "asp/thinking.hpp"
#include "support/dice.hpp"

namespace wits::asp {
namespace {

/// Rules of every kind over the sensed `s/1` and `t/1`, with loops, some of them through `not`.
std::string random_rules(test::Dice& dice) {
  const auto head = [&] { return join(dice.pick(std::array{"p", "q", "r", "-p", "t"}), "(X)"); };
  const auto atom = [&] {
    return join(dice.pick(std::array{"s", "t", "p", "q", "r"}), dice.one_in(4) ? "(X-1)" : "(X)");
  };
  const auto literal = [&] {
    if (!dice.one_in(4)) return join(dice.pick(std::array{"", "", "not ", "not not "}), atom());
    return join(dice.pick(std::array{"#count", "#sum", "#min", "#max"}), "{ Y",
                dice.one_in(3) ? "-2" : "", " : ",
                dice.pick(std::array{"s", "not s(Y), n", "t", "q"}), "(Y) } ",
                dice.pick(std::array{"<", ">=", "=", "!="}), " ", dice.below(4));
  };
  std::string text = "n(0..3). #show s(X,X) : p(X). #show p/1. #show q/1. #show r/1. #show t/1.\n";
  for (int count = dice.between(2, 7); count > 0; --count) {
    std::string body = "n(X)";
    for (int size = dice.between(1, 2); size > 0; --size) body += ", " + literal();
    switch (dice.below(9)) {
      case 0: text += join("{ ", head(), " } :- ", body, ".\n"); break;
      case 1: text += join(head(), " | ", head(), " :- ", body, ".\n"); break;
      case 2: text += join(":- ", body, ", X = ", dice.below(4), ".\n"); break;
      case 3: text += join("1 { q(Y) : n(Y) } 2 :- ", body, ".\n"); break;
      case 4:
      case 5: text += join(":~ ", body, ". [X-", dice.below(3), "@", dice.below(2), ",X]\n"); break;
      default: text += join(head(), " :- ", body, ".\n");
    }
  }
  return text;
}

Terms random_facts(test::Dice& dice) {
  Terms facts = fact("id", 1);
  for (const char* name : {"s", "t"}) {
    for (int value = 0; value < 4; ++value) {
      if (dice.one_in(2)) facts.function(name, 1).number(value);
    }
  }
  return facts;
}

std::shared_ptr<const Ranges> small_ranges() {
  Ranges ranges{fact("id", 1)};
  ranges.possible.one_of(2).function("s", 1).interval(0, 3).function("t", 1).interval(0, 3);
  return std::make_shared<Ranges>(ranges);
}

/// A level that costs nothing may be left out by one way and not by the other.
std::vector<Cost> paid(Answer answer) {
  std::erase_if(answer.cost, [](const Cost& cost) { return cost.sum == 0; });
  return answer.cost;
}

/// Constraints that leave only answers which show just what this one does.
std::string pinned_to(const Answer& answer) {
  std::string text;
  for (const Term atom : answer.atoms) text += join("was(", to_string(atom), ").");
  for (const char* name : {"p", "q", "r", "t"}) {
    text +=
        join(":- ", name, "(X), not was(", name, "(X)). :- was(", name, "(X)), not ", name, "(X).");
  }
  return text + ":- p(X), not was(s(X,X)). :- was(s(X,X)), not p(X).";
}

TEST(AspRanges, GroundingOnceGivesAnAnswerAsGoodAsGroundingAfresh) {
  Solver solver;
  const int programs = std::getenv("WITS_LONG_TESTS") != nullptr ? 5000 : 100;
  int with_costs = 0;
  int unsatisfiable = 0;
  for (int seed = 0; seed < programs; ++seed) {
    test::Dice dice(seed);
    const std::string text = random_rules(dice);
    Request request = request_for(text);
    for (int decision = 0; decision < 4; ++decision) {
      request.facts = random_facts(dice);
      SCOPED_TRACE(text + to_fact_file(request.facts));
      request.ranges = nullptr;
      const Answer afresh = solver.solve(request);
      request.ranges = small_ranges();
      const Answer once = solver.solve(request);
      ASSERT_TRUE(once.grounded_once && !afresh.grounded_once) << spelt(once);
      ASSERT_EQ(once.found(), afresh.found());
      ASSERT_EQ(paid(once), paid(afresh));
      with_costs += paid(once).empty() ? 0 : 1;
      unsatisfiable += once.outcome == Outcome::unsatisfiable ? 1 : 0;
      if (!once.found() || decision > 0) continue;
      // With its facts as text, this is what clingo itself would say.
      const std::string as_text = text + to_fact_file(request.facts);
      ASSERT_EQ(solver.solve(request_for(as_text)).cost, afresh.cost);
      const Answer pinned = solver.solve(request_for(as_text + pinned_to(once)));
      ASSERT_TRUE(pinned.found()) << spelt(once);
      ASSERT_EQ(paid(pinned), paid(once));
    }
  }
  EXPECT_GT(with_costs, 30);
  EXPECT_GT(unsatisfiable, 30);
}

TEST(AspRanges, AnyOfSeveralFactsSatisfiesABody) {
  Request request =
      request_for("near :- s(_). #show near/0.", fact("id", 1).append(fact("s", 2).bytes()));
  request.ranges = small_ranges();
  EXPECT_EQ(spelt(Solver().solve(request)), "near ");
}

TEST(AspRanges, FactsOutsideThemAreGroundedAfresh) {
  Solver solver;
  Request request = request_for("p(X) :- s(X), id(_). #show p/1.");
  request.ranges = small_ranges();
  const auto decide = [&](const Terms& facts) {
    request.facts = facts;
    const Answer answer = solver.solve(request);
    return spelt(answer) + (answer.grounded_once ? "once" : "afresh");
  };
  EXPECT_EQ(decide(fact("id", 1).append(fact("s", 3).bytes())), "p(3) once");
  EXPECT_EQ(decide(fact("id", 1).append(fact("s", 4).bytes())), "p(4) afresh");
  EXPECT_EQ(decide(fact("s", 3)), "afresh");
}

TEST(AspRanges, ThatCannotBeGroundedOnceAreGroundedAfresh) {
  Solver solver;
  for (const auto& [rules, last] :
       std::vector<std::pair<std::string, int>>{{"", INT32_MAX},
                                                {"pair(X,Y) :- s(X), s(Y).", 999},
                                                {"big(X*1000000000) :- s(X).", 9},
                                                {"#external e. [true]", 9}}) {
    Request request = request_for(rules + " p(X) :- s(X). #show p/1.", fact("s", 2));
    request.ranges =
        std::make_shared<Ranges>(Ranges{{}, Terms().function("s", 1).interval(0, last)});
    const Answer answer = solver.solve(request);
    EXPECT_EQ(spelt(answer), "p(2) ") << rules;
    EXPECT_FALSE(answer.grounded_once) << rules;
  }
}

// Colourings tie by the thousand, and the budget ends some searches early.
TEST(AspRanges, AnAnswerDependsOnNoEarlierOneOnAnyThreads) {
  Request request = request_for(
      "{ c(N,1..4) } = 1 :- N = 0..11. :~ e(A,B), A < B, c(A,C), c(B,C). [1,A,B] #show c/2.");
  request.budget.conflicts = 60;
  const auto ranges = std::make_shared<Ranges>(
      Ranges{{}, Terms().function("e", 2).interval(0, 11).interval(0, 11)});
  std::vector<Request> requests;
  test::Dice dice(7);
  for (int number = 0; number < 40; ++number) {
    requests.push_back(request);
    if (number % 2 == 0) requests.back().ranges = ranges;
    for (int edge = 0; edge < 8 * number; ++edge) {
      requests.back().facts.function("e", 2).number(dice.below(12)).number(dice.below(12));
    }
  }
  Solver in_order({.workers = 1});
  Solver crowd({.workers = 3});
  Solver local({.in_process = true});
  std::vector<Ticket> backwards(requests.size());
  for (std::size_t at = requests.size(); at-- > 0;) backwards[at] = crowd.submit(requests[at]);
  std::set<Outcome> outcomes;
  for (std::size_t at = 0; at < requests.size(); ++at) {
    const Answer answer = in_order.solve(requests[at]);
    outcomes.insert(answer.outcome);
    EXPECT_EQ(pack(backwards[at].wait()), pack(answer)) << at;
    EXPECT_EQ(pack(local.solve(requests[at])), pack(answer)) << at;
    if (at % 9 == 0) {
      EXPECT_EQ(pack(Solver().solve(requests[at])), pack(answer)) << at;
    }
  }
  EXPECT_THAT(outcomes, testing::IsSupersetOf({Outcome::optimal, Outcome::best_so_far}));
}

}  // namespace
}  // namespace wits::asp
