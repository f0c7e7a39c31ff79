#pragma once

#include <memory>
#include <memory_resource>
#include <optional>
#include <span>

#include "wits/context.hpp"
#include "wits/host.hpp"
#include "wits/jobs.hpp"

namespace wits {

namespace detail {
struct Engine;
struct World;
}  // namespace detail

struct RuntimeOptions {
  std::uint64_t seed = 0;
  /// How many threads share a step, the caller's included. Results never depend on it.
  std::uint32_t threads = 1;
  /// The host's task system. Without one, the runtime starts `threads - 1` threads of its own.
  RunTasks run_tasks;
  /// Where agents' memory comes from. It must outlive the runtime and its snapshots, and be safe
  /// to call from several threads if `threads` is above 1.
  std::pmr::memory_resource* memory = std::pmr::new_delete_resource();
  Log log;
  /// Whether nothing blocks the view. Vision asks it, from any thread of the step, for targets
  /// within range and cone. Without it, nothing does.
  std::function<bool(Vec3 from, Vec3 to)> line_of_sight;
  JobOptions jobs;
  SolverOptions solver;
};

/// Names one run of one instruction.
struct Ticket {
  Agent agent;
  std::uint32_t slot = 0;
  std::uint32_t serial = 0;

  friend constexpr bool operator==(Ticket, Ticket) = default;
};

struct Instruction {
  enum class Order : std::uint8_t { start, stop };

  Order order = Order::start;
  Ticket ticket;
  std::uint32_t action = 0;  ///< ActionSetup::id.
  std::string_view name;
  std::span<const Value> arguments;  ///< In the order of the parameters; empty for a stop.
};

struct Placement {
  Agent agent;
  Vec3 position;
  Vec3 facing;
};

struct Spawned {
  Agent agent;
  Agent parent;
};

struct TraceEvent {
  enum class What : std::uint8_t { entered, returned, halted };

  Agent agent;
  std::uint32_t node = 0;  ///< An index into Brain::nodes.
  What what = What::entered;
  Status status = Status::running;  ///< What it returned.
};

/// A runtime's whole state, in memory. Taking one again reuses its room.
class Snapshot {
 public:
  Snapshot();
  Snapshot(Snapshot&&) noexcept;
  Snapshot& operator=(Snapshot&&) noexcept;
  ~Snapshot();

 private:
  friend class Runtime;
  std::unique_ptr<detail::World> world_;
};

/// Holds agents and steps them. Call it from one thread at a time, and not from inside a step,
/// where callbacks have their Context. Destroying it halts nothing.
class Runtime {
 public:
  explicit Runtime(RuntimeOptions options = {});
  Runtime(Runtime&&) noexcept;
  Runtime& operator=(Runtime&&) noexcept;
  ~Runtime();

  /// A new agent, which first decides in the next step. The handle is null, and `faults` says
  /// why, if the brain gives a shared key another type than an earlier brain did.
  Agent spawn(const Brain& brain);
  /// Halts whatever the agent runs. The next step lists the stops of its instructions.
  Error despawn(Agent agent);
  [[nodiscard]] bool alive(Agent agent) const;
  [[nodiscard]] std::size_t agent_count() const;
  [[nodiscard]] std::optional<Brain> brain(Agent agent) const;
  /// What its root gave last; nothing before its first tick.
  [[nodiscard]] std::optional<Status> status(Agent agent) const;

  /// The agent decides only every `steps` steps (1 to 255). Agents with one interval are spread
  /// evenly over the steps.
  Error set_interval(Agent agent, std::uint32_t steps);

  /// Reads a key of any scope as the agent sees it; nothing for a stale agent, a key of another
  /// brain or an unset entry.
  template <class T>
  [[nodiscard]] std::optional<T> get(Agent agent, const Key<T>& key) const {
    if constexpr (detail::Plain<T>) {
      if (const std::byte* const bytes = plain_bytes(agent, detail::insides(key)))
        return detail::load<T>(bytes);
    }
    return typed<T>(get_value(agent, detail::insides(key), ValueTraits<T>::type));
  }
  /// Writes a key of any scope, at once.
  template <class T>
  Error set(Agent agent, const Key<T>& key, const std::type_identity_t<T>& value) {
    if constexpr (detail::Plain<T>) {
      return set_plain(agent, detail::insides(key), value);
    } else {
      return set_value(agent, detail::insides(key), ValueTraits<T>::to(value));
    }
  }
  /// These read and write `values[i]` for `agents[i]`, faster than one by one. They give the first
  /// error, and still do the rest.
  template <detail::Plain T>
  Error get(std::span<const Agent> agents, const Key<T>& key,
            std::span<std::type_identity_t<T>> values) const;
  template <detail::Plain T>
  Error set(std::span<const Agent> agents, const Key<T>& key,
            std::span<const std::type_identity_t<T>> values);
  /// Writes several keys in one visit to each agent: `rows` has a value for each key, agent by
  /// agent.
  template <detail::Plain T>
  Error set(std::span<const Agent> agents, std::span<const Key<T>> keys,
            std::span<const std::type_identity_t<T>> rows);

