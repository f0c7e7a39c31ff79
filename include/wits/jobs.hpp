#pragma once

#include <cstdint>
#include <string>

namespace wits {

/// How much slow thinking, such as planning, a step may do.
struct JobOptions {
  /// A unit of work takes a few nanoseconds and counts the same on every machine, so results
  /// arrive on the same steps everywhere.
  std::uint64_t work_per_step = 250'000;
  /// Above 0, this is real-time mode: a step thinks for this much wall time, whatever the work.
  double seconds_per_step = 0;
  /// How many jobs may be half done at once. Each keeps the memory of its search.
  std::uint32_t long_jobs = 16;
  /// Whether equal requests share a result. It saves time, and in deterministic mode changes
  /// nothing else.
  bool cache = true;
};

/// How rule brains reach clingo.
struct SolverOptions {
  /// The most solves that run at once. Results never depend on it.
  std::uint32_t workers = 2;
  std::uint64_t max_memory_bytes = std::uint64_t{1} << 30;  ///< For each worker process.
  /// Solves on threads of this process, for trusted programs where no process can be started.
  bool in_process = false;
  /// A folder that gets each decision's facts, as a file that `wits think` reruns.
  std::string keep_facts;
};

/// Totals since the runtime began.
struct JobCounters {
  std::uint64_t requested = 0;
  std::uint64_t finished = 0;
  std::uint64_t waiting = 0;       ///< Queued or half done now. The rest were cancelled.
  std::uint64_t longest_wait = 0;  ///< Steps from a request to its result; 1 is the least.
  std::uint64_t work = 0;
  std::uint64_t plans = 0;    ///< Plans that were found.
  std::uint64_t replans = 0;  ///< Those that replaced one that failed, broke or was pre-empted.
  std::uint64_t solves = 0;   ///< Answers that rule brains got from the solver.
  // These two are no part of the runtime's state.
  std::uint64_t cache_hits = 0;
  double last_step_seconds = 0;  ///< In real-time mode.
};

}  // namespace wits
