#pragma once

#include "runtime/block.hpp"

namespace wits::detail {

/// In a large world every block is cold, and a cache miss costs more than a tick. So while one
/// block is ticked, what the next will touch is fetched, a little with each agent: a burst would
/// stall.
class Lookahead {
 public:
  /// Plans for the first of the `coming` blocks, and for finding who is due in the second.
  void plan(const Frame& frame, std::span<const Block> coming);

  /// How many lines each of so many calls to `fetch` must take, for all to be fetched.
  [[nodiscard]] std::size_t portion(std::size_t calls) const {
    return next_ == end_ ? 0 : (end_ - next_ + calls - 1) / calls;
  }

  void fetch(std::size_t count) {
    const std::byte* const* const end = next_ + std::min<std::size_t>(count, end_ - next_);
    for (const std::byte* const* line = std::exchange(next_, end); line != end; ++line) {
      __builtin_prefetch(*line);
    }
  }
  void fetch_rest() { fetch(end_ - next_); }

 private:
  void add(const void* begin, std::size_t size);

  static constexpr std::size_t most_agents = block_size / 2;
  static constexpr std::size_t most_lane_bytes = 16 << 10;

  std::array<const std::byte*, 3 * most_agents> lines_;
  const std::byte* const* next_ = nullptr;
  const std::byte** end_ = nullptr;
};

}  // namespace wits::detail
