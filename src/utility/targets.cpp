#include "utility/targets.hpp"

#include "utility/objects.hpp"

namespace wits::utility {

bool TargetFilter::admits(const detail::Program& program) const {
  return (tags.empty() || has_any_tag(program, tags)) &&
         ((gains.empty() && !needs_capacity) || has_any_tag(program, std::span(&object_tag, 1)));
}

void TargetTable::refresh(const TargetFilter& filter, const detail::World& world,
                          const detail::Population& population) {
  current = true;
  agents_.clear();
  filter.each_target(world, population, [this](Agent agent) { agents_.push_back(agent); });
  if (filter.cell_size == 0) return;

  before_.swap(positions_);
  positions_.clear();
  for (const Agent agent : agents_) positions_.push_back(world.position(agent.index));
  if (positions_ == before_) return;  // Most objects stand still.
  places_.clear();
  for (std::uint32_t row = 0; row < positions_.size(); ++row) places_.add(positions_[row], row);
  places_.build(filter.cell_size);
}

std::optional<std::uint32_t> TargetTable::row_of(Agent agent) const {
  const std::uint32_t row = last_at_most(agents(), agent.index, &Agent::index);
  return !agents_.empty() && agents_[row] == agent ? std::optional(row) : std::nullopt;
}

}  // namespace wits::utility
