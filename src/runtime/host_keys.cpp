// How the host reads and writes keys between steps.

#include "runtime/engine.hpp"

namespace wits {
namespace {

Error error_of(detail::Outcome outcome) {
  if (succeeded(outcome)) return Error::none;
  return outcome == detail::Outcome::wrong_type ? Error::wrong_type : Error::out_of_range;
}

/// Unset if the value does not convert.
Value read_as(const Value& value, Type type, detail::Engine& engine) {
  if (value.type() == type || type.kind == Kind::any) return value;
  if (engine.busy) return {};  // The arena is not for several threads.
  engine.arena.reset();
  return convert_leniently(value, type, engine.arena).value_or(Value());
}

/// The agent's block if the key can be copied straight from its record; otherwise null.
[[gnu::always_inline]] inline detail::Block* direct_block(detail::Engine& engine, Agent agent,
                                                          const detail::KeyRef& key) {
  const detail::Block* const block = engine.busy ? nullptr : engine.world.block_at(agent);
  // The record is about to be touched anyway, so its own generation is the nearer one.
  const bool direct =
      block != nullptr && block->program == key.direct &&
      block->header(agent.index % detail::block_size).generation == agent.generation;
  return direct ? const_cast<detail::Block*>(block) : nullptr;
}

inline void set_published(detail::World& world, std::uint32_t column, std::uint32_t index,
                          Vec3 value, bool watched) {
  std::byte* const cell = world.columns[column].cells.data() + std::size_t{index} * sizeof(Vec3);
  if (!watched) return detail::store(cell, value);
  if (detail::exchange(cell, value)) world.note_change(column, index);
}

/// Calls `visit(i)` for each agent, having asked for the records of those a little further on.
template <class Visit>
Error each_prefetched(const detail::World& world, std::span<const Agent> agents, std::size_t values,
                      std::uint32_t offset, Visit visit) {
  if (agents.size() != values) return Error::out_of_range;
  constexpr std::size_t ahead = 16;
  Error first_error = Error::none;
  for (std::size_t i = 0; i < agents.size() + ahead; ++i) {
    if (i < agents.size() && agents[i].index / detail::block_size < world.blocks.size()) {
      const detail::Block& block = world.blocks[agents[i].index / detail::block_size];
      const std::byte* const record =
          block.record(std::min(agents[i].index % detail::block_size, block.capacity - 1));
      __builtin_prefetch(record, 1);
      __builtin_prefetch(record + std::min(offset, block.record_size), 1);
    }
    const Error error = i < ahead ? Error::none : visit(i - ahead);
    if (first_error == Error::none) first_error = error;
  }
  return first_error;
}

}  // namespace

const std::byte* Runtime::plain_bytes(Agent agent, const detail::KeyRef& key) const {
  detail::Block* const block = direct_block(*engine_, agent, key);
  return block == nullptr ? nullptr : block->record(agent.index % detail::block_size) + key.offset;
}

Value Runtime::get_value(Agent agent, const detail::KeyRef& key, Type type) const {
  const detail::World& world = engine_->world;
  const detail::Block* const block = world.block_of(agent);
  if (block == nullptr || block->program != key.program) return {};
  const detail::KeySlot& slot = key.program->slots[key.index];
  // While agents decide, their records are changing on other threads.
  if (engine_->busy && (slot.scope == Scope::agent || slot.scope == Scope::group)) return {};
  const std::byte* const record = block->record(agent.index % detail::block_size);
  return read_as(slot.scope == Scope::agent
                     ? read_cell(slot.type, record + slot.offset, block->heap)
                     : world.read(world.populations[block->population].columns[slot.offset],
                                  instance_of(slot, record, agent.index)),
                 type, *engine_);
}

Error Runtime::set_value(Agent agent, const detail::KeyRef& key, const Value& value) {
  if (engine_->busy) return Error::in_step;
  detail::Block* const block = engine_->world.block_of(agent);
  if (block == nullptr) return Error::stale_agent;
  if (block->program != key.program) return Error::unknown_key;
  return error_of(
      engine_->edit(*block, agent.index % detail::block_size, key.index, {.value = value}));
}

template <detail::Plain T>
Error Runtime::set_plain(Agent agent, const detail::KeyRef& key, T value) {
  detail::Block* const block = direct_block(*engine_, agent, key);
  if (block == nullptr) return set_value(agent, key, value);
  const std::uint32_t slot = agent.index % detail::block_size;
  if (detail::exchange(block->record(slot) + key.offset, value)) {
    block->note_change(slot, key.bit, engine_->world.tick);
  }
  return Error::none;
}

template <detail::Plain T>
Error Runtime::set(std::span<const Agent> agents, const Key<T>& key,
                   std::span<const std::type_identity_t<T>> values) {
  if (engine_->busy) return Error::in_step;
  return each_prefetched(engine_->world, agents, values.size(), key.ref().offset,
                         [&](std::size_t i) { return set_plain(agents[i], key.ref(), values[i]); });
}

template <detail::Plain T>
Error Runtime::get(std::span<const Agent> agents, const Key<T>& key,
                   std::span<std::type_identity_t<T>> values) const {
  return each_prefetched(engine_->world, agents, values.size(), key.ref().offset,
                         [&](std::size_t i) {
                           const std::optional<T> value = get(agents[i], key);
                           values[i] = value.value_or(T{});
                           if (value) return Error::none;
                           return engine_->busy      ? Error::in_step
                                  : alive(agents[i]) ? Error::unknown_key
                                                     : Error::stale_agent;
                         });
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define WITS_PLAIN_ACCESS(T)                                                                 \
  template Error Runtime::set_plain(Agent, const detail::KeyRef&, T);                        \
  template Error Runtime::get<T>(std::span<const Agent>, const Key<T>&, std::span<T>) const; \
  template Error Runtime::set<T>(std::span<const Agent>, const Key<T>&, std::span<const T>);
// NOLINTEND(bugprone-macro-parentheses)
WITS_PLAIN_ACCESS(bool)
WITS_PLAIN_ACCESS(int)
WITS_PLAIN_ACCESS(float)
WITS_PLAIN_ACCESS(double)
WITS_PLAIN_ACCESS(Vec3)
WITS_PLAIN_ACCESS(Symbol)
WITS_PLAIN_ACCESS(Agent)
#undef WITS_PLAIN_ACCESS

Value Runtime::get_shared(Group group, const detail::KeyRef& key, Type type) const {
  if (key.program == nullptr) return {};
  const KeyInfo& info = key.program->keys[key.index];
  if (info.scope != Scope::group && info.scope != Scope::global) return {};
  const detail::World& world = engine_->world;
  for (std::uint32_t column = 0; column < world.columns.size(); ++column) {
    if (world.columns[column].name != info.name) continue;
    return read_as(world.read(column, info.scope == Scope::group ? group.number : 0), type,
                   *engine_);
  }
  return read_as(info.initial, type, *engine_);
}

Error Runtime::set_shared(Group group, const detail::KeyRef& key, const Value& value) {
  if (engine_->busy) return Error::in_step;
  if (key.program == nullptr) return Error::unknown_key;
  const detail::KeySlot& slot = key.program->slots[key.index];
  if (slot.scope != Scope::group && slot.scope != Scope::global) return Error::unknown_key;
  if (group.number >= Group::limit) return Error::out_of_range;
  const detail::Population* const population = engine_->adopt(*key.program);
  if (population == nullptr) return Error::wrong_type;
  return error_of(engine_->edit_shared(population->columns[slot.offset],
                                       slot.scope == Scope::group ? group.number : 0,
                                       {.value = value}));
}

Error Runtime::place(Agent agent, Vec3 position, Vec3 facing) {
  if (engine_->busy) return Error::in_step;
  detail::World& world = engine_->world;
  const detail::Block* const block = world.block_of(agent);
  if (block == nullptr) return Error::stale_agent;
  if (block->program->position == detail::no_key) return Error::unknown_key;
  const auto& watched = world.populations[block->population].watched_bits;
  set_published(world, world.position_column, agent.index, position,
                watched[world.position_column] != 0);
  set_published(world, world.facing_column, agent.index, facing, watched[world.facing_column] != 0);
  return Error::none;
}

Error Runtime::place(std::span<const Placement> placements) {
  Error first_error = Error::none;
  for (const auto& [agent, position, facing] : placements) {
    const Error error = place(agent, position, facing);
    if (first_error == Error::none) first_error = error;
  }
  return first_error;
}

}  // namespace wits
