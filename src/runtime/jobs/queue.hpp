#pragma once

#include "runtime/jobs/job.hpp"

namespace wits::detail {

/// A runtime's jobs. New ones get a first turn in the order of their requests, which is enough for
/// most. The rest are long, and take turns among themselves. Each kind gets half of the budget if
/// it needs it, so neither a crowd nor a hard search starves the other.
class JobQueue final : public Service {
 public:
  static constexpr std::string_view name = "jobs";

  /// A job is cancelled by the owner's record alone: its serial there moves on.
  struct Job {
    const JobSite* site;
    Agent owner;
    std::uint32_t serial;
    std::int64_t requested_at;
  };

  explicit JobQueue(Memory* memory)
      : memory_(memory),
        fresh_(memory),
        deferred_(memory),
        desks_(memory),
        outside_(memory),
        spare_(memory) {}

  void assign(const Service& other) override;
  void hash(Hasher& hasher) const override;
  void save(ArchiveWriter& out, const World& world) const override;
  void load(ArchiveReader& in, const Loading& loading) override;
  void load_agent(ArchiveReader& in, Engine& engine, Agent agent) override;
  void commit(Engine& engine, Agent from, std::span<const std::byte> posted) override;
  void end_step(Engine& engine) override;

  [[nodiscard]] JobCounters counters(const World& world) const;

 private:
  class Budget;

  /// A job that was started.
  struct Desk {
    Job job;
    const WorkType* type;
    std::unique_ptr<Work> work;
    bool pauses = false;  ///< Until the next step.
  };

  Desk open_desk(const Job& job, const WorkType& type);
  /// Queues again the jobs that the agent's record says are pending.
  void ask_again(const World& world, Agent agent);
  void drop_cancelled(const World& world);
  void serve_fresh(Engine& engine, const Job& job, Budget& budget);
  void serve_long(Engine& engine, Budget& budget);
  [[nodiscard]] bool has_long_work(const Engine& engine) const;
  void serve_outside(Engine& engine, Budget& budget);
  /// Moves the desk of a job that needs no place among the long ones; false for any other.
  bool put_away(Desk& desk, TurnResult::Next next);
  TurnResult::Next take_turn(Engine& engine, Desk& desk, bool first, Budget& budget);

  Memory* memory_;
  Vector<Job> fresh_;
  Vector<Job> deferred_;  ///< Long jobs that found no free desk, and will start again.
  Vector<Desk> desks_;    ///< In the order of their next turns.
  Vector<Desk> outside_;  ///< Those that hold no place while they wait.
  Vector<Desk> spare_;    ///< Kept for their buffers.
  /// How much more work fresh jobs have had than long ones, since both had some to do.
  std::int64_t fresh_lead_ = 0;
  JobCounters counters_;
};

}  // namespace wits::detail
