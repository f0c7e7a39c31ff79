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

/// A row is so short that calling memcpy would cost more than the copying.
inline void copy_row(std::byte* to, const std::byte* from, std::size_t size) {
  constexpr std::size_t piece = 16;
  if (size < piece) return void(std::memcpy(to, from, size));
  for (std::size_t at = 0; at + piece < size; at += piece) {
    std::memcpy(to + at, from + at, piece);
  }
  std::memcpy(to + size - piece, from + size - piece, piece);
}

/// If the agent watches none of these keys, it does not matter which of them really change: this
/// then notes them all.
inline bool note_unwatched(std::byte* record, std::uint32_t bits) {
  auto& header = *reinterpret_cast<detail::RecordHeader*>(record);
  if ((header.watch & bits) != 0) return false;
  header.changed |= bits;
  return true;
}

/// Calls `quick(i, block, slot, record)` for each agent whose key lies plainly in its record, and
/// `general(i)` for any other. It asks for the records of those a little further on.
template <class Quick, class General>
Error each_record(detail::Engine& engine, std::span<const Agent> agents, const detail::KeyRef& key,
                  Quick quick, General general) {
  constexpr std::size_t ahead = 16;
  Error first_error = Error::none;
  for (std::size_t i = 0; i < agents.size();) {
    detail::Block* const block = direct_block(engine, agents[i], key);
    if (block == nullptr) {
      const Error error = general(i++);
      if (first_error == Error::none) first_error = error;
      continue;
    }
    // Agents mostly come in runs from one block. Local copies: a record's bytes may alias anything.
    std::byte* const records = block->record(0);
    const std::size_t size = block->record_size;
    const std::uint32_t first = block->first_index;
    const std::uint32_t capacity = block->capacity;
    const std::uint32_t offset = key.offset;
    for (; i < agents.size(); ++i) {
      const Agent agent = agents[i];
      const std::uint32_t slot = agent.index - first;
      if (slot >= capacity || agent.generation % 2 == 0) break;
      std::byte* const record = records + slot * size;
      if (detail::load<std::uint32_t>(record) != agent.generation) break;
      const Agent coming = agents[std::min(i + ahead, agents.size() - 1)];
      const std::byte* further = records;
      if (coming.index - first < capacity) {
        further += (coming.index - first) * size;
      } else if (const detail::Block* const other = engine.world.block_at(coming)) {
        if (other->program == key.direct)
          further = other->record(coming.index % detail::block_size);
      }
      __builtin_prefetch(further, 1);
      __builtin_prefetch(further + offset, 1);
      quick(i, *block, slot, record);
    }
  }
  return first_error;
}

/// While it lives, the journal has a bulk write as a whole and hears nothing of its single writes.
class BulkNote {
 public:
  template <class T>
  BulkNote(detail::Engine& engine, std::span<const Agent> agents, std::span<const Key<T>> keys,
           std::span<const T> rows)
      : engine_(engine), journal_(engine.journal) {
    if (journal_ == nullptr) return;
    const auto& populations = engine.world.populations;
    const auto owner = std::ranges::find_if(populations, [&](const detail::Population& population) {
      return std::ranges::all_of(keys, [&](const Key<T>& key) {
        return detail::insides(key).direct == &population.program();
      });
    });
    if (owner == populations.end()) return;
    std::vector<std::uint32_t> indices;
    for (const Key<T>& key : keys) indices.push_back(detail::insides(key).index);
    journal_->note(detail::BulkInput{static_cast<std::uint32_t>(owner - populations.begin()),
                                     ValueTraits<T>::type.kind, agents, indices,
                                     std::as_bytes(rows)});
    engine.journal = nullptr;
  }
  BulkNote(const BulkNote&) = delete;
  ~BulkNote() { engine_.journal = journal_; }

 private:
  detail::Engine& engine_;
  detail::Journal* journal_;
};

