#pragma once

// Children that never run together share their bytes. Yet a new branch starts before the old one is
// halted, so it is tried in spare room, and moves in if it takes over.

#include <functional>
#include <utility>

#include "core/allocator.hpp"
#include "wits/detail/frame.hpp"

namespace wits::detail {

/// Zeroed room for a second copy of a node's state, whose size it gave to Compiler::need_spare.
class Trial {
 public:
  Trial(Frame& frame, std::uint32_t size) : frame_(frame), state_(frame.spare), size_(size) {
    frame.spare += align_up(size, 8);
  }
  Trial(const Trial&) = delete;
  ~Trial() { frame_.spare = state_; }

  [[nodiscard]] std::byte* state() const { return state_; }

  /// Moves the children's bytes, which begin at `begin`, into the real state.
  void move_into(std::byte* real, std::uint32_t begin) const {
    std::memcpy(real + begin, state_ + begin, size_ - begin);
    std::memset(state_ + begin, 0, size_ - begin);
    const std::less<> is_below;
    if (!is_below(frame_.lane_state, state_) && is_below(frame_.lane_state, state_ + size_)) {
      frame_.lane_state = real + (frame_.lane_state - state_);
    }
  }

 private:
  Frame& frame_;
  std::byte* state_;
  std::uint32_t size_;
};

/// Ticks a child while its sibling is still `running`, and halts that one if the child's result
/// `displaces` it. `shared` is where, in the parent's state, the children's bytes begin and end.
template <class Displaces>
Status try_beside(Frame& frame, std::byte* state, std::pair<std::uint32_t, std::uint32_t> shared,
                  const Child& child, const Child& running, Displaces displaces) {
  const Trial trial(frame, shared.second);
  const Status status = child.tick(frame, trial.state());
  if (displaces(status)) {
    running.halt(frame, state);
    trial.move_into(state, shared.first);
  }
  return status;
}

}  // namespace wits::detail
