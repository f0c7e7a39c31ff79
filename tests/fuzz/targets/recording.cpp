#include "wits/recording.hpp"

#include "fuzz/history.hpp"
#include "recording/reel/packer.hpp"
#include "recording/reel/reel.hpp"

namespace wits::fuzz {
namespace {

using detail::ArchiveReader;
using detail::ArchiveWriter;
using detail::PartHead;

const detail::Reel& genuine_reel() {
  static const std::shared_ptr<const detail::Reel> reel = [] {
    Runtime runtime = history_runtime();
    Recorder recorder = *Recorder::start(runtime, {.keyframe_steps = 5});
    play_history(runtime, 8);
    return detail::insides(*recorder.recording());
  }();
  return *reel;
}

/// The bytes of running nodes are trusted, so the input only chooses among genuine keyframes. The
/// target `save` reads forged ones.
std::string keyframe_like(std::string_view choice) {
  const auto& chapters = genuine_reel().chapters;
  return *genuine_reel().data_of(chapters[choice.size() % chapters.size()].keyframe);
}

/// The input is a recording's parts, unpacked. They are packed, and their checksums made to hold.
std::string sealed(std::string_view input) {
  std::string bytes;
  detail::Packer packer;
  for (ArchiveReader in(input); !in.at_end();) {
    const std::uint32_t kind = in.word();
    const std::span<const std::byte> head = in.raw(sizeof(PartHead));
    std::string body(reinterpret_cast<const char*>(head.data()), head.size());
    const std::string_view data = in.text();
    packer.add(
        kind == static_cast<std::uint32_t>(detail::PartKind::keyframe) ? keyframe_like(data) : data,
        body);
    packer.end(body);
    bytes += envelope_for(detail::recording_format, kind, body) + body;
  }
  return bytes;
}

void replay_parts(std::string_view input) {
  accepted(Recording::from_bytes(input));
  const Result<Recording> recording = Recording::from_bytes(sealed(input));
  if (!accepted(recording)) return;
  Result<Replay> replay = Replay::start(*recording);
  if (!accepted(replay)) return;
  for (int steps = 0; steps < 12 && replay->step(); ++steps) {
  }
  check_problems(replay->diagnostics().ok(), replay->diagnostics());
}

Texts recordings() {
  const detail::Reel& reel = genuine_reel();
  std::string choice;
  ArchiveWriter out;
  const auto add = [&](const detail::Part& part) {
    out.number(static_cast<std::uint32_t>(part.kind));
    out.plain(part.head);
    out.text(part.kind == detail::PartKind::keyframe ? choice : *reel.data_of(part));
  };
  add(reel.settings_part);
  for (const auto& brain : reel.brains) add(brain->part);
  for (const detail::Chapter& chapter : reel.chapters) {
    add(chapter.keyframe);
    choice += 'k';
    for (const detail::Part& steps : chapter.steps) add(steps);
  }
  return {std::move(out).take()};
}

}  // namespace

const Registered recording_target({.name = "recording", .run = replay_parts, .seeds = recordings});

}  // namespace wits::fuzz