/// Places those at the front who live in `block`, and gives how many.
std::size_t place_run(detail::World& world, detail::Block& block,
                      std::span<const Placement> placements) {
  const auto& watched = world.populations[block.population].watched_bits;
  const bool is_watched = (watched[world.position_column] | watched[world.facing_column]) != 0;
  // Local copies: the cells' bytes may alias anything.
  std::byte* const positions = world.columns[world.position_column].cells.data();
  std::byte* const facings = world.columns[world.facing_column].cells.data();
  const std::uint32_t* const generations = block.generations.data();
  const std::uint32_t first = block.first_index;
  const std::uint32_t capacity = block.capacity;
  std::size_t count = 0;
  for (const Placement& placement : placements) {
    const auto [index, generation] = placement.agent;
    const std::uint32_t slot = index - first;
    if (slot >= capacity || generations[slot] != generation || generation % 2 == 0) break;
    std::byte* const position = positions + std::size_t{index} * sizeof(Vec3);
    std::byte* const facing = facings + std::size_t{index} * sizeof(Vec3);
    if (is_watched && detail::test_bit(block.watching_place, slot)) {
      if ((block.header(slot).watch & detail::place_bit) == 0)
        detail::clear_bit(block.watching_place, slot);
      const bool moved = detail::exchange(position, placement.position);
      if (detail::exchange(facing, placement.facing) || moved)
        block.note_change(slot, detail::place_bit, world.tick);
    } else {
      detail::store(position, placement.position);
      detail::store(facing, placement.facing);
    }
    ++count;
  }
  return count;
}

}  // namespace

const std::byte* Runtime::plain_bytes(Agent agent, const detail::KeyRef& key) const {
  detail::Block* const block = direct_block(*engine_, agent, key);
  return block == nullptr ? nullptr : block->record(agent.index % detail::block_size) + key.offset;
}

Value Runtime::get_value(Agent agent, const detail::KeyRef& key, Type type) const {
  const detail::World& world = engine_->world;
  const detail::Block* const block = world.block_of(agent);
  const std::uint32_t index =
      block == nullptr ? detail::no_key : world.populations[block->population].key_for(key);
  if (index == detail::no_key) return {};
  const detail::KeySlot& slot = block->program->slots[index];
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
  const std::uint32_t index = engine_->world.populations[block->population].key_for(key);
  if (index == detail::no_key) return Error::unknown_key;
  if (engine_->journal != nullptr) {
    engine_->journal->note(
        {.verb = detail::Input::Verb::set, .agent = agent, .number = index, .value = value});
  }
  return error_of(engine_->edit(*block, agent.index % detail::block_size, index, {.value = value}));
}

template <detail::Plain T>
Error Runtime::set_plain(Agent agent, const detail::KeyRef& key, T value) {
  detail::Block* const block = direct_block(*engine_, agent, key);
  if (block == nullptr || engine_->journal != nullptr) return set_value(agent, key, value);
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
  if (values.size() != agents.size()) return Error::out_of_range;
  const BulkNote noted(*engine_, agents, std::span(&key, 1), values);
  const auto quick = [values, offset = detail::insides(key).offset, bit = detail::insides(key).bit,
                      tick = engine_->world.tick](std::size_t i, detail::Block& block,
                                                  std::uint32_t slot, std::byte* record) {
    if (note_unwatched(record, bit)) return detail::store(record + offset, values[i]);
    // Without a branch on whether the value is new, which would often be mispredicted.
    block.note_change(slot, bit * std::uint32_t{detail::exchange(record + offset, values[i])},
                      tick);
  };
  return each_record(*engine_, agents, detail::insides(key), quick, [&](std::size_t i) {
    return set_plain(agents[i], detail::insides(key), values[i]);
  });
}

