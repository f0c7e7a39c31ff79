#include "cursor.hpp"

#include "asking.hpp"
#include "probe.hpp"
#include "recording/reel/reel.hpp"

namespace wits::studio {
namespace {

bool has_rollback(const Recording& recording) {
  const auto& chapters = detail::insides(recording)->chapters;
  const auto goes_back = [](const detail::Chapter& one, const detail::Chapter& next) {
    return next.first_tick() < one.last_tick();
  };
  return std::ranges::adjacent_find(chapters, goes_back) != chapters.end();
}

}  // namespace

void Cursor::open(const Footage& footage) {
  if (replay_ &&
      (reel_ == detail::insides(footage.recording) || replay_->follow(footage.recording))) {
    reel_ = detail::insides(footage.recording);
    return;
  }
  replay_.reset();
  Result<Replay> replay = Replay::start(footage.recording);
  if (!replay) throw Refusal(500, complaint(replay.diagnostics()));
  replay_.emplace(*std::move(replay));
  reel_ = detail::insides(footage.recording);
  watched_ = {};
  must_seek_ = true;
}

Runtime* Cursor::resume(const Footage& footage) {
  open(footage);
  return must_seek_ ? nullptr : &replay_->runtime();
}

void Cursor::watch_agent(std::uint32_t index) {
  must_seek_ = must_seek_ || wanted_ != index;
  wanted_ = index;
}

void Cursor::seek(std::uint64_t tick) {
  watch(replay_->runtime(), std::exchange(watched_, {}), false);
  const Diagnostics problems = replay_->seek(tick);
  must_seek_ = !problems.ok();
  if (must_seek_) throw Refusal(500, complaint(problems));
}

bool Cursor::step() {
  Runtime& runtime = replay_->runtime();
  if (const Agent agent = wanted_ ? agent_with(runtime, *wanted_) : Agent(); agent != watched_) {
    watch(runtime, std::exchange(watched_, agent), false);
    watch(runtime, agent);
  }
  return replay_->step();
}

Runtime& Cursor::go(const Footage& footage, std::uint64_t tick) {
  // Up to this many steps, going on beats loading a keyframe, and keeps what was seen.
  constexpr std::uint64_t short_way = 120;
  open(footage);
  Runtime& runtime = replay_->runtime();
  const std::vector<std::uint64_t> keyframes = footage.recording.keyframes();
  const auto later = std::ranges::lower_bound(keyframes, tick);
  const std::uint64_t base = later == keyframes.begin() ? tick : *(later - 1);
  // After a rollback, a tick comes more than once, and only the last time counts.
  const bool to_the_end = tick == footage.recording.last_tick();
  if (must_seek_ || runtime.tick() > tick || runtime.tick() + short_way < base ||
      (!to_the_end && has_rollback(footage.recording))) {
    seek(wanted_ ? base : tick);
  }
  while ((to_the_end || runtime.tick() < tick) && step()) {
  }
  if (runtime.tick() != tick || !replay_->diagnostics().ok()) seek(tick);
  return runtime;
}

}  // namespace wits::studio
