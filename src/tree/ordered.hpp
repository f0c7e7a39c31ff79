#pragma once

#include "runtime/compiler.hpp"

namespace wits::tree {

/// A reactive node over children in this order, which goes on after each that gives `go_on`.
detail::Compiled make_reactive(detail::Compiler& compiler,
                               std::span<const detail::Compiled> children, Status go_on);

/// Ticks a child while a sibling, whose bytes it shares, is still running. The child gets spare
/// room. If it gives a result that `displaces` the sibling, that one is halted and the child's
/// state moves in. `shared` is the part of the parent's `state` that its children use.
template <class Displaces>
Status try_beside(detail::Frame& frame, std::byte* state,
                  std::pair<std::uint32_t, std::uint32_t> shared, const detail::Child& child,
                  const detail::Child& running, Displaces displaces) {
  const auto [begin, end] = shared;
  std::byte* const trial = frame.spare;
  frame.spare += align_up(end, 8);
  const Status status = child.tick(frame, trial);
  if (displaces(status)) [[unlikely]] {
    running.halt(frame, state);
    std::memcpy(state + begin, trial + begin, end - begin);
    std::memset(trial + begin, 0, end - begin);
    const std::less<> is_below;
    if (!is_below(frame.lane_state, trial) && is_below(frame.lane_state, trial + end)) {
      frame.lane_state = state + (frame.lane_state - trial);
    }
  }
  frame.spare = trial;
  return status;
}

}  // namespace wits::tree
