#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <set>
#include <thread>

#include "asp/thinking.hpp"

namespace wits::asp {
namespace {

using std::chrono::milliseconds;

#if defined(__has_feature)
// NOLINTNEXTLINE(misc-redundant-expression): both are 0 in a plain build.
constexpr bool is_sanitized = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
constexpr bool is_sanitized = false;
#endif

std::vector<pid_t> own_children() {
  std::vector<pid_t> children;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    std::ifstream list(task.path() / "children");
    for (pid_t child = 0; list >> child;) children.push_back(child);
  }
  return children;
}

/// 0 for a process that has ended.
std::int64_t resident_kib(pid_t process) {
  std::int64_t pages = 0;
  std::ifstream(join("/proc/", process, "/statm")) >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE) / 1024;
}

template <class Condition>
bool comes_true(const Condition& condition) {
  for (int tries = 0; tries < 3000 && !condition(); ++tries)
    std::this_thread::sleep_for(milliseconds(10));
  return condition();
}

Answer solve_within(Solver& solver, const std::string& text, const Budget& budget) {
  Request request = request_for(text);
  request.budget = budget;
  return solver.solve(std::move(request));
}

Request unlimited(const std::string& text) {
  Request request = request_for(text);
  request.budget.time = {};
  return request;
}

void expect_working(Solver& solver) { EXPECT_EQ(spelt(solver.solve(request_for("a."))), "a "); }

TEST(AspBudgets, StopGroundingAndSearchInBothModes) {
  for (const bool in_process : {false, true}) {
    Solver solver({.in_process = in_process, .workers = 1});
    EXPECT_EQ(solve_within(solver, endless_rules, {.rules = 1000}).limit, Limit::rules);
    EXPECT_EQ(solve_within(solver, endless_rules, {.time = milliseconds(30)}).limit, Limit::time);
    const Answer counted = solve_within(solver, pigeons, {.conflicts = 200});
    EXPECT_EQ(counted.outcome, Outcome::best_so_far);
    EXPECT_EQ(counted.limit, Limit::conflicts);
    const Answer timed = solve_within(solver, pigeons, {.time = milliseconds(500)});
    EXPECT_EQ(timed.outcome, Outcome::best_so_far);
    EXPECT_EQ(timed.limit, Limit::time);
    EXPECT_THAT(spelt(timed), testing::HasSubstr("in("));
    const Answer none =
        solve_within(solver, pigeons + ":- P = 1..15, not in(P,_).", {.conflicts = 50});
    EXPECT_EQ(none.outcome, Outcome::limit);
    expect_working(solver);
  }
}

TEST(AspWorkers, OneThatCannotBeInterruptedIsEndedAndReplaced) {
  Solver solver({.workers = 1});
  const Answer answer = solve_within(solver, endless_join, {.time = milliseconds(50)});
  EXPECT_EQ(answer.outcome, Outcome::limit);
  EXPECT_EQ(answer.limit, Limit::time);
  EXPECT_THAT(own_children(), testing::IsEmpty());
  expect_working(solver);
}

TEST(AspWorkers, AreCappedInMemory) {
  if (is_sanitized) GTEST_SKIP() << "a sanitizer ends the worker with a report";
  Solver solver({.workers = 1, .max_memory_bytes = 32 << 20});
  EXPECT_EQ(solver.solve(unlimited(endless_rules)).limit, Limit::memory);
  expect_working(solver);
}

TEST(AspWorkers, OneThatDiesWhileIdleCostsNoDecision) {
  Solver solver({.workers = 1});
  expect_working(solver);
  const pid_t worker = own_children().at(0);
  kill(worker, SIGKILL);
  ASSERT_TRUE(comes_true([&] { return resident_kib(worker) == 0; }));
  expect_working(solver);
}

