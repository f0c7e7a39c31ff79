#include "runtime/senses/perception.hpp"

#include "runtime/world.hpp"

namespace wits::detail {

namespace {

/// Calls `visit(population)` for each whose agents have a place and the tag.
template <class Visit>
void each_tagged(const World& world, Symbol tag, Visit visit) {
  for (const Population& population : world.populations) {
    const Program& program = population.program();
    if (program.position != no_key && std::ranges::count(program.tags, tag) != 0) visit(population);
  }
}

void build_field(Perception::Field& field, float reach, bool with_near) {
  field.points.build(reach);
  field.has_near = with_near;
  if (!with_near) return;
  field.near.reset(reach, field.points.added().size());
  for (const SpatialIndex::Point& point : field.points.added()) field.near.add(point.position);
}

}  // namespace

AgentBits looking_now(const Block& block, std::int64_t tick, std::uint32_t every) {
  if (every == 1) return block.alive;
  AgentBits looking{};
  for (auto slot = static_cast<std::uint32_t>((tick + block.first_index) % every);
       slot < block.capacity; slot += every) {
    set_bit(looking, slot);
  }
  for (std::size_t word = 0; word < looking.size(); ++word) looking[word] &= block.alive[word];
  return looking;
}

AgentBits within(const Surroundings& near, const World& world, const Block& block,
                 const AgentBits& agents) {
  constexpr int many = 20;  // For so many of 64, testing all at once is quicker.
  const Column& column = world.columns[world.position_column];
  const std::byte* const positions = column.cell(block.first_index);
  AgentBits inside{};
  for (std::size_t word = 0; word < block.capacity / 64; ++word) {
    if (block.first_index + (word + 1) * 64 <= column.instances &&
        std::popcount(agents[word]) >= many) {
      inside[word] = near.may_include_64(positions + word * 64 * sizeof(Vec3)) & agents[word];
      continue;
    }
    std::uint64_t found = 0;
    for (std::uint64_t rest = agents[word]; rest != 0; rest &= rest - 1) {
      const int bit = std::countr_zero(rest);
      found |=
          std::uint64_t{near.may_include(load<Vec3>(positions + (word * 64 + bit) * sizeof(Vec3)))}
          << bit;
    }
    inside[word] = found;
  }
  return inside;
}

void Perception::begin_step(Engine& /*engine*/) {
  for (Targets& known : targets_) known.current = false;
  noise_classes_ = 0;
}

void Perception::index_targets(const World& world, Symbol tag, const Lookers& lookers) {
  std::size_t target_count = 0;
  each_tagged(world, tag, [&](const Population& tagged) { target_count += tagged.count; });
  const std::size_t looker_count = lookers.population->count / lookers.every + 1;
  // For a few who look at many, it is quicker to index only what they could reach.
  const bool selective = lookers.fixed_range && looker_count * 16 < target_count;
  const Pass* const owner = selective ? lookers.sense : nullptr;
  auto found = std::ranges::find_if(
      targets_, [&](const Targets& known) { return known.tag == tag && known.owner == owner; });
  if (found == targets_.end())
    found = targets_.insert(found, {tag, owner, false, Field(targets_.get_allocator().memory)});
  if (std::exchange(found->current, true)) return;

  if (selective) {
    in_reach_.reset(lookers.usual_range, looker_count * 4);
    for (const std::uint32_t number : lookers.population->blocks) {
      each_bit(
          looking_now(world.blocks[number], world.tick, lookers.every),
          [&](std::uint32_t slot) { in_reach_.add(world.position(number * block_size + slot)); });
    }
  }
  SpatialIndex& points = found->field.points;
  points.clear();
  points.reserve(target_count);
  each_tagged(world, tag, [&](const Population& tagged) {
    for (const std::uint32_t number : tagged.blocks) {
      const Block& block = world.blocks[number];
      const bool filtered = selective && in_reach_.covers(lookers.usual_range);
      each_bit(filtered ? within(in_reach_, world, block, block.alive) : block.alive,
               [&](std::uint32_t slot) {
                 points.add(world.position(block.first_index + slot), block.first_index + slot);
               });
    }
  });
  build_field(found->field, lookers.usual_range, target_count < looker_count);
}

const Perception::Field& Perception::targets(Symbol tag, const Pass* sense) const {
  const Field* shared = nullptr;
  for (const Targets& known : targets_) {
    if (known.tag != tag || !known.current) continue;
    if (known.owner == sense) return known.field;
    if (known.owner == nullptr) shared = &known.field;
  }
  return *shared;
}

void Perception::index_noises(const World& world, float usual_range) {
  constexpr std::size_t most_classes = 8;
  if (noise_classes_ != 0) return;
  while (noises_.size() < most_classes) noises_.emplace_back(noises_.get_allocator().memory);
  for (Noises& alike : noises_) {
    alike.points.clear();
    alike.loudest = 0;
  }
  for (std::uint32_t i = 0; i < world.noises.size(); ++i) {
    const Noise& noise = world.noises[i];
    std::size_t level = 0;
    while (level + 1 < most_classes && noise.loudness > static_cast<float>(1U << 2 * level))
      ++level;
    noise_classes_ = std::max(noise_classes_, level + 1);
    noises_[level].points.add(noise.position, i);
    noises_[level].loudest = std::max(noises_[level].loudest, noise.loudness);
  }
  for (std::size_t level = 0; level < noise_classes_; ++level) {
    build_field(noises_[level], usual_range * noises_[level].loudest, true);
  }
}

}  // namespace wits::detail
