#include "core/random.hpp"
#include "core/text.hpp"
#include "pddl/texts.hpp"

namespace wits::pddl {
namespace {

using testing::HasSubstr;

constexpr const char* declarations = "(:predicates (p) (at ?x)) (:functions (f) (total-cost))\n";

std::string faults_of(const std::string& domain, const std::string& problem) {
  const auto solution = solve_texts(domain, problem);
  EXPECT_FALSE(solution) << domain << problem;
  return to_string(solution.diagnostics());
}

using Rows = std::vector<std::pair<std::string, std::string>>;

TEST(Faults, InTheSyntaxHaveTheirPlace) {
  for (const auto& [text, fault] :
       Rows{{"", "1:1: expected (define"},
            {"(define (domain d)\r\n (:predicates (p)\r\n (:action a))",
             "2:2: this '(' is never closed"},
            {"(define (domain é)))", "1:20: this ')' closes nothing"},
            {"(define (domain d))\n(:action a)", "2:1: this comes after the end"},
            {std::string("(\0d\0", 4),
             "1:2: a control character is not PDDL; save the file as UTF-8"},
            {std::string(100'000, '('), "1:101: parentheses nest deeper than 100 levels"},
            {problem_of(""), "1:9: expected a domain, not a problem"}}) {
    EXPECT_THAT(faults_of(text, problem_of("(:goal (and))")), HasSubstr("d.pddl:" + fault));
  }
}

TEST(Faults, InADomainAreNamed) {
  for (const auto& [text, fault] :
       Rows{{"(:requirements :strips :ADL)", "3:24: requirement ':adl' is not supported"},
            {"(:durative-action a)", "3:1: ':durative-action' is not supported"},
            {"(:derived (p) (p))", "3:1: ':derived' is not supported"},
            {"(:functions (g) - object)", "3:19: ':object-fluents' is not supported"},
            {"(:action a :precondition (or (p) (p)))", "3:26: 'or' is not supported"},
            {"(:action a :precondition (exists (?x) (p)))", "3:26: 'exists' is not supported"},
            {"(:action a :precondition (not (and (p))))", "3:31: '(not (and ...))' is not"},
            {"(:action a :effect (when (p) (p)))", "3:20: 'when' is not supported"},
            {"(:action a :effect (forall (?x) (p)))", "3:20: 'forall' is not supported"},
            {"(:action a :efect (p))", "3:12: ':efect' is not supported; did you mean ':effect'?"},
            {"(:action a :effect (at))", "3:20: 'at' takes 1 argument, not 0"},
            {"(:action a :effect (at ?y))", "3:24: unknown parameter '?y'"},
            {"(:action a :effect (increase (total-cots) 1))",
             "3:31: unknown function 'total-cots'; did you mean 'total-cost'?"},
            {"(:action a :parameters (?x - thing))", "3:30: unknown type 'thing'"},
            {"(:action a :parameters (?x ?x))", "3:28: parameter '?x' is declared twice"},
            {"(:action a) (:action a)", "3:22: action 'a' is declared twice"},
            {"(:action a :effect (increase (total-cost) -2))", "3:10: '(a)' costs -2"},
            {"(:action a :effect (assign (total-cost) 2))", "3:10: action 'a' assigns or scales"},
            {"(:action a :effect (and (p) (increase (f) 1) (increase (total-cost) (f))))",
             "3:10: the cost of '(a)' is not a number from 0 to 1e15"}}) {
    const auto problem =
        problem_of("(:init (= (f) -1)) (:goal (p)) (:metric minimize (total-cost))");
    EXPECT_THAT(faults_of(domain_of(declarations + text), problem), HasSubstr("d.pddl:" + fault));
  }
}

TEST(Faults, InAProblemAreNamed) {
  for (const auto& [text, fault] :
       Rows{{"(:init (p))", "1:1: this problem has no (:goal ...)"},
            {"(:domain other)", "2:10: this problem is for domain 'other', not 'd'"},
            {"(:objects home) (:goal (at hone))", "2:28: unknown object 'hone'; did you mean"},
            {"(:objects a -place)", "2:13: '-place' is not a name"},
            {"(:objects a – place)", "2:13: '–' is not a name; write a plain '-'"},
            {"(:init (= (f) many))", "2:15: expected a number, not 'many'"},
            {"(:init (= (f) 1) (= (f) 2))", "2:18: this function already has another value"},
            {"(:init (at 10 (p)))", "2:8: ':timed-initial-literals' is not supported"},
            {"(:constraints (p))", "2:1: ':constraints' is not supported"},
            {"(:metric maximize (f))", "2:10: 'maximize' is not supported"},
            {"(:metric minimize (* (f) (f)))", "2:19: a metric that multiplies"}}) {
    EXPECT_THAT(faults_of(domain_of(declarations), problem_of(text)), HasSubstr("p.pddl:" + fault));
  }
}

TEST(Faults, AreAllReportedAtOnce) {
  const auto solution = solve_texts(domain_of("(:action a :precondition (x) :effect (y))"),
                                    problem_of("(:goal (z))"));
  EXPECT_EQ(solution.diagnostics().size(), 3U);
}

TEST(Faults, TooManyGroundActionsAreRefused) {
#ifndef NDEBUG
  GTEST_SKIP() << "only in an optimised build";
#endif
  std::string objects;
  for (int object = 0; object < 40; ++object) objects += join(" o", object);
  EXPECT_THAT(faults_of(domain_of("(:action a :parameters (?a ?b ?c ?d ?e ?f ?g ?h))"),
                        problem_of("(:objects" + objects + ") (:goal (and))")),
              HasSubstr("d.pddl:2:10: action 'a' leads to more than 1000000 ground actions"));
}

TEST(Faults, NoEditOfAFileCrashes) {
  const std::array texts{*read_file("docs/pddl/woodcutter.pddl"),
                         *read_file("docs/pddl/firewood.pddl")};
  const std::array<std::string, 9> insertions{" ",     " - ",     "()",       " ?p ",        " 1 ",
                                              "(not)", "(- (/))", "(either)", " (wood) (=) "};
  int refused = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    auto edited = texts;
    std::string& text = edited[seed % 2];
    const std::size_t at = text.find_first_of(" ()", random_bits(seed, 0) % (text.size() - 2));
    const std::size_t cut = seed % 4 < 2 ? 0 : text.find_first_of(" ()", at + 1) - at;
    text.replace(at, cut, insertions[random_bits(seed, 1) % insertions.size()]);
    const auto solution = solve_texts(edited[0], edited[1], {.max_work = 10'000});
    if (solution) continue;
    ++refused;
    EXPECT_GT(solution.diagnostics()[0].where.line, 0U) << text;
  }
  EXPECT_GT(refused, 200);
}

TEST(Check, ALoneFileIsCheckedAsFarAsItCanBe) {
  const auto read =
      reader_of(domain_of(declarations),
                problem_of("(:objects a - t) (:init (q a) (= (g b) 1)) (:goal (q b))"));
  EXPECT_EQ(to_string(check({"d.pddl"}, read)), "");
  EXPECT_EQ(to_string(check({"p.pddl"}, read)), "");
  EXPECT_THAT(to_string(check({"p.pddl", "d.pddl"}, read)), HasSubstr("unknown predicate 'q'"));
  EXPECT_THAT(to_string(check({"p.pddl"}, reader_of("", problem_of("(:init (q a)) (:goal (q))")))),
              HasSubstr("'q' takes 1 argument, not 0"));
}

}  // namespace
}  // namespace wits::pddl
