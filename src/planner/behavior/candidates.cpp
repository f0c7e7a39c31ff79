#include "planner/behavior/candidates.hpp"

namespace wits::planner {

void Candidates::begin_step(detail::Engine& /*engine*/) {
  for (Tagged& known : tags_) known.current = false;
}

const detail::SpatialIndex& Candidates::tagged(const detail::World& world, Symbol tag) {
  auto found = std::ranges::find(tags_, tag, &Tagged::tag);
  if (found == tags_.end()) {
    found = tags_.insert(found, {tag, false, detail::SpatialIndex(tags_.get_allocator().memory)});
  }
  detail::SpatialIndex& index = found->index;
  if (std::exchange(found->current, true)) return index;
  const auto each_tagged = [&](const auto& visit) {
    for (const detail::Block& block : world.blocks) {
      const detail::Program& program = *block.program;
      if (program.position == detail::no_key || std::ranges::count(program.tags, tag) == 0)
        continue;
      detail::each_bit(block.alive, [&](std::uint32_t slot) {
        visit(world.position(block.first_index + slot), block.first_index + slot);
      });
    }
  };
  // Most stand still.
  const std::span<const detail::SpatialIndex::Point> before = index.added();
  std::size_t count = 0;
  bool same = true;
  each_tagged([&](Vec3 position, std::uint32_t id) {
    same = same && count < before.size() && before[count].id == id &&
           before[count].position == position;
    ++count;
  });
  if (same && count == before.size()) return index;
  index.clear();
  each_tagged([&](Vec3 position, std::uint32_t id) { index.add(position, id); });
  index.build(cell_size);
  return index;
}

}  // namespace wits::planner
