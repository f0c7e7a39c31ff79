#pragma once

// All the stores of a runtime.

#include "rdf/beliefs/foresight.hpp"
#include "rdf/beliefs/graphs.hpp"
#include "rdf/sparql/engine.hpp"
#include "runtime/belief_service.hpp"
#include "runtime/worker.hpp"

namespace wits::beliefs {

class Setup;

/// A store, as a brain refers to it.
struct Place {
  enum class Reach : std::uint8_t {
    own,     ///< The agent's beliefs.
    named,   ///< Another store that each agent has for itself, such as a behaviour's.
    shared,  ///< One for the whole runtime.
  };

  Reach reach = Reach::own;
  Symbol name;
  std::uint32_t bit = 0;  ///< In masks of keys.

  friend bool operator==(const Place&, const Place&) = default;
};

/// What one agent believes. While agents decide, only that agent's thread touches it.
struct Mind {
  struct Named {
    Symbol name;
    rdf::Store store;
  };
  /// The graph that came with an instruction's result.
  struct Outcome {
    std::uint32_t slot = 0;
    std::uint32_t serial = 0;
    rdf::Store graph;
  };

  explicit Mind(Memory* memory) : answers(memory), own(memory), named(memory), outcomes(memory) {}

  /// Becomes a copy, in its own memory.
  void assign(const Mind& other);
  void hash(Hasher& hasher) const;
  /// The bytes that it has allocated.
  [[nodiscard]] std::size_t bytes() const;
  void save(detail::ArchiveWriter& out) const;
  void load(detail::ArchiveReader& in);

  /// Null if it has never been written.
  [[nodiscard]] const rdf::Store* find(const Place& place) const;
  rdf::Store& open(const Place& place);
  [[nodiscard]] Memory* memory() const { return named.get_allocator().memory; }

  /// Makes it this agent's.
  void belong_to(Agent agent);
  /// The agent's term, which is spelled out and digested once for all its requests.
  [[nodiscard]] rdf::Binding self_as(std::uint32_t variable) const {
    return {variable, rdf::iri({self_text.data(), self_size}), self_id};
  }

  std::uint32_t generation = 0;  ///< Its agent's; 0 without one.
  std::uint32_t self_size = 0;
  rdf::TermId self_id = rdf::no_term;
  rdf::Trail trail;  ///< Of its last tick with a request. It is no state.
  /// For each ASK, a digest of all that it read with the answer in the lowest bit. It is no state.
  Vector<std::uint64_t> answers;
  rdf::Store own;
  Vector<Named> named;
  Vector<Outcome> outcomes;
  rdf::TermRoom self_text{};
};

/// A thread's room for requests. It is no state.
struct alignas(128) Desk {
  explicit Desk(Memory* memory)
      : engine(memory), projected(memory), graph(memory), spare(memory), ids(memory) {}

  rdf::Engine engine;
  rdf::Store projected;  ///< The keys of the agent that last needed them.
  rdf::Store graph;      ///< For a node to use within one tick.
  rdf::Store spare;      ///< For a function to use within one call.
  Vector<rdf::TermId> ids;
  std::vector<std::byte> bytes;
  std::string text;
  std::uint64_t evaluated = 0;  ///< Requests that were run.
  Foresight foresight;
  /// The call that is being handed to a service of the host's.
  const Call* call = nullptr;
  Respond respond;
};

/// Work on shared stores that an agent leaves to the end of the step: see Access::defer.
class Deferred {
 public:
  virtual ~Deferred() = default;
  /// Called from one thread, in agent order, with the worker at the agent if that still lives.
  virtual void commit(detail::Worker& worker) const = 0;
};

/// One write from outside the agent's own tick.
struct Delivery {
  Agent agent;  ///< Unused for a shared store.
  Symbol name;
  Place::Reach reach = Place::Reach::own;
  Merge way = Merge::add;
  std::array<std::uint8_t, 6> padding{};
};

class Minds final : public detail::BeliefService {
 public:
  struct Shared {
    Symbol name;
    rdf::Store store;
    std::int64_t seen_at = -1;    ///< The step that first sees its last change.
    Vector<std::uint64_t> seeds;  ///< Digests of the first knowledge that brains gave it.
  };

  explicit Minds(Memory* memory);
  /// A runtime's; null if no brain of it has beliefs.
  static Minds* find(const detail::World& world);

  /// Null if the agent is gone or has no beliefs.
  [[nodiscard]] Mind* mind(Agent agent) const;
  /// For an agent that lives and has beliefs.
  [[nodiscard]] Mind& mind_at(std::uint32_t index) const {
    return blocks_[index / detail::block_size][index % detail::block_size];
  }
  /// Those of the block that has this index.
  [[nodiscard]] std::span<Mind> minds_around(std::uint32_t index) const {
    return blocks_[index / detail::block_size];
  }
  [[nodiscard]] const Shared* shared(Symbol store) const {
    for (const Shared& one : shared_) {
      if (one.name == store) return &one;
    }
    return nullptr;
  }
  Shared& open_shared(Symbol store);
  [[nodiscard]] Desk& desk(const detail::Worker& worker) const;
  [[nodiscard]] Desk& host_desk() const { return *desks_.front(); }
  /// How many requests were run, rather than answered from memory.
  [[nodiscard]] std::uint64_t evaluated() const;

  /// Calls `write(rdf::Store&)`, and wakes those who wait for a change of that store. It gives what
  /// `write` gives, or false if there is no such agent. Not while agents decide.
  template <class Write>
  bool change(detail::World& world, Agent agent, const Place& place, const Write& write) {
    rdf::Store* const store = open(agent, place);
    if (store == nullptr) return false;
    const std::uint64_t before = store->hash();
    const bool done = write(*store);
    if (store->hash() != before) announce(world, agent, place);
    return done;
  }

  [[nodiscard]] std::size_t memory_used() const override;
  void assign(const Service& other) override;
  void hash(Hasher& hasher) const override;
  void save(detail::ArchiveWriter& out, const detail::World& world) const override;
  void load(detail::ArchiveReader& in, const detail::Loading& loading) override;
  void save_agent(detail::ArchiveWriter& out, const detail::World& world,
                  Agent agent) const override;
  void load_agent(detail::ArchiveReader& in, detail::Engine& engine, Agent agent) override;
  void replay_input(detail::ArchiveReader& in, detail::Engine& engine) override;
  void begin_step(detail::Engine& engine) override;
  /// What is posted is a `const Deferred*`, or a Delivery and then a parcel.
  void commit(detail::Engine& engine, Agent from, std::span<const std::byte> posted) override;
  void end_step(detail::Engine& engine) override;
  void on_spawn(detail::Engine& engine, Agent agent) override;
  void on_despawn(detail::Engine& engine, Agent agent) override;

 private:
  Mind& make_mind(Agent agent);
  /// Adds the brain's first knowledge to each shared store that has not had it.
  void seed_shared(detail::World& world, const Setup& setup);
  rdf::Store* open(Agent agent, const Place& place);
  void announce(detail::World& world, Agent agent, const Place& place);

  Memory* memory_;
  mutable Vector<Vector<Mind>> blocks_;  ///< As the world's.
  Vector<Shared> shared_;
  std::vector<std::unique_ptr<Desk>> desks_;  ///< The host's, then each worker's.
};

}  // namespace wits::beliefs
