#include "utility/targets.hpp"

#include "utility/objects.hpp"

namespace wits::utility {

bool TargetFilter::admits(const detail::Program& program) const {
  return (tags.empty() || has_any_tag(program, tags)) &&
         ((gains.empty() && !needs_capacity) || has_any_tag(program, std::span(&object_tag, 1)));
}

bool TargetTable::has_same_members(const TargetFilter& filter, const detail::World& world) const {
  if (listed_at_ == never) return false;
  std::size_t count = 0;
  for (const detail::Population& population : world.populations) {
    const detail::Program& program = population.program();
    if (program.position == detail::no_key || !filter.admits(program)) continue;
    if (population.lost_at >= listed_at_) return false;
    count += population.count;
  }
  return count == agents_.size();
}

float TargetTable::farthest_drift(const detail::World& world) const {
  const std::byte* const positions = world.columns[world.position_column].cells.data();
  float squared = 0;
  for (const detail::SpatialIndex::Point& point : places_.added()) {
    const std::size_t index = agents_[point.id].index;
    const Vec3 offset = detail::load<Vec3>(positions + index * sizeof(Vec3)) - point.position;
    const float gone = dot(offset, offset);
    if (std::isnan(gone)) return std::numeric_limits<float>::infinity();
    squared = std::max(squared, gone);
  }
  return std::sqrt(squared) * 1.001F;
}

void TargetTable::refresh(const TargetFilter& filter, const detail::World& world,
                          const detail::Population& population) {
  current = true;
  bool same = has_same_members(filter, world) && filter.gains.empty();
  if (!same) {
    same = listed_at_ != never;
    std::size_t count = 0;
    filter.each_target(world, population, [&](Agent agent) {
      if (count == agents_.size()) agents_.emplace_back();
      same = std::exchange(agents_[count++], agent) == agent && same;
    });
    same = same && count == agents_.size();
    agents_.resize(count);
    listed_at_ = world.tick;
  }
  if (filter.cell_size == 0) return;
  if (same && (agents_.empty() || (drift_ = farthest_drift(world)) <= filter.cell_size / 4)) return;
  drift_ = 0;
  places_.clear();
  for (std::uint32_t row = 0; row < agents_.size(); ++row)
    places_.add(world.position(agents_[row].index), row);
  places_.build(filter.cell_size);
}

std::optional<std::uint32_t> TargetTable::row_of(Agent agent) const {
  const std::uint32_t row = last_at_most(agents(), agent.index, &Agent::index);
  return !agents_.empty() && agents_[row] == agent ? std::optional(row) : std::nullopt;
}

}  // namespace wits::utility
