#include "runtime/world.hpp"

#include "runtime/belief_service.hpp"
namespace wits::detail {

OwnedService& OwnedService::operator=(const OwnedService& other) {
  if (this == &other) return *this;
  if (type_ != other.type_) service_ = (type_ = other.type_)->make(memory_);
  service_->assign(*other.service_);
  return *this;
}

bool Population::replaces(const Program* earlier) const {
  return earlier != nullptr && std::ranges::any_of(replaced, [earlier](const auto& one) {
           return one.lock().get() == earlier;
         });
}

std::uint32_t Population::key_for_earlier(const KeyRef& key) const {
  return replaces(key.program) ? program().find_key(key.program->keys[key.index].name) : no_key;
}

World::World(std::uint64_t random_seed, Memory* memory)
    : seed(random_seed),
      blocks(memory),
      populations(memory),
      columns(memory),
      heap(memory),
      services(memory),
      noises(memory),
      pending_stops(memory) {}

void World::copy_from(const World& other) {
  // An assigned container keeps its memory, but one that is copied anew takes the original's.
  // So each list first gets blank items to assign to.
  Memory* const memory = blocks.get_allocator().memory;
  const auto pad = [](auto& list, const auto& like, const auto& blank) {
    while (list.size() < like.size()) list.push_back(blank(like[list.size()]));
  };
  const Vector<std::uint32_t> none(memory);
  pad(blocks, other.blocks,
      [&](const Block& block) { return Block(*block.program, 0, 0, memory); });
  for (std::size_t i = 0; i < other.blocks.size(); ++i) {
    pad(blocks[i].lanes, other.blocks[i].lanes,
        [&](const LaneStore&) { return LaneStore{Bytes(memory)}; });
  }
  pad(populations, other.populations, [&](const Population& population) {
    return Population{population.brain, nullptr, none, none, none, none, none};
  });
  pad(columns, other.columns, [&](const Column&) {
    return Column{{}, {}, {}, {}, 0, 0, Bytes(memory), Vector<std::int64_t>(memory)};
  });
  pad(services, other.services,
      [&](const OwnedService& service) { return OwnedService(*service.type(), memory); });
  *this = other;
}

Cell World::cell(std::uint32_t column, std::uint32_t instance, Arena& arena) {
  Column& to = columns[column];
  const auto cell_at = [&](std::uint32_t at) {
    return Cell{to.type, to.cells.data() + std::size_t{at} * to.cell_size, &heap};
  };
  if (instance >= to.instances) {
    const std::size_t size = (std::size_t{instance} + 1) * to.cell_size;
    if (size > to.cells.capacity()) to.cells.reserve(size + size / 2);
    to.cells.resize(size);
    if (to.scope != Scope::published) {
      to.seen_at.resize(instance + 1, -1);
      for (std::uint32_t at = to.instances; at <= instance && to.initial.view().is_set(); ++at) {
        cell_at(at).write(to.initial, arena);
      }
    }
    to.instances = instance + 1;
  }
  return cell_at(instance);
}

void World::note_change(std::uint32_t column, std::uint32_t instance) {
  Column& changed = columns[column];
  if (changed.scope != Scope::published) {
    changed.seen_at[instance] = changed.last_seen_at = tick;
    return;
  }
  Block& block = blocks[instance / block_size];
  const Vector<std::uint32_t>& watched = populations[block.population].watched_bits;
  const std::uint32_t bit = column < watched.size() ? watched[column] : 0;
  if (bit != 0) block.note_change(instance % block_size, bit, tick);
}

std::size_t World::memory_used() const {
  std::size_t bytes = heap.capacity();
  for (const Block& block : blocks) bytes += block.memory_used();
  for (const Column& column : columns) {
    bytes += column.cells.capacity() + column.seen_at.capacity() * sizeof(std::int64_t);
  }
  for (const OwnedService& service : services) {
    if (service.type()->name != BeliefService::name) continue;
    bytes += static_cast<const BeliefService&>(*service).memory_used();
  }
  return bytes;
}

}  // namespace wits::detail
