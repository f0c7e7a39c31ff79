#pragma once

#include "recording/record/spooler.hpp"

namespace wits::detail {

/// Calls the host for one worker, and writes down what it did.
class RecordingTape final : public Tape {
 public:
  /// The keys that one tick of an agent changed.
  struct Writes {
    std::uint32_t agent;
    std::uint32_t mask;
  };

  RecordingTape(Worker& worker, Spooler& spooler) : worker_(worker), spooler_(spooler) {}

  HostAnswer answer(const HostCall& call) override;
  void update(const Definition& action, Lane& lane) override;
  bool sees(Vec3 from, Vec3 to) override;
  void enter_child(std::size_t child, bool halts) override;
  void leave_child() override;
  void note_writes() override { writes.push_back({worker_.index, worker_.written}); }

  /// At a keyframe, after which a replay knows no earlier answer.
  void forget();

  ArchiveWriter calls;
  std::vector<Writes> writes;

 private:
  /// How things stood when a stretch of a call began.
  struct Stretch {
    const HostCall& call;
    std::uint32_t written = 0;
    std::uint32_t draws = 0;
    std::uint32_t faults = 0;
    std::size_t commands = 0;
    std::size_t reported = 0;
  };

  HostAnswer answer_pure(const HostCall& call);
  void begin(Stretch& stretch);
  /// Leaves the stretch's effects in `entry_`.
  void end(StretchEnd how);
  void write_entry(const HostCall& call);
  void write_command(const Command& command);
  void write_lane_head(const Definition& action, std::uint32_t first_index,
                       std::span<const std::uint16_t> slots);

  Worker& worker_;
  Spooler& spooler_;
  ArchiveWriter entry_;
  Stretch* open_ = nullptr;  ///< While it is set, further calls are part of its own.
  bool in_pure_call_ = false;
  std::vector<Stretch*> outer_;
  std::array<std::uint64_t, 256> known_pure_{};  ///< Some that are written down already.
};

/// A key of a program as a replay knows it, which has no brain that hot reloading replaced.
std::pair<const Program*, std::uint32_t> as_replayed(const World& world, const Program& program,
                                                     std::uint32_t key);

}  // namespace wits::detail
