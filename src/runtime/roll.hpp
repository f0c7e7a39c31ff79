#pragma once

#include "wits/detail/definition.hpp"

namespace wits::detail {

/// The slots of some of a block's agents, in order.
class Roll {
 public:
  explicit Roll(const AgentBits& bits) { fill(bits); }

  void fill(const AgentBits& bits);
  [[nodiscard]] std::span<const std::uint16_t> slots() const { return {slots_.data(), count_}; }

 private:
  std::size_t count_ = 0;
  std::array<std::uint16_t, block_size + 8> slots_;  ///< Filling writes eight at a time.
};

}  // namespace wits::detail
