#pragma once

// Slow thinking. A behaviour asks through a JobSite; at the end of a step the queue gives turns to
// the site's Work, which reads the agent's keys and at last writes its result into the agent.

#include "runtime/worker.hpp"

namespace wits::detail {

class Compiler;
class JobSite;

/// What a job has for one turn. Turns are taken one at a time, while no agent decides.
struct Turn {
  Worker& worker;  ///< It points at the job's owner.
  const JobSite& site;
  JobCounters& counters;
  std::uint64_t allowance;  ///< The work that it should stop after.

  /// In a replay a job must send nothing out of the process, and wait for nothing.
  [[nodiscard]] bool is_replay() const;
  /// Everything that reaches a job from outside comes through here. `poll` tells whether it has
  /// arrived, and if so fills `into`. A recording notes both; a replay gives them without `poll`.
  template <class Poll>
  bool receive(Bytes& into, const Poll& poll) const {
    bool arrived = !is_replay() && poll(into);
    pass_through_journal(arrived, into);
    return arrived;
  }

 private:
  void pass_through_journal(bool& arrived, Bytes& what) const;
};

struct TurnResult {
  enum class Next : std::uint8_t {
    more,       ///< It can go on at once.
    next_step,  ///< It waits for something outside.
    /// The same, but it holds none of the places of long jobs, so any number may wait. It gets one
    /// turn a step; in deterministic mode after all other jobs, and first in the step that it
    /// began.
    outside,
    done,  ///< It has delivered its result. The queue wakes the owner.
  };

  Next next = Next::done;
  std::uint64_t work = 0;
};

/// The state of a job in progress. It is reused for job after job, and keeps its buffers.
class Work {
 public:
  virtual ~Work() = default;

  /// Becomes a copy of another of its type, for snapshots.
  virtual void assign(const Work& other) = 0;
  virtual void hash(Hasher& hasher) const = 0;
  /// As for a Service. It is loaded only into the brain that it was saved with: in an edited one
  /// its job starts again. Whatever it waited for outside, it must ask for again in its next turn.
  virtual void save(ArchiveWriter& /*out*/) const {}
  virtual void load(ArchiveReader& /*in*/, const JobSite& /*site*/) {}
  /// The first turn of a job.
  virtual TurnResult start(const Turn& turn) = 0;
  virtual TurnResult resume(const Turn& turn) = 0;
  /// The job that it started will get no more turns.
  virtual void abandon() {}
};

/// Its address is its identity.
struct WorkType {
  std::unique_ptr<Work> (*make)(Memory* memory);
};

template <class T>
inline constexpr WorkType work_type{
    [](Memory* memory) -> std::unique_ptr<Work> { return std::make_unique<T>(memory); }};

/// A place in a brain that has at most one job for each agent. A technique derives from it, to give
/// its Work what it needs.
class JobSite {
 public:
  JobSite(Compiler& compiler, const WorkType& type);
  JobSite(const JobSite&) = delete;  // Its program points to it.

  /// Does nothing if the agent's job is pending already.
  void request(Worker& worker) const;
  /// Does nothing if there is no job.
  void cancel(std::byte* record) const { store(record + serial_, (serial(record) + 1) & ~1U); }
  [[nodiscard]] bool pending(const std::byte* record) const { return serial(record) % 2 != 0; }

  /// Odd while a job is pending, and different for each job.
  [[nodiscard]] std::uint32_t serial(const std::byte* record) const {
    return load<std::uint32_t>(record + serial_);
  }
  /// Tells the sites of a brain apart.
  [[nodiscard]] std::uint32_t id() const { return serial_; }
  [[nodiscard]] const WorkType& type() const { return type_; }
  /// The node that it belongs to, in Program::nodes.
  [[nodiscard]] std::uint32_t owner_node() const { return owner_node_; }

 private:
  const WorkType& type_;
  std::uint32_t owner_node_;
  std::uint32_t service_;
  std::uint32_t serial_;  ///< Where in the record it lies.
};

}  // namespace wits::detail
