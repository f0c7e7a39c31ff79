#include <mutex>

#include "runtime/why/observer.hpp"
#include "wits/why.hpp"

namespace wits {
namespace detail {
namespace {

class PlanTally final : public Observer {
 public:
  static constexpr char tag = 0;

  PlanTally() : Observer(&tag) {}

  void on_plan_failure(Worker& worker, Spot spot, std::string_view why) override {
    const Location& where = spot.text->where;
    const auto tick = static_cast<std::uint64_t>(worker.tick) + 1;
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find_if(failures, [&](const PlanFailure& failure) {
      return failure.where.line == where.line && failure.where.column == where.column &&
             failure.why == why && failure.where.file_name() == where.file_name();
    });
    if (known == failures.end()) {
      if (failures.size() < most_reasons)
        failures.push_back({where, std::string(why), 1, worker.agent(), tick});
      return;
    }
    ++known->count;
    // Threads come here in any order.
    if (known->first_tick == tick && worker.index < known->first_agent.index)
      known->first_agent = worker.agent();
  }

  std::vector<PlanFailure> failures;

 private:
  static constexpr std::size_t most_reasons = 1000;

  std::mutex mutex_;
};

}  // namespace
}  // namespace detail

Error count_plan_failures(Runtime& runtime) {
  detail::Engine& engine = detail::insides(runtime);
  if (engine.busy) return Error::in_step;
  if (detail::find_observer<detail::PlanTally>(engine) == nullptr)
    engine.observers.push_back(std::make_shared<detail::PlanTally>());
  return Error::none;
}

std::vector<PlanFailure> plan_failures(const Runtime& runtime) {
  const auto* const tally = detail::find_observer<detail::PlanTally>(detail::insides(runtime));
  if (tally == nullptr || detail::insides(runtime).busy) return {};
  std::vector<PlanFailure> failures = tally->failures;
  std::ranges::stable_sort(failures, {}, [](const PlanFailure& failure) {
    return std::pair(failure.first_tick, failure.first_agent.index);
  });
  return failures;
}

}  // namespace wits
