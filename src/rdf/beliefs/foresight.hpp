#pragma once

#include <span>

#include "runtime/block.hpp"

namespace wits::beliefs {

struct Mind;

/// Fetches beliefs into the processor's cache ahead of their requests. A crowd's stores do not fit
/// there together, and a search in one is a chain of loads that each wait for the one before.
class Foresight {
 public:
  /// These of a block's agents are ticked next, in this order.
  void expect(std::span<const std::uint16_t> slots);
  /// An agent is about to make a request. While most of those before it made one too, those who
  /// follow are taken to do so.
  void reach(std::uint32_t slot, std::span<Mind> block) {
    if (slot != last_slot_) move_to(slot, block);
  }

 private:
  void move_to(std::uint32_t slot, std::span<Mind> block);

  std::array<std::uint16_t, detail::block_size> slots_{};
  std::size_t size_ = 0;
  std::size_t at_ = 0;       // In `slots_`, as is the next.
  std::size_t fetched_ = 0;  // The first whose store has not been asked for.
  std::uint32_t last_slot_ = ~0U;
};

}  // namespace wits::beliefs
