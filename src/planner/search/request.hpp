#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "planner/search/domain.hpp"

namespace wits::planner {

/// Where a search gives up. Both count what the search does, so they are the same on any machine.
struct Limits {
  /// A unit of work is about one action looked at: a few nanoseconds.
  std::uint64_t work = 50'000'000;
  /// Bytes of states, queues and landmarks in use. Buffers may reserve up to twice as much.
  std::uint64_t memory = std::uint64_t{32} << 20;
};

/// For an action that `asks_context`: what it costs on top, or nothing if it cannot be done now.
using Context = std::function<std::optional<double>(ActionId)>;

/// One planning problem in a domain. Nothing in it is used after the call that takes it.
struct Request {
  std::span<const double> values;  ///< One for each variable.
  std::span<const Fact> goal;
  std::span<const Vec3> places;
  std::span<const std::uint8_t> allowed;  ///< One for each action; empty allows all.
  /// Asked once at most for each action, and only if it could help. Empty allows all at no cost.
  Context context;
  /// Above 1, a search is faster and its plan costs at most this many times the least.
  double weight = 1;
  Limits limits;

  [[nodiscard]] bool allows(ActionId action) const {
    return allowed.empty() || allowed[action] != 0;
  }
};

/// An action, done `count` times in a row.
struct Step {
  ActionId action = 0;
  std::uint32_t count = 1;

  bool operator==(const Step&) const = default;
};

/// Why there is no plan, or why a plan no longer works.
struct Failure {
  enum class Kind : std::uint8_t {
    no_failure,
    unachievable,  ///< Nothing achieves `fact`; `action`, if set, would but is unavailable.
    exhausted,     ///< Each condition can be achieved, but no sequence reaches the whole goal.
    work_limit,
    memory_limit,
    bad_cost,     ///< Of `action`: negative, not a number, or above `max_cost`.
    bad_request,  ///< It does not fit the domain, or its weight is below 1.
    unmet,        ///< `fact` is false before `action`, or at the end if there is no action.
    unavailable,  ///< `action` is not allowed, or its context refuses it.
  };

  Kind kind = Kind::no_failure;
  Fact fact = none;
  ActionId action = none;

  explicit operator bool() const { return kind != Kind::no_failure; }
  bool operator==(const Failure&) const = default;
};

/// A `bad_request` failure, or no failure.
Failure check_request(const Domain& domain, const Request& request);

/// One sentence for people, such as "nothing achieves 'has_axe'".
std::string describe(const Domain& domain, const Failure& failure);

}  // namespace wits::planner