template <detail::Plain T>
Error Runtime::set(std::span<const Agent> agents, std::span<const Key<T>> keys,
                   std::span<const std::type_identity_t<T>> rows) {
  if (engine_->busy) return Error::in_step;
  if (rows.size() != agents.size() * keys.size()) return Error::out_of_range;
  if (keys.empty()) return Error::none;
  const BulkNote noted(*engine_, agents, keys, rows);
  detail::KeyRef all = detail::insides(keys.front());
  bool adjacent = true;
  for (std::size_t k = 0; k < keys.size(); ++k) {
    if (detail::insides(keys[k]).direct != all.direct) all.direct = nullptr;
    adjacent = adjacent && detail::insides(keys[k]).offset == all.offset + k * sizeof(T);
    all.bit |= detail::insides(keys[k]).bit;
  }
  const auto quick = [=, tick = engine_->world.tick](std::size_t i, detail::Block& block,
                                                     std::uint32_t slot, std::byte* record) {
    const T* value = &rows[i * keys.size()];
    if (adjacent && note_unwatched(record, all.bit)) {
      return copy_row(record + all.offset, reinterpret_cast<const std::byte*>(value),
                      keys.size() * sizeof(T));
    }
    std::uint32_t changed = 0;
    for (const Key<T>& key : keys) {
      changed |= detail::insides(key).bit *
                 std::uint32_t{detail::exchange(record + detail::insides(key).offset, *value++)};
    }
    block.note_change(slot, changed, tick);
  };
  return each_record(*engine_, agents, all, quick, [&](std::size_t i) {
    Error first_error = Error::none;
    for (std::size_t k = 0; k < keys.size(); ++k) {
      const Error error = set_plain(agents[i], detail::insides(keys[k]), rows[i * keys.size() + k]);
      if (first_error == Error::none) first_error = error;
    }
    return first_error;
  });
}

template <detail::Plain T>
Error Runtime::get(std::span<const Agent> agents, const Key<T>& key,
                   std::span<std::type_identity_t<T>> values) const {
  if (values.size() != agents.size()) return Error::out_of_range;
  const auto quick = [values, offset = detail::insides(key).offset](
                         std::size_t i, detail::Block&, std::uint32_t, const std::byte* record) {
    values[i] = detail::load<T>(record + offset);
  };
  return each_record(*engine_, agents, detail::insides(key), quick, [&](std::size_t i) {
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
  template Error Runtime::set<T>(std::span<const Agent>, std::span<const Key<T>>,            \
                                 std::span<const T>);                                        \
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
  if (engine_->journal != nullptr) {
    engine_->journal->note({.verb = detail::Input::Verb::set_shared,
                            .program = key.program,
                            .number = key.index,
                            .group = group,
                            .value = value});
  }
  const detail::Population* const population = engine_->adopt(*key.program);
  if (population == nullptr) return Error::wrong_type;
  const std::uint32_t index = population->key_for(key);
  if (index == detail::no_key || population->program().slots[index].scope != slot.scope)
    return Error::unknown_key;
  return error_of(
      engine_->edit_shared(population->columns[population->program().slots[index].offset],
                           slot.scope == Scope::group ? group.number : 0, {.value = value}));
}

Error Runtime::place(Agent agent, Vec3 position, Vec3 facing) {
  const Placement placement{agent, position, facing};
  return place(std::span(&placement, 1));
}

Error Runtime::place(std::span<const Placement> placements) {
  if (engine_->busy) return Error::in_step;
  if (engine_->journal != nullptr) engine_->journal->note(placements);
  Error first_error = Error::none;
  while (!placements.empty()) {
    detail::Block* const block = engine_->world.block_of(placements.front().agent);
    const bool has_place = block != nullptr && block->program->position != detail::no_key;
    if (!has_place && first_error == Error::none)
      first_error = block == nullptr ? Error::stale_agent : Error::unknown_key;
    placements = placements.subspan(has_place ? place_run(engine_->world, *block, placements) : 1);
  }
  return first_error;
}

}  // namespace wits
