#pragma once

#include "runtime/audience.hpp"
#include "runtime/journal.hpp"
#include "runtime/thread_pool.hpp"
#include "runtime/worker.hpp"

namespace wits::detail {

class Observer;

/// A Runtime's insides: the world, and the means to step it.
struct Engine {
  explicit Engine(RuntimeOptions settings);

  // step.cpp
  void step(double dt);
  /// Goes on from a copy of `next`. No action is halted.
  void replace_world(const World& next);
  /// Readies a worker for the present step.
  void brief(Worker& worker);

  // population.cpp
  /// The population of a brain, which is added if it is new; null if its shared keys conflict.
  Population* adopt(const Program& program);
  Agent spawn(const Program& program);
  /// Makes a new agent in a free slot that there is room for. No service hears of it.
  void fill_slot(Block& block, std::uint32_t slot);
  /// The agent must live. What its halting issues is left in `host` for `commit`.
  void despawn(Agent agent);

  // commit.cpp
  void commit(std::span<const Command> commands);
  /// Commits what halting issued, which may halt more agents.
  void commit_host();
  /// Keeps, for the next step's list, the stops of instructions that the host has been told of.
  void keep_stops();
  /// Changes a key of any scope at once, as the host does.
  Outcome edit(Block& block, std::uint32_t slot, std::uint32_t key, const Edit& change);
  Outcome edit_shared(std::uint32_t column, std::uint32_t instance, const Edit& change);
  /// Adds a fault, unless one from the same place is listed already.
  void report(Diagnostic fault);

  template <class T>
  T& service(const Population& population, std::uint32_t number) {
    return static_cast<T&>(*world.services[population.services[number]]);
  }

  [[nodiscard]] bool is_replay() const { return journal != nullptr && journal->is_replay(); }
  /// Gives `measure()`, a number that depends on the wall clock or the like. A recording notes it,
  /// and a replay gives that in its place. Call it from the stepping thread, while no agent
  /// decides.
  template <class Measure>
  std::uint64_t observe(const Measure& measure) {
    std::uint64_t number = is_replay() ? 0 : static_cast<std::uint64_t>(measure());
    if (journal != nullptr) journal->pass(number);
    return number;
  }
  /// Call it before the host changes a service between steps: see Service::replay_input.
  void note_input(const ServiceType& service, const ArchiveWriter& change);

  /// How much a worker had put out at some moment.
  struct Marks {
    std::size_t commands, instructions, trace, reported;
  };
  /// A run of blocks that one worker stepped, and what that put out.
  struct Share {
    const Worker* worker;
    Marks begin, end;
  };

  World world;
  bool busy = false;           ///< Callbacks may be running.
  Journal* journal = nullptr;  ///< Set while it is recorded or replayed.
  RuntimeOptions options;
  Arena arena;  ///< For one write of the host or the commit.
  Worker host;  ///< For halting outside the agents' own ticks.
  Vector<Worker> workers;
  std::unique_ptr<ThreadPool> pool;
  Vector<Share> shares;
  std::atomic<std::size_t> next_share = 0;
  Audiences audiences;

  Vector<Instruction> instructions;
  Vector<TraceEvent> trace;
  Vector<Spawned> spawned;
  Vector<Agent> despawned;
  Diagnostics faults;
  std::vector<std::shared_ptr<Observer>> observers;  ///< Those who watch agents or time them.

 private:
  void decide();
  void work(Worker& worker, std::size_t blocks_per_share);
  void gather();
  void even_out_room();
  void carry_out(const Command& command, Agent& newest);
};

}  // namespace wits::detail
