#include "runtime/perception.hpp"

#include "runtime/world.hpp"

namespace wits::detail {

void Perception::begin_step(Engine& /*engine*/) {
  for (Tagged& known : tagged_) known.current = false;
  noise_classes_ = 0;
}

void Perception::index_tag(const World& world, Symbol tag, float usual_range) {
  auto found = std::ranges::find(tagged_, tag, &Tagged::tag);
  if (found == tagged_.end()) {
    found = tagged_.insert(found, {tag, false, SpatialIndex(tagged_.get_allocator().memory)});
  }
  if (std::exchange(found->current, true)) return;
  SpatialIndex& index = found->index;
  index.clear();
  for (const Population& population : world.populations) {
    const Program& program = population.program();
    if (program.position == no_key || std::ranges::count(program.tags, tag) == 0) continue;
    for (const std::uint32_t number : population.blocks) {
      const std::uint32_t first = number * block_size;
      each_bit(world.blocks[number].alive,
               [&](std::uint32_t slot) { index.add(world.position(first + slot), first + slot); });
    }
  }
  index.build(usual_range);
}

const SpatialIndex& Perception::tagged(Symbol tag) const {
  return std::ranges::find(tagged_, tag, &Tagged::tag)->index;
}

void Perception::index_noises(const World& world, float usual_range) {
  constexpr std::size_t most_classes = 8;
  if (noise_classes_ != 0) return;
  while (noises_.size() < most_classes)
    noises_.push_back({SpatialIndex(noises_.get_allocator().memory)});
  for (Noises& alike : noises_) {
    alike.index.clear();
    alike.loudest = 0;
  }
  for (std::uint32_t i = 0; i < world.noises.size(); ++i) {
    const Noise& noise = world.noises[i];
    std::size_t level = 0;
    while (level + 1 < most_classes && noise.loudness > static_cast<float>(1U << 2 * level))
      ++level;
    noise_classes_ = std::max(noise_classes_, level + 1);
    noises_[level].index.add(noise.position, i);
    noises_[level].loudest = std::max(noises_[level].loudest, noise.loudness);
  }
  for (std::size_t level = 0; level < noise_classes_; ++level) {
    noises_[level].index.build(1.001F * usual_range * noises_[level].loudest);
    noises_[level].index.mark_surroundings();
  }
}

}  // namespace wits::detail
