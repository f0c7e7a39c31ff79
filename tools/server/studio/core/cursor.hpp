#pragma once

#include "backdrop.hpp"

namespace wits::studio {

/// A replay that is kept from one request to the next, so that going on from it is cheap.
class Cursor {
 public:
  /// Goes to a tick that the footage has. Throws Refusal if the recording is damaged there.
  Runtime& go(const Footage& footage, std::uint64_t tick);
  /// Stays where it was, in later footage; null if that no longer has the place.
  Runtime* resume(const Footage& footage);
  /// From the next `go` on, it knows what this agent did since the keyframe before.
  void watch_agent(std::uint32_t index);
  /// Makes one step, wherever that leads after a rollback. False at the end.
  bool step();

 private:
  void open(const Footage& footage);
  void seek(std::uint64_t tick);

  std::optional<Replay> replay_;
  std::shared_ptr<const detail::Reel> reel_;
  std::optional<std::uint32_t> wanted_;
  Agent watched_;
  bool must_seek_ = true;
};

}  // namespace wits::studio
