#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/solver/terms.hpp"
#include "wits/diagnostics.hpp"

namespace wits::asp {

enum class Outcome : std::uint8_t {
  satisfiable,
  optimal,
  unsatisfiable,
  best_so_far,  ///< A budget ran out after an answer was found, which may not be the best.
  limit,        ///< A budget ran out before any answer was found.
  error,        ///< See the diagnostics.
};

/// The budget that ran out. Only `conflicts` and `rules` run out alike on every run.
enum class Limit : std::uint8_t { none, conflicts, rules, time, memory };

struct Cost {
  std::int32_t level = 0;
  std::int64_t sum = 0;
  bool operator==(const Cost& other) const { return level == other.level && sum == other.sum; }
};

struct Answer {
  Outcome outcome = Outcome::error;
  Limit limit = Limit::none;
  bool grounded_once = false;  ///< Whether the grounding for the request's ranges served.
  Terms atoms;                 ///< Without repeats, in the order of their bytes.
  std::vector<Cost> cost;      ///< Highest level first.
  Diagnostics diagnostics;     ///< Errors and clingo's warnings, at the user's own places.

  [[nodiscard]] bool found() const {
    return outcome == Outcome::satisfiable || outcome == Outcome::optimal ||
           outcome == Outcome::best_so_far;
  }
};

/// An answer as bytes, for a save or a recording, and back. Nothing if the bytes are malformed.
std::string pack(const Answer& answer);
std::optional<Answer> unpack_answer(std::string_view bytes);

}  // namespace wits::asp
