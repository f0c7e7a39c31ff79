#pragma once

#include <atomic>
#include <mutex>
#include <unordered_set>

#include "rules/solver/pool/link.hpp"

namespace wits::asp {

/// What the lanes of a pool share.
class Commons {
 public:
  explicit Commons(SolverOptions given) : options(std::move(given)) {}

  /// Whether these ranges were too large for their program, so that no worker need try again.
  bool is_refused(std::uint64_t key);
  void refuse(std::uint64_t key);

  const SolverOptions options;
  std::atomic<bool> closing = false;

 private:
  std::mutex mutex_;
  std::unordered_set<std::uint64_t> refused_;
};

/// A place for one engine, which is started when needed and replaced when lost. Calls block.
class Lane {
 public:
  explicit Lane(Commons& commons) : commons_(commons) {}

  Answer solve(const Request& request, const std::atomic<bool>& cancelled);
  Answer check(const Program& program);

 private:
  /// A reply, or with `Reply::answer` also why there was none.
  struct Heard {
    Reply kind = Reply::answer;
    Answer answer;
    bool crashed = false;
  };

  Heard ask(std::string_view message, std::chrono::milliseconds time,
            const std::atomic<bool>* cancelled);
  Heard hear(std::string_view reply);
  bool connect();
  Heard teach(const Request& request, std::uint64_t key, const Ranges& ranges);
  Heard solve_with(const Request& request, const Ranges& ranges, std::uint64_t key,
                   const std::atomic<bool>& cancelled);

  Commons& commons_;
  std::unique_ptr<Link> link_;
  Diagnostics start_failure_;
  Clock::time_point next_start_;
};

}  // namespace wits::asp
