#pragma once

#include "rules/solver/platform.hpp"
#include "rules/solver/protocol.hpp"

namespace wits::asp {

/// The way to an engine, in a worker or in this process.
class Link {
 public:
  static Result<std::unique_ptr<Link>> open(const SolverOptions& options, const GiveUp& give_up);
  virtual ~Link() = default;

  /// Nothing if the engine is lost, or `give_up` ended it.
  virtual std::optional<std::string> exchange(std::string_view message, const GiveUp& give_up) = 0;
  /// Why it was lost.
  virtual Answer loss() = 0;
};

}  // namespace wits::asp
