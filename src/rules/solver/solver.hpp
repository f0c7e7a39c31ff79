#pragma once

// Solving with clingo, in resident worker processes or in this one.
//
// Unless time or memory runs out, an answer depends only on the request and on clingo's version:
// not on the worker, on what it solved before, on the mode or on timing.

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "rules/dialect/program.hpp"
#include "rules/solver/answer.hpp"

namespace wits::asp {

/// Every fact that requests may hold, so that a program is grounded once for all of them. A request
/// that does not fit, or ranges that ground too large, are grounded afresh, at the same optimal
/// cost. Workers know ranges by their contents, and keep the most recently used groundings.
struct Ranges {
  Terms certain;   ///< Facts that every request repeats. They make the grounding smaller.
  Terms possible;  ///< Facts that may come. `interval` and `one_of` stand for many at once.
};

/// Zero means no limit.
struct Budget {
  std::uint64_t conflicts = 0;  ///< Of the search.
  std::uint64_t rules = 0;      ///< Of the ground program, facts included.
  /// Counted from when a worker takes the request up. Starting a worker does not count, and
  /// grounding once has an allowance of its own.
  std::chrono::milliseconds time{10'000};
};

enum class Show : std::uint8_t {
  decisions,  ///< `setOnActuator/1`, `applyAction/2` and `actionArgument/3`, whatever `#show` says.
  shown,      ///< What clingo would print.
};

inline bool is_decision(std::string_view name, std::uint32_t arity) {
  return (arity == 1 && name == "setOnActuator") || (arity == 2 && name == "applyAction") ||
         (arity == 3 && name == "actionArgument");
}

struct Request {
  std::shared_ptr<const Program> program;
  std::shared_ptr<const Ranges> ranges;  ///< May be null.
  Terms facts;                           ///< Move them in: copying is the caller's only big cost.
  Budget budget;
  Show show = Show::decisions;
};

struct SolverOptions {
  /// For trusted programs: memory has no cap, and clingo's symbols are never freed.
  bool in_process = false;
  /// The most requests that are solved at once. Workers start when they are first needed.
  std::uint32_t workers = 2;
  std::uint64_t max_memory_bytes = std::uint64_t{1} << 30;  ///< For each worker process.
  /// A worker that has grown by this much since it started is replaced between two requests.
  std::uint64_t growth_bytes = std::uint64_t{32} << 20;
  /// Empty for `$WITS_ASP_WORKER`, else `wits-asp-worker` beside this program, else the one of the
  /// build or the installation that this library is from, else the one on the `PATH`.
  std::string worker_program;
  /// clingo's shared library. Empty for `$WITS_CLINGO`, else the system's.
  std::string library;
};

class Pool;
struct Order;

/// A claim on an answer. Dropping it cancels the request. It may outlive its solver.
class Ticket {
 public:
  Ticket() = default;
  Ticket(Ticket&& other) noexcept = default;
  Ticket& operator=(Ticket&& other) noexcept;
  ~Ticket() { cancel(); }

  /// False once the answer is taken or the request is cancelled.
  explicit operator bool() const { return order_ != nullptr; }
  /// One atomic load.
  [[nodiscard]] bool ready() const;
  /// Takes the answer if it is there. Never blocks.
  std::optional<Answer> poll();
  /// Blocks until the answer is there, and takes it.
  Answer wait();
  /// Never blocks.
  void cancel();

 private:
  friend class Solver;

  std::shared_ptr<Pool> pool_;
  std::shared_ptr<Order> order_;
};

/// A pool of workers for any number of programs and agents. Any thread may call it. Making one
/// starts threads but no process; destroying one ends its workers, and open tickets get an error.
class Solver {
 public:
  explicit Solver(SolverOptions options = {});
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  /// Queues a request, first come first served. Never blocks.
  [[nodiscard]] Ticket submit(Request request);
  /// As `submit(request).wait()`, but this thread talks to the worker, which saves two handovers.
  Answer solve(Request request);
  /// clingo's errors of syntax and safety, or what to install. Grounds nothing. Blocks.
  Diagnostics check(std::shared_ptr<const Program> program);

 private:
  std::shared_ptr<Pool> pool_;
};

}  // namespace wits::asp
