#pragma once

#include "memory/cell.hpp"
#include "runtime/block.hpp"
#include "wits/runtime.hpp"

namespace wits::detail {

/// One shared key, for all the brains that declare its name. An *instance* is an agent's index for
/// a published key, a group's number for a group's key, and 0 for a global one.
struct Column {
  std::string name;
  Type type;
  Scope scope;
  OwnedValue initial;  ///< What an instance holds before it is written.
  std::uint32_t cell_size;
  std::uint32_t instances = 0;
  Bytes cells;
  /// The step that first sees each instance's last change, and the latest of these.
  /// Published keys tell their agent directly instead.
  Vector<std::int64_t> seen_at;
  std::int64_t last_seen_at = -1;

  [[nodiscard]] const std::byte* cell(std::uint32_t instance) const {
    return cells.data() + std::size_t{instance} * cell_size;
  }
};

/// The agents of one brain.
struct Population {
  Brain brain;
  std::shared_ptr<const Program> traced;
  Vector<std::uint32_t> columns;  ///< For each of Program::shared_keys.
  /// For each column, the bit of this brain's key if any guard could read it; it may be shorter.
  Vector<std::uint32_t> watched_bits;
  Vector<std::uint32_t> services;  ///< For each of Program::services.
  Vector<std::uint32_t> blocks;
  Vector<std::uint32_t> open_blocks;  ///< Those with a free slot.
  std::size_t count = 0;
  std::int64_t lost_at = -1;  ///< The step that first sees the last despawn.
  /// The brains that hot reloading replaced with this one. Their keys stand for its own by name.
  std::vector<std::weak_ptr<const Program>> replaced;

  [[nodiscard]] bool replaces(const Program* earlier) const;
  /// The index of a key of this brain or of one that it replaced; `no_key` for any other.
  [[nodiscard]] std::uint32_t key_for(const KeyRef& key) const {
    return key.program == &program() ? key.index : key_for_earlier(key);
  }
  [[nodiscard]] std::uint32_t key_for_earlier(const KeyRef& key) const;

  [[nodiscard]] const Program& program() const { return insides(brain); }
};

/// A service that is copied with the world.
class OwnedService {
 public:
  OwnedService(const ServiceType& type, Memory* memory)
      : type_(&type), memory_(memory), service_(type.make(memory)) {}
  OwnedService(const OwnedService& other) : OwnedService(*other.type_, other.memory_) {
    service_->assign(*other.service_);
  }
  OwnedService(OwnedService&&) noexcept = default;
  OwnedService& operator=(const OwnedService& other);

  [[nodiscard]] const ServiceType* type() const { return type_; }
  Service& operator*() const { return *service_; }
  Service* operator->() const { return service_.get(); }

 private:
  const ServiceType* type_;
  Memory* memory_;
  std::unique_ptr<Service> service_;
};

inline constexpr std::uint32_t no_column = ~0U;

/// All that a runtime remembers. Copying one into another is a snapshot or a restore.
struct World {
  World(std::uint64_t random_seed, Memory* memory);

  /// Becomes equal to `other`, with all its room still from its own memory.
  void copy_from(const World& other);

  /// The block that has the agent's slot, whoever is in it; null if there is none.
  [[nodiscard, gnu::always_inline]] const Block* block_at(Agent agent) const {
    if (agent.index / block_size >= blocks.size() || agent.generation % 2 == 0) return nullptr;
    const Block& block = blocks[agent.index / block_size];
    return agent.index % block_size < block.capacity ? &block : nullptr;
  }
  /// The agent's block; null for a stale handle.
  [[nodiscard, gnu::always_inline]] const Block* block_of(Agent agent) const {
    const Block* const block = block_at(agent);
    return block != nullptr && block->generations[agent.index % block_size] == agent.generation
               ? block
               : nullptr;
  }
  [[nodiscard]] Block* block_of(Agent agent) {
    return const_cast<Block*>(std::as_const(*this).block_of(agent));
  }
  /// The handle of the agent that has this index now.
  [[nodiscard]] Agent agent_at(std::uint32_t index) const {
    return blocks[index / block_size].agent(index % block_size);
  }

  [[nodiscard]] Value read(std::uint32_t column, std::uint32_t instance) const {
    const Column& from = columns[column];
    return instance < from.instances ? read_cell(from.type, from.cell(instance), heap)
                                     : from.initial.view();
  }
  /// For an embodied agent that lives.
  [[nodiscard]] Vec3 position(std::uint32_t index) const {
    return load<Vec3>(columns[position_column].cell(index));
  }
  [[nodiscard]] Vec3 facing(std::uint32_t index) const {
    return load<Vec3>(columns[facing_column].cell(index));
  }

  /// Makes room for the instance. Whoever changes the cell then calls `note_change`.
  Cell cell(std::uint32_t column, std::uint32_t instance, Arena& arena);
  /// Wakes the agents that watch it.
  void note_change(std::uint32_t column, std::uint32_t instance);

  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] std::size_t memory_used() const;

  std::uint64_t seed;
  std::int64_t tick = 0;  ///< Steps completed.
  std::int64_t now = 0;   ///< Nanoseconds.
  double dt = 0;          ///< Of the last step.
  Vector<Block> blocks;
  Vector<Population> populations;
  Vector<Column> columns;
  std::uint32_t position_column = no_column;
  std::uint32_t facing_column = no_column;
  Heap heap;  ///< For the columns.
  Vector<OwnedService> services;
  Vector<Noise> noises;  ///< To be heard in the next step.
  /// The stops of agents that the host despawned, for the next step's list.
  Vector<Instruction> pending_stops;
  /// The names of loaded stops, whose actions a brain may no longer have.
  std::shared_ptr<const std::deque<std::string>> stop_names;
  /// For each interval, the phase that the next agent gets.
  std::array<std::uint8_t, 256> next_phase{};
};

/// The instance of a shared key that the agent with this record sees; past Group::limit if its
/// group's number is invalid.
inline std::uint32_t instance_of(const KeySlot& key, const std::byte* record, std::uint32_t index) {
  if (key.scope == Scope::group) return load<std::uint32_t>(record + key.group_offset);
  return key.scope == Scope::published ? index : 0;
}

}  // namespace wits::detail
