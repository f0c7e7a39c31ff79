#pragma once

#include "runtime/service.hpp"

namespace wits::detail {

/// The one service that holds memory of the agents' own, which Runtime::memory_used counts.
class BeliefService : public Service {
 public:
  static constexpr std::string_view name = "beliefs";

  [[nodiscard]] virtual std::size_t memory_used() const = 0;
};

}  // namespace wits::detail
