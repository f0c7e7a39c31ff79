#pragma once

#include <chrono>

#include "runtime/why/observer.hpp"
#include "wits/profile.hpp"

namespace wits::detail {

/// Reads the clock at each event, and gives the time since the last to the node that had the word.
class Profiler final : public Observer {
 public:
  static constexpr char tag = 0;

  explicit Profiler(const ProfileOptions& options);

  [[nodiscard]] Profile report() const;

  void begin_step(Engine& engine) override;
  void end_step(Engine& engine) override;
  void choose(const Block& block, AgentBits& chosen) const override;
  void after(Worker& worker, Work work, std::size_t pass) override;
  void begin_tick(Worker& worker) override;
  void on_node(Worker& worker, const TraceEvent& event) override;
  void end_tick(Worker& worker) override;
  void begin_turn(Worker& worker, std::uint32_t node) override;
  void end_turn(Worker& worker, std::uint32_t node) override;

 private:
  using Clock = std::chrono::steady_clock;

  /// Times are in nanoseconds.
  struct Tally {
    std::uint64_t ticks, succeeded, failed, halted;
    std::int64_t own, job, shared;
  };
  /// One thread's tallies of one brain. The last is for what belongs to no node.
  using Tallies = std::vector<Tally>;
  struct Open {
    std::uint32_t node;
    std::int64_t begin;
  };
  struct alignas(128) Desk {
    std::vector<Tallies> brains;
    std::vector<Open> open;  ///< Empty unless a timed agent is being ticked.
    std::vector<ProfileSpan> spans;
    std::int64_t last = 0;
  };
  struct Subject {
    Brain brain;
    std::shared_ptr<const Program> twin;
  };

  [[nodiscard]] std::int64_t now() const { return (Clock::now() - began_).count(); }
  [[nodiscard]] bool is_timed(std::uint32_t index) const { return index % options_.sample == 0; }
  Desk& desk_of(const Worker& worker);
  Tally& tally_of(const Worker& worker, std::uint32_t node);
  /// The time since the desk's last reading, without that of reading the clock.
  std::int64_t lap(Desk& desk) const;
  void keep_span(const Worker& worker, ProfileSpan::Of of, const Open& open);
  [[nodiscard]] BrainProfile report(std::size_t subject) const;

  ProfileOptions options_;
  Clock::time_point began_ = Clock::now();
  std::int64_t clock_cost_ = 0;
  std::vector<Subject> subjects_;
  std::vector<std::uint32_t> by_population_;  ///< Positions in `subjects_`.
  std::vector<Desk> desks_;                   ///< By worker. The stepping thread shares the first.
  std::vector<ProfileSpan> spans_;
  bool keeps_spans_;
  std::int64_t step_began_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace wits::detail
