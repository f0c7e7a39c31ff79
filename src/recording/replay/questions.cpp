// Questions about a recorded agent.

#include "core/text.hpp"
#include "recording/replay/player.hpp"
#include "runtime/why/inquest.hpp"

namespace wits {
namespace detail {
namespace {

class RecordedPast final : public Past {
 public:
  RecordedPast(const Recording& recording, Replay& replay)
      : recording_(recording), replay_(replay) {}

  [[nodiscard]] std::vector<std::uint64_t> snapshots() const override {
    return recording_.keyframes();
  }
  Diagnostics seek(std::uint64_t tick) override { return replay_.seek(tick); }
  Diagnostics step() override {
    const bool stepped = replay_.step();
    Diagnostics problems = replay_.diagnostics();
    if (!stepped && problems.ok()) problems.error({}, "the recording ends too soon");
    if (!strayed) strayed = replay_.difference();
    return problems;
  }
  Runtime& runtime() override { return replay_.runtime(); }
  [[nodiscard]] std::span<const std::uint32_t> changes() const override {
    return change_index_of(insides(replay_));
  }

  std::optional<Difference> strayed;

 private:
  const Recording& recording_;
  Replay& replay_;
};

template <class Ask>
std::invoke_result_t<Ask, Past&> ask_recording(const Recording& recording, std::uint64_t tick,
                                               const Ask& ask) {
  Result<Replay> replay = Replay::start(recording);
  if (!replay) return replay.diagnostics();
  if (tick < recording.first_tick() || tick > recording.last_tick()) {
    if (Diagnostics outside = replay->seek(tick); !outside.ok()) return outside;
  }
  RecordedPast past(recording, *replay);
  auto answer = ask(past);
  if (!answer || !past.strayed) return answer;
  Diagnostics warnings;
  warnings.warning({},
                   join("the replay differs from the recording after tick ", past.strayed->tick,
                        ", so this answer may be wrong"),
                   "see 'wits replay'");
  return {*std::move(answer), warnings};
}

}  // namespace
}  // namespace detail

Result<Explanation> why(const Recording& recording, const Question& question) {
  return detail::ask_recording(recording, question.tick,
                               [&](detail::Past& past) { return inquire(past, question); });
}

Result<Mind> mind_of(const Recording& recording, std::uint32_t agent, std::uint64_t tick) {
  return detail::ask_recording(recording, tick,
                               [&](detail::Past& past) { return recall_mind(past, agent, tick); });
}

}  // namespace wits
