#pragma once

#include "runtime/why/observer.hpp"

namespace wits::detail {

/// Notes which of each agent's own keys may have changed, so that a question about a recording can
/// pass over the stretches in which those that it asks about did not.
class ChangeIndex final : public Observer {
 public:
  static constexpr char tag = 0;
  /// In a mask: the agent had a tick.
  static constexpr std::uint32_t awake = clock_bit;

  ChangeIndex() : Observer(&tag) {}

  /// Gives a mask of keys for each agent's index, since the last call.
  void take(const World& world, std::vector<std::uint32_t>& masks) {
    masks_.resize(world.blocks.size() * block_size);
    for (const Block& block : world.blocks) {
      each_bit(block.alive, [&](std::uint32_t slot) {
        masks_[block.first_index + slot] |= block.header(slot).changed & ~awake;
      });
    }
    masks = masks_;
    std::ranges::fill(masks_, 0U);
  }

  void begin_step(Engine& engine) override {
    masks_.resize(engine.world.blocks.size() * block_size);
  }

  void before_ticks(Worker& worker, std::span<const std::uint16_t> slots) override {
    const Block& block = *worker.block;
    for (const std::uint32_t slot : slots)
      masks_[block.first_index + slot] |= block.header(slot).changed | awake;
  }

 private:
  std::vector<std::uint32_t> masks_;
};

}  // namespace wits::detail
