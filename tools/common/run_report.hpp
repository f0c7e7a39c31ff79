#pragma once

#include <map>

#include "console.hpp"
#include "stage/play/stage.hpp"

namespace wits::cli {

/// The times of a run's ticks. Its size does not grow with the run.
class RunTimes {
 public:
  /// Makes the next tick, and counts its time.
  void tick(stage::Stage& stage);

  [[nodiscard]] double wits_ns_per_agent_tick() const { return per_agent_tick(total_.wits); }
  [[nodiscard]] double stage_ns_per_agent_tick() const { return per_agent_tick(total_.stage); }
  /// Wits's share of a tick that this fraction of the ticks stay within.
  [[nodiscard]] double step_ms(double fraction) const;

 private:
  [[nodiscard]] double per_agent_tick(std::chrono::nanoseconds time) const;

  stage::TickTime total_;
  std::uint64_t ticks_ = 0;
  std::uint64_t agent_ticks_ = 0;
  /// How many ticks took each time, rounded to its first eight bits.
  std::map<std::uint64_t, std::uint64_t> histogram_;
};

struct RunReport {
  const stage::Stage& stage;
  const RunTimes& times;
  std::vector<stage::MetricValue> metrics;

  [[nodiscard]] Json json() const;
  void print() const;
};

/// One for each place, with a count.
Diagnostics fault_warnings(const stage::Stage& stage);

}  // namespace wits::cli
