#pragma once

#include "runtime/why/evidence.hpp"

namespace wits::detail {

/// A run that can be gone through again.
class Past {
 public:
  virtual ~Past() = default;

  /// The ticks that it can go to at once, in rising order.
  [[nodiscard]] virtual std::vector<std::uint64_t> snapshots() const = 0;
  virtual Diagnostics seek(std::uint64_t tick) = 0;
  virtual Diagnostics step() = 0;
  virtual Runtime& runtime() = 0;
  /// After a seek to a snapshot: what ChangeIndex gave for the stretch before it, or nothing.
  [[nodiscard]] virtual std::span<const std::uint32_t> changes() const = 0;
};

Result<Explanation> inquire(Past& past, const Question& question);
/// With what happened since the last snapshot. It leaves the past at `tick`.
Result<Mind> recall_mind(Past& past, std::uint32_t agent, std::uint64_t tick);

}  // namespace wits::detail
