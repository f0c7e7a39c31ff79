#pragma once

#include "runtime/carry.hpp"

namespace wits::tree {

/// A control whose state begins with a `Place`: 1 + the position of its running branch, or 0.
template <class Place>
class OneBranch : public detail::Behavior {
 public:
  explicit OneBranch(std::vector<detail::Child> children) : children_(std::move(children)) {}

  void halt(detail::Frame& frame, std::byte* state) const override {
    if (const auto running = detail::load<Place>(state); running != 0) {
      children_[running - 1].halt(frame, state);
      detail::store(state, Place{0});
    }
  }

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    if (const auto running = detail::load<Place>(state); running != 0) parts.push_back(running - 1);
    return true;
  }

  bool carry(detail::Carry& carry) const override {
    if (carry.same_shape) return true;
    const std::optional<std::uint32_t> branch = carry.running_part();
    if (!branch || *branch >= children_.size()) return false;
    detail::store(carry.state, static_cast<Place>(*branch + 1));
    return carry.ran.size() == 1;
  }

 protected:
  std::vector<detail::Child> children_;
};

}  // namespace wits::tree
