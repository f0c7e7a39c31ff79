#pragma once

// How a technique takes part in a step beyond ticking its behaviours.

#include <memory>
#include <span>

#include "core/allocator.hpp"
#include "core/random.hpp"
#include "runtime/save/archive.hpp"
#include "wits/detail/definition.hpp"

namespace wits::detail {

struct Engine;
struct Population;
struct Worker;
struct World;

/// What a service is told when it is loaded. Hot reloading saves and loads too.
struct Loading {
  /// Its world has all its agents again, under the handles that they had.
  Engine& engine;
  /// For each population, whether its brain is another than the one that it was saved with.
  std::span<const std::uint8_t> edited;
};

/// State that a technique keeps for a whole runtime. A runtime has one of each type that its brains
/// ask for. Every call here is made from one thread; while agents decide, it is only read.
/// Each type has a `static constexpr std::string_view name`, by which saves know it for ever.
class Service {
 public:
  virtual ~Service() = default;

  /// Becomes a copy of another of its type, for snapshots. What is rebuilt each step can be left
  /// out.
  virtual void assign(const Service& other) = 0;
  virtual void hash(Hasher& hasher) const = 0;
  /// Writes all that `hash` covers, with nothing that depends on the process. It may be called on a
  /// snapshot, from another thread.
  virtual void save(ArchiveWriter& /*out*/, const World& /*world*/) const {}
  /// Called on a new service. Bad bytes fail the reader, which refuses the save. Afterwards agents
  /// whose edited brain asks for it anew get `on_spawn`, and those whose no longer does
  /// `on_despawn`.
  virtual void load(ArchiveReader& /*in*/, const Loading& /*loading*/) {}
  /// The same for what belongs to one agent. It is loaded into a new agent, after `on_spawn`.
  virtual void save_agent(ArchiveWriter& /*out*/, const World& /*world*/, Agent /*agent*/) const {}
  virtual void load_agent(ArchiveReader& /*in*/, Engine& /*engine*/, Agent /*agent*/) {}
  /// In a replay, does again what the host did when it passed these bytes to Engine::note_input.
  virtual void replay_input(ArchiveReader& /*in*/, Engine& /*engine*/) {}

  virtual void begin_step(Engine& /*engine*/) {}
  /// Receives what an agent passed to Worker::post, in agent order. The agent may be gone by now.
  virtual void commit(Engine& /*engine*/, Agent /*from*/, std::span<const std::byte> /*posted*/) {}
  virtual void end_step(Engine& /*engine*/) {}
  // These two are called for agents of the brains that asked for this service.
  virtual void on_spawn(Engine& /*engine*/, Agent /*agent*/) {}
  /// After the agent's behaviours were halted, and before its keys are released.
  virtual void on_despawn(Engine& /*engine*/, Agent /*agent*/) {}
};

/// Its address is its identity.
struct ServiceType {
  std::string_view name;
  std::unique_ptr<Service> (*make)(Memory* memory);
};

template <class T>
inline constexpr ServiceType service_type{T::name, [](Memory* memory) -> std::unique_ptr<Service> {
                                            return std::make_unique<T>(memory);
                                          }};

/// Work that a brain does for a block of agents at a time. It is part of the immutable program.
class Pass {
 public:
  virtual ~Pass() = default;

  /// Once a step for a brain that has agents, from one thread, after the services have begun.
  virtual void begin_step(Engine& /*engine*/, const Population& /*population*/) const {}
  /// Before it is known who is awake. It may write agents' keys, which wakes them.
  virtual void sense(Worker& /*worker*/) const {}
  /// Just before the agents in `slots` of the worker's block are ticked.
  virtual void prepare(Worker& /*worker*/, std::span<const std::uint16_t> /*slots*/) const {}

  // These two are called from one thread, with the worker at the agent.
  /// Once its keys have their initial values, and before anyone else sets them.
  virtual void on_spawn(Worker& /*worker*/) const {}
  /// After its behaviours were halted.
  virtual void on_despawn(Worker& /*worker*/) const {}
};

}  // namespace wits::detail
