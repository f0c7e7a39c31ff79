#pragma once

#include "runtime/engine.hpp"

namespace wits::studio {

/// The living agent with this index; null if there is none.
inline Agent agent_with(const Runtime& runtime, std::uint32_t index) {
  const detail::Block* const block = detail::insides(runtime).world.block_at({index, 1});
  const Agent agent = block != nullptr ? block->agent(index % detail::block_size) : Agent();
  return runtime.alive(agent) ? agent : Agent();
}

/// Calls `visit(block, slot)` for each agent of a population, or of all, by rising index.
template <class Visit>
void each_agent(const Runtime& runtime, const detail::Population* of, const Visit& visit) {
  for (detail::Block& block : detail::insides(runtime).world.blocks) {
    if (of != nullptr && block.program != &of->program()) continue;
    detail::each_bit(block.alive, [&](std::uint32_t slot) { visit(block, slot); });
  }
}

/// Nothing for an agent with no body.
inline std::optional<Vec3> position_of(const Runtime& runtime, Agent agent) {
  const detail::World& world = detail::insides(runtime).world;
  const detail::Block* const block = world.block_of(agent);
  if (block == nullptr || block->program->position == detail::no_key) return std::nullopt;
  return world.position(agent.index);
}

/// Calls `visit(name, value, brain)` for each global key that people know of.
template <class Visit>
void each_global(const Runtime& runtime, const Visit& visit) {
  const detail::World& world = detail::insides(runtime).world;
  std::vector<bool> visited(world.columns.size());
  for (const detail::Population& population : world.populations) {
    const detail::Program& program = population.program();
    for (std::size_t shared = 0; shared < program.shared_keys.size(); ++shared) {
      const KeyInfo& key = program.keys[program.shared_keys[shared]];
      const std::uint32_t column = population.columns[shared];
      if (key.scope != Scope::global || key.internal || visited[column]) continue;
      visited[column] = true;
      visit(key.name, world.read(column, 0), population.brain);
    }
  }
}

}  // namespace wits::studio