TEST(AspWorkers, AreReplacedAsTheirSymbolsGrow) {
  if (is_sanitized) GTEST_SKIP() << "a sanitizer holds on to freed memory";
  Solver solver({.workers = 1, .growth_bytes = 4 << 20});
  Request request = request_for("a :- s(_). #show a/0.");
  std::set<pid_t> workers;
  for (int decision = 0; decision < 100; ++decision) {
    request.facts = Terms().function("s", 1).string(join(decision, std::string(100'000, 'x')));
    ASSERT_EQ(spelt(solver.solve(request)), "a ");
    for (const pid_t worker : own_children()) workers.insert(worker);
  }
  EXPECT_GE(workers.size(), 3);
}

TEST(AspWorkers, MemoryStaysFlat) {
  if (is_sanitized) GTEST_SKIP() << "a sanitizer holds on to freed memory";
  const int decisions = std::getenv("WITS_LONG_TESTS") != nullptr ? 100'000 : 3000;
  // clingo keeps some bytes of each search, so even this needs a new worker now and then.
  Solver solver({.workers = 1, .growth_bytes = 6 << 20});
  Request request = request_for("{ p(X) } :- s(X). :~ p(X). [-X]");
  const auto ranges =
      std::make_shared<Ranges>(Ranges{{}, Terms().function("s", 1).interval(0, 99)});
  std::int64_t warm_host = 0;
  std::int64_t warm_worker = 0;
  for (int decision = 0; decision < decisions; ++decision) {
    request.facts = fact("s", decision % 99);
    request.ranges = decision % 4 == 0 ? nullptr : ranges;
    ASSERT_EQ(solver.solve(request).cost.at(0).sum, -(decision % 99));
    if (decision % 500 != 499) continue;
    for (const pid_t worker : own_children()) {
      if (warm_worker == 0) warm_worker = resident_kib(worker);
      ASSERT_LT(resident_kib(worker), warm_worker + (6 << 10));
    }
    if (warm_host == 0) warm_host = resident_kib(getpid());
    ASSERT_LT(resident_kib(getpid()), warm_host + 512);
  }
}

TEST(AspWorkers, DieWithTheirHost) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const pid_t host = fork();
  if (host == 0) {
    Solver solver({.workers = 1});
    expect_working(solver);
    const pid_t worker = own_children().at(0);
    const Ticket ticket = solver.submit(unlimited(endless_join));
    std::this_thread::sleep_for(milliseconds(100));
    _exit(write(ends[1], &worker, sizeof worker) > 0 ? 0 : 1);
  }
  close(ends[1]);
  pid_t worker = 0;
  ASSERT_EQ(read(ends[0], &worker, sizeof worker), sizeof worker);
  close(ends[0]);
  waitpid(host, nullptr, 0);
  EXPECT_TRUE(comes_true([&] { return resident_kib(worker) == 0; }));
}

TEST(AspWorkers, SayWhatIsMissing) {
  for (const bool in_process : {false, true}) {
    Solver solver({.in_process = in_process, .library = "libno-clingo.so"});
    EXPECT_THAT(spelt(solver.solve(request_for("a."))), testing::HasSubstr("apt install gringo"));
    EXPECT_THAT(to_string(solver.check(*compile_text("a."))),
                testing::StartsWith("a.asp: rules need clingo"));
  }
  Solver lost({.worker_program = "/no/such/worker"});
  EXPECT_THAT(spelt(lost.solve(request_for("a."))), testing::HasSubstr("WITS_ASP_WORKER"));
  Solver stranger({.worker_program = "true"});
  EXPECT_THAT(spelt(stranger.solve(request_for("a."))), testing::HasSubstr("did not start"));
}

TEST(AspTickets, CancellingFreesTheThreads) {
  for (const bool in_process : {false, true}) {
    Solver solver({.in_process = in_process, .workers = 1});
    Ticket running = solver.submit(unlimited(pigeons));
    Ticket queued = solver.submit(unlimited(endless_join));
    Ticket wanted = solver.submit(request_for("a."));
    std::this_thread::sleep_for(milliseconds(30));
    EXPECT_FALSE(running.poll());
    EXPECT_FALSE(wanted.ready());
    queued = {};
    running.cancel();
    ASSERT_TRUE(comes_true([&] { return wanted.ready(); }));
    EXPECT_EQ(spelt(wanted.poll().value_or(Answer())), "a ");
    EXPECT_FALSE(wanted);
  }
}

TEST(AspTickets, OutliveTheSolverAndItsThreads) {
  std::array<Ticket, 2> tickets;
  {
    Solver solver({.workers = 1});
    for (Ticket& ticket : tickets) ticket = solver.submit(unlimited(endless_join));
    std::this_thread::sleep_for(milliseconds(30));
  }
  EXPECT_THAT(own_children(), testing::IsEmpty());
  for (Ticket& ticket : tickets) EXPECT_THAT(spelt(ticket.wait()), testing::HasSubstr("shut down"));
}

TEST(AspTickets, ManyThreadsAndProgramsShareAPool) {
  Solver solver;
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int thread = 0; thread < 4; ++thread) {
    threads.emplace_back([&solver, thread] {
      // More programs than a worker remembers.
      for (int number = 1000 * thread; number < 1000 * thread + 300; ++number) {
        const Request request =
            request_for(join("p(X,", number, ") :- s(X). #show p/2."), fact("s", thread));
        const Answer answer =
            number % 2 == 0 ? solver.solve(request) : solver.submit(request).wait();
        EXPECT_EQ(spelt(answer), join("p(", thread, ",", number, ") "));
      }
    });
  }
}

TEST(AspTickets, ThreadsThatGroundAtOnceInOneProcessKeepTheirOwnFacts) {
  // Long enough for one grounding to begin and end within another.
  Request request =
      request_for("p(X*Y) :- s(X), Y = 1..3000. m(M) :- M = #max{X:p(X)}. #show m/1.");
  Solver solver({.in_process = true, .workers = 4});
  std::vector<Ticket> tickets;
  for (int number = 1; number <= 24; ++number) {
    request.facts = fact("s", number);
    tickets.push_back(solver.submit(request));
  }
  for (int number = 1; number <= 24; ++number) {
    EXPECT_EQ(spelt(tickets[number - 1].wait()), join("m(", 3000 * number, ") "));
  }
}

TEST(AspAnswers, HoldTheDecisionsWhateverIsShown) {
  Request request =
      request_for("a. applyAction(0,go). applyAction(1). setOnActuator(x). #show a/0.");
  request.show = Show::decisions;
  EXPECT_EQ(spelt(Solver().solve(request)), "applyAction(0,go) setOnActuator(x) ");
}

}  // namespace
}  // namespace wits::asp