  /// A group's key.
  template <class T>
  [[nodiscard]] std::optional<T> get(Group group, const Key<T>& key) const {
    return typed<T>(get_shared(group, detail::insides(key), ValueTraits<T>::type));
  }
  template <class T>
  Error set(Group group, const Key<T>& key, const std::type_identity_t<T>& value) {
    return set_shared(group, detail::insides(key), ValueTraits<T>::to(value));
  }
  /// A global key.
  template <class T>
  [[nodiscard]] std::optional<T> get(const Key<T>& key) const {
    return get(Group{}, key);
  }
  template <class T>
  Error set(const Key<T>& key, const std::type_identity_t<T>& value) {
    return set(Group{}, key, value);
  }

  /// Sets `position` and `facing` of an embodied agent. A zero `facing` sees all around.
  Error place(Agent agent, Vec3 position, Vec3 facing = {});
  /// The same for many agents, faster than one by one. It gives the first error.
  Error place(std::span<const Placement> placements);
  /// Listeners hear it in the next step.
  Error make_noise(const Noise& noise);
  Error send(Agent to, Symbol event, const Value& value = {}, Agent from = {});
  /// To every agent whose brain declares the event.
  Error broadcast(Symbol event, const Value& value = {});

  /// Advances the clock by `dt` seconds (0 to a day) and lets every agent that needs to decide.
  Error step(double dt);
  /// Steps completed.
  [[nodiscard]] std::uint64_t tick() const;
  [[nodiscard]] double time() const;

  /// What the host should start and stop, in order, good until the next step. An agent's stops of
  /// earlier instructions come before its starts.
  [[nodiscard]] std::span<const Instruction> instructions() const;
  /// Reports an instruction's success or failure, which its agent sees on its next tick.
  Error complete(Ticket ticket, Status result);
  /// The agents that callbacks spawned and despawned in the last step.
  [[nodiscard]] std::span<const Spawned> spawned() const;
  [[nodiscard]] std::span<const Agent> despawned() const;
  /// What went wrong in and since the last step, such as an index past a list's end or a loop that
  /// never yields. The node concerned fails, and everything else goes on.
  [[nodiscard]] const Diagnostics& faults() const;
  [[nodiscard]] JobCounters job_counters() const;

  /// Records each node that the agent ticks or halts. It changes no result, and costs nothing
  /// for other agents.
  Error set_tracing(Agent agent, bool on);
  /// The last step's events, for traced agents.
  [[nodiscard]] std::span<const TraceEvent> trace() const;

  /// Equal for equal histories, on any number of threads.
  [[nodiscard]] std::uint64_t state_hash() const;
  Error snapshot(Snapshot& into) const;
  /// Returns to a snapshot, of this runtime or another. No action is halted: the host restores its
  /// own side.
  Error restore(const Snapshot& snapshot);
  /// Bytes that agents and shared keys occupy.
  [[nodiscard]] std::size_t memory_used() const;

 private:
  friend struct detail::Access;
  [[nodiscard]] detail::Engine& insides() const { return *engine_; }

  template <class T>
  static std::optional<T> typed(const Value& value) {
    return value.is_set() ? std::optional<T>(ValueTraits<T>::from(value)) : std::nullopt;
  }

  /// Null unless the key can be read in place.
  [[nodiscard]] const std::byte* plain_bytes(Agent agent, const detail::KeyRef& key) const;
  [[nodiscard]] Value get_value(Agent agent, const detail::KeyRef& key, Type type) const;
  [[nodiscard]] Value get_shared(Group group, const detail::KeyRef& key, Type type) const;
  template <detail::Plain T>
  Error set_plain(Agent agent, const detail::KeyRef& key, T value);
  Error set_value(Agent agent, const detail::KeyRef& key, const Value& value);
  Error set_shared(Group group, const detail::KeyRef& key, const Value& value);

  std::unique_ptr<detail::Engine> engine_;
};

}  // namespace wits
