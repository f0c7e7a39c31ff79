#pragma once

// What a pool says to an engine, in a worker or in its own process. Each message gets one reply.
// Diagnostics in replies have no file: their lines and columns are those of the program's text.

#include <chrono>

#include "rules/solver/solver.hpp"
#include "rules/solver/wire.hpp"

namespace wits::asp {

using Clock = std::chrono::steady_clock;

/// A worker's first argument. It changes with the messages, so that strangers do not talk.
inline constexpr std::string_view protocol_version = "--serve=1";

/// A worker's exit status when an allocation fails.
inline constexpr int out_of_memory_status = 3;

/// Ranges are given up when they pass one of these.
inline constexpr std::uint64_t max_range_facts = 100'000;
inline constexpr std::uint64_t max_once_rules = 200'000;
inline constexpr std::chrono::milliseconds max_once_time{10'000};

enum class Ask : std::uint8_t {
  learn,  ///< key, show, program text, certain facts, possible facts
  solve,  ///< key, conflicts, rules, milliseconds, facts
  check,  ///< program text
};

/// The first byte of a reply. A worker that has started sends `answer`, with any error, unasked.
enum class Reply : std::uint8_t {
  answer,       ///< A packed answer follows.
  last_answer,  ///< The same, from a worker that wants to be replaced.
  unknown_key,  ///< It was never learnt, or is forgotten.
  learnt,
  ranges_refused,  ///< Nothing was learnt.
};

inline std::string reply_of(Reply kind, std::string_view rest = {}) {
  return std::string(1, static_cast<char>(kind)).append(rest);
}

inline Answer stopped_at(Limit limit) { return {.outcome = Outcome::limit, .limit = limit}; }

inline Answer failed_with(std::string cause, std::string hint = {}) {
  Answer answer;
  answer.diagnostics.error({}, std::move(cause), std::move(hint));
  return answer;
}

/// No budget is longer than a year, which keeps deadlines within the clock's range.
inline Clock::time_point deadline_after(std::chrono::milliseconds time) {
  constexpr std::chrono::milliseconds year = std::chrono::hours(24 * 365);
  return Clock::now() + (time.count() <= 0 || time > year ? year : time);
}

}  // namespace wits::asp
