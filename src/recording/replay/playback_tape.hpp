#pragma once

#include "recording/reel/reel.hpp"
#include "recording/replay/cues.hpp"
#include "wits/recording.hpp"

namespace wits::detail {

/// Does for one worker what the host's code did when it was recorded.
class PlaybackTape final : public Tape {
 public:
  PlaybackTape(Worker& worker, Cues& cues, const Reel& reel)
      : worker_(worker), cues_(cues), reel_(reel) {}

  HostAnswer answer(const HostCall& call) override;
  void update(const Definition& action, Lane& lane) override;
  bool sees(Vec3 from, Vec3 to) override;
  void note_writes() override {}

  /// The first call that the recording has no answer to. It has no tick.
  std::optional<Difference> unanswered;

 private:
  HostAnswer answer_pure(const HostCall& call);
  Status take_update(const Definition& action, std::uint32_t agent, std::byte* state);
  /// Null, after noting that, unless the agent's next cue is this.
  const Cues::Cue* take(std::uint32_t agent, const Definition& action, HostCall::Role role);
  void miss(std::uint32_t agent, std::string_view asked);
  void take_effects(ArchiveReader& in, std::uint32_t effects);
  void take_command(ArchiveReader& in);
  [[nodiscard]] bool is_possible(const Command& command) const;

  Worker& worker_;
  Cues& cues_;
  const Reel& reel_;
};

}  // namespace wits::detail
