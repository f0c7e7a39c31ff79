#pragma once

#include "runtime/worker.hpp"

namespace wits::detail {

/// In a runtime that has this service, a step ticks the one agent that it names, due or not, and
/// makes no pass over the others. Those miss their alarms, so whoever names agents keeps their
/// time. Such a runtime cannot be saved or recorded.
class Spotlight final : public Service {
 public:
  static constexpr std::string_view name = "spotlight";

  explicit Spotlight(Memory* /*memory*/) {}
  /// Null if the world has none.
  static Spotlight* find(const World& world) {
    const auto found =
        std::ranges::find(world.services, &service_type<Spotlight>, &OwnedService::type);
    return found == world.services.end() ? nullptr : &static_cast<Spotlight&>(**found);
  }

  void assign(const Service& /*other*/) override {}
  void hash(Hasher& /*hasher*/) const override {}

  Agent agent;  ///< With a null one, a step only gives jobs their turns.
};

/// Ticks one agent of the block.
void step_agent(Worker& worker, Block& block, std::uint32_t slot);

}  // namespace wits::detail
