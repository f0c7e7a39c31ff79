#pragma once

// Helpers for nodes that keep running after a child has finished, or in place of one.

#include "runtime/compiler.hpp"

namespace wits::tree {

struct Rerun {
  Status status;
  /// If the child finished: what must change for the next tick's fresh run to go differently.
  std::uint32_t depends_on;
};

/// Ticks a child that its parent would start again on the next tick.
inline Rerun tick_to_rerun(detail::Frame& frame, std::byte* state, const detail::Child& child,
                           bool was_running) {
  const std::uint32_t outer = std::exchange(frame.reads, 0);
  const Status status = child.tick(frame, state);
  const std::uint32_t depends_on = frame.reads | (was_running ? detail::impure : 0);
  frame.reads |= outer;
  return {status, depends_on};
}

/// Gives a result that holds until one of `keys` changes.
inline Status hold(detail::Frame& frame, Status status, std::uint32_t keys) {
  frame.reads |= keys;
  if (status == Status::running) frame.watch |= keys;
  return status;
}

/// A decorator whose state begins with whether its child runs. It may itself run when that does
/// not.
class Gate : public detail::Behavior {
 public:
  explicit Gate(detail::Child child) : child_(child) {}

  void halt(detail::Frame& frame, std::byte* state) const override {
    if (child_runs(state)) child_.halt(frame, state);
    detail::store(state, false);
  }

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    if (child_runs(state)) parts.push_back(0);
    return true;
  }

 protected:
  static bool child_runs(const std::byte* state) { return detail::load<bool>(state); }

  Status tick_child(detail::Frame& frame, std::byte* state) const {
    const Status status = child_.tick(frame, state);
    detail::store(state, status == Status::running);
    return status;
  }

  detail::Child child_;
};

/// Compiles a Gate of type `T`, which has `extra_state` bytes after the flag.
template <class T, std::uint32_t extra_state = 0, class... Arguments>
detail::Compiled make_gate(detail::Compiler& compiler, const detail::Bound& bound,
                           std::uint32_t reads, Arguments... arguments) {
  detail::StateLayout layout(sizeof(bool) + extra_state);
  const detail::Child child = layout.overlay(compiler.compile(bound.node.children[0]));
  return layout.finish(compiler.make<T>(child, arguments...), reads);
}

/// An argument that names a status, such as `skipped`.
Status status_argument(detail::Compiler& compiler, const Text& word);

}  // namespace wits::tree
