#pragma once

#include "runtime/worker.hpp"

namespace wits::detail {

/// Lets the blocks' agents sense, and ticks those that are due.
void step_blocks(Worker& worker, std::span<Block> blocks);

/// Halts all that an agent runs. The worker has entered its block.
void halt_agent(Worker& worker, std::uint32_t slot);

}  // namespace wits::detail
