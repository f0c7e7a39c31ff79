#include "core/text.hpp"
#include "formats/pddl/ground.hpp"
#include "pddl/texts.hpp"
#include "planner/search/search.hpp"

namespace wits::pddl {
namespace {

/// "cost: steps", why there is no plan, or the errors.
std::string result_of_files(const std::string& domain, const std::string& problem) {
  const auto solution = solve_texts(domain, problem, {.max_work = 100'000});
  if (!solution) return to_string(solution.diagnostics());
  if (solution->status != Solution::Status::solved) return solution->reason;
  std::string text = join(solution->cost, ":");
  for (const std::string& step : solution->plan) text += " " + step;
  return text;
}

std::string result_of(const std::string& domain, const std::string& problem) {
  return result_of_files(domain_of(domain), problem_of(problem));
}

constexpr const char* firewood_plan =
    "22: (walk home shed) (take axe shed) (walk shed forest) (chop forest) (chop forest) "
    "(walk forest home)";

TEST(Language, ReadsFilesHoweverTheyAreSaved) {
  const std::string domain = *read_file("docs/pddl/woodcutter.pddl");
  const std::string problem = *read_file("docs/pddl/firewood.pddl");
  EXPECT_EQ(result_of_files(domain, problem), firewood_plan);
  for (const char* const line_end : {"\r\n", "\r", " ; é (\n\n", "\xC2\xA0\n"}) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char letter : domain) {
      saved += letter == '\n' ? line_end : std::string(1, static_cast<char>(std::toupper(letter)));
    }
    EXPECT_EQ(result_of_files(saved, problem), firewood_plan);
  }
}

TEST(Language, TypesHaveSubtypesAndUnions) {
  const std::string domain = R"((:types cat dog - pet pet cow - animal rock) (:predicates (fed ?x))
    (:action feed :parameters (?x - (either pet rock)) :effect (fed ?x)))";
  const std::string objects = "(:objects tom - cat bess - cow flint - rock)";
  EXPECT_EQ(result_of(domain, objects + "(:goal (fed tom))"), "1: (feed tom)");
  EXPECT_EQ(result_of(domain, objects + "(:goal (fed flint))"), "1: (feed flint)");
  EXPECT_EQ(result_of(domain, objects + "(:goal (fed bess))"), "nothing achieves '(fed bess)'");
}

TEST(Language, EqualityAndNegation) {
  const std::string domain = R"((:constants a b c) (:predicates (met ?x) (shy ?x))
    (:action greet :parameters (?x ?y)
      :precondition (and (not (= ?x ?y)) (not (shy ?y)) (= ?x a)) :effect (met ?x)))";
  EXPECT_EQ(result_of(domain, "(:init (shy b)) (:goal (met a))"), "1: (greet a c)");
  EXPECT_EQ(result_of(domain, "(:init (shy b) (shy c)) (:goal (met a))"),
            "nothing achieves '(met a)'");
  EXPECT_EQ(result_of(domain, "(:goal (and (= a a) (not (met b))))"), "0:");
  EXPECT_EQ(result_of(domain, "(:goal (= a b))"), "nothing achieves '(= a b)'");
}

TEST(Language, DeletesComeBeforeAdds) {
  EXPECT_EQ(result_of("(:predicates (p)) (:action a :effect (and (p) (not (p))))", "(:goal (p))"),
            "1: (a)");
}

TEST(Language, OneAtomCanMatchTwoPreconditions) {
  EXPECT_EQ(result_of(R"((:predicates (p ?x) (q ?x ?y))
    (:action a :parameters (?x ?y) :precondition (and (p ?x) (p ?y)) :effect (q ?x ?y)))",
                      "(:objects o) (:init (p o)) (:goal (q o o))"),
            "1: (a o o)");
}

TEST(Language, TheMetricSetsTheCosts) {
  const std::string domain = R"((:predicates (half) (there)) (:functions (total-cost) (fuel))
    (:action fly :effect (and (there) (increase (total-cost) 9) (decrease (fuel) 4)))
    (:action roll :effect (half))
    (:action walk :precondition (half) :effect (and (there) (increase (total-cost) 2.5))))";
  const std::string problem = "(:init (= (fuel) 9)) (:goal (there))";
  EXPECT_EQ(result_of(domain, problem), "1: (fly)");
  EXPECT_EQ(result_of(domain, problem + "(:metric minimize (total-cost))"), "2.5: (roll) (walk)");
  EXPECT_EQ(result_of(domain, problem + "(:metric minimize (- (* 10 (total-time)) (/ (fuel) 2)))"),
            "12: (fly)");
}

TEST(Language, NumericEffectsReadTheStateBeforeThem) {
  const std::string domain = R"((:functions (x) (y))
    (:action swap :effect (and (assign (x) (y)) (assign (y) (x))))
    (:action triple :precondition (< (+ (x) (y) 1) 9) :effect (scale-up (x) 3))
    (:action halve :precondition (not (<= y 1)) :effect (scale-down y 2)))";
  const std::string init = "(:init (= (x) 1) (= (y) 4))";
  EXPECT_EQ(result_of(domain, init + "(:goal (and (= (x) 4) (= (y) 1)))"), "1: (swap)");
  EXPECT_EQ(result_of(domain, init + "(:goal (and (= (- (x)) -2) (= 1 (y))))"),
            "2: (halve) (swap)");
  EXPECT_EQ(result_of(domain, init + "(:goal (= (* (x) (y)) 12))"), "1: (triple)");
}

TEST(Language, CostsCanDependOnTheState) {
  EXPECT_EQ(result_of(R"((:functions (total-cost) (n))
    (:action buy :effect (and (increase (n) 1) (increase (total-cost) (+ 1 (n))))))",
                      "(:init (= (n) 0)) (:goal (>= (n) 3)) (:metric minimize (total-cost))"),
            "6: (buy) (buy) (buy)");
}

TEST(Language, AStepCannotUseAnUndefinedNumber) {
  const std::string domain = R"((:predicates (done)) (:functions (x) (y))
    (:action define :effect (assign (x) 0))
    (:action bump :effect (increase (x) 1))
    (:action finish :effect (and (done) (assign (y) (/ 1 (x))))))";
  EXPECT_EQ(result_of(domain, "(:goal (done))"), "3: (define) (bump) (finish)");
  EXPECT_EQ(result_of(domain, "(:goal (not (= (x) 5)))"), "1: (define)");
}

TEST(Language, AnEndlessCounterEndsAtTheLimit) {
  EXPECT_EQ(result_of("(:functions (n)) (:action up :effect (increase (n) 2))",
                      "(:init (= (n) 0)) (:goal (= (n) 7))"),
            "the search reached its work limit");
}

TEST(ActionSets, PlanFromStatesThatTheProblemCannotReach) {
  const auto domain = parse(*read_file("docs/pddl/woodcutter.pddl"), "d");
  const auto objects = parse(R"((define (problem map) (:objects shed forest - place)
    (:init (wooded forest) (= (distance shed forest) 6)) (:goal (>= (wood) 1))))",
                             "p");
  auto task = ground(*read_model(&*domain, &*objects), Start::any);
  ASSERT_TRUE(task);
  for (std::size_t index = 0; index < task->values.size(); ++index) {
    const std::string& name = task->domain.variables[index].name;
    if (name == "(at shed)" || name == "(lies axe shed)") task->values[index] = 1;
  }
  planner::Search search;
  search.start(task->domain, task->request());
  EXPECT_EQ(search.advance(), planner::SearchStatus::solved);
  EXPECT_EQ(search.cost(), 9);
}

}  // namespace
}  // namespace wits::pddl
