#pragma once

#include "runtime/worker.hpp"

namespace wits::detail {

/// Lets the blocks' agents sense, and ticks those that are due.
void step_blocks(Worker& worker, std::span<Block> blocks);

/// Halts all that an agent runs. The worker has entered its block.
void halt_agent(Worker& worker, std::uint32_t slot);
/// Halts one of its running nodes, whose state lies at `place` in the record. The parent is not
/// told.
void halt_node(Worker& worker, std::uint32_t slot, const Behavior& node, std::uint32_t place);

}  // namespace wits::detail
