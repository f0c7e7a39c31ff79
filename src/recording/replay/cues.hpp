#pragma once

#include <unordered_map>

#include "recording/reel/format.hpp"

namespace wits::detail {

/// One step's recorded calls, in a queue for each agent. Tracing and threads change the order in
/// which agents ask, but not the order in which one of them does.
class Cues {
 public:
  struct Cue {
    std::uint32_t agent = 0;
    CallTag tag = CallTag::stretch;
    Status status = Status::running;  ///< Of an update.
    std::uint32_t what = 0;           ///< The action and the role.
    std::span<const std::byte> bytes;
    std::uint32_t next = 0;  ///< 1 + the agent's next.
  };
  struct PureAnswer {
    Status status;
    OwnedValue value;
  };

  static std::uint32_t what_of(std::uint32_t action, HostCall::Role role) {
    return action << 3 | static_cast<std::uint32_t>(role);
  }

  /// False if the bytes make no sense. They must outlive the step. No index may reach `agents`.
  bool load(std::span<const std::byte> calls, std::size_t agents);
  /// At a keyframe.
  void forget_pure() { pure_.clear(); }

  /// Null if the agent has none left. Only the thread that steps the agent may ask.
  [[nodiscard]] const Cue* front(std::uint32_t agent) const {
    return agent < heads_.size() && heads_[agent] != 0 ? &cues_[heads_[agent] - 1] : nullptr;
  }
  void pop(const Cue& cue) { heads_[cue.agent] = cue.next; }
  [[nodiscard]] const PureAnswer* pure(std::uint64_t key) const;
  /// One that nobody asked for; null if there is none.
  [[nodiscard]] const Cue* left_over() const;

 private:
  void load_lane(ArchiveReader& in);

  std::vector<Cue> cues_;
  std::vector<std::uint32_t> heads_;  ///< By agent: 1 + its first.
  std::unordered_map<std::uint64_t, PureAnswer> pure_;
  std::vector<std::uint16_t> slots_;
  std::vector<Lane::Result> results_;
  Arena arena_;
};

}  // namespace wits::detail
