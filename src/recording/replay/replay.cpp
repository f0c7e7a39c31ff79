#include "core/text.hpp"
#include "recording/reel/placement_codec.hpp"
#include "recording/replay/compare.hpp"
#include "recording/replay/inputs.hpp"
#include "recording/replay/playback_tape.hpp"
#include "recording/replay/player.hpp"
#include "recording/replay/recorded_brains.hpp"
#include "runtime/save/saved_world.hpp"

namespace wits {
namespace detail {
namespace {

RuntimeOptions options_for(const RecordedSettings& settings, std::uint32_t threads) {
  RuntimeOptions options{.threads = threads, .jobs = settings.jobs};
  if (settings.has_line_of_sight)
    options.line_of_sight = [](Vec3 /*from*/, Vec3 /*to*/) { return false; };
  return options;
}

}  // namespace

class Player final : public Journal {
 public:
  Player(const std::shared_ptr<const Reel>& reel, std::uint32_t threads)
      : runtime(options_for(reel->settings, threads)),
        reel_(std::make_unique<Reel>(*reel)),
        engine_(insides(runtime)) {
    for (Worker& worker : engine_.workers)
      worker.tape = &tapes_.emplace_back(worker, cues_, *reel_);
    engine_.host.tape = &tapes_.emplace_back(engine_.host, cues_, *reel_);
    engine_.journal = this;
  }

  void rewind() {
    open_chapter(0, true);
    play_up_to_a_step(false);
  }

  Diagnostics seek(std::int64_t tick) {
    const auto& chapters = reel_->chapters;
    const auto has_tick = [tick](const Chapter& chapter) {
      return chapter.first_tick() <= tick && tick <= chapter.last_tick();
    };
    const auto found = std::find_if(chapters.rbegin(), chapters.rend(), has_tick);
    if (found == chapters.rend()) return outside(tick);
    const auto number = static_cast<std::size_t>(chapters.rend() - found - 1);
    if (number != chapter_ || tick < engine_.world.tick || !problems.ok()) {
      problems = {};
      difference.reset();
      open_chapter(number, true);
      play_up_to_a_step(false);
    }
    // It stays in the chapter, since the next may begin with a jump.
    while (engine_.world.tick < tick && has_step()) {
      play_record();
      play_up_to_a_step(false);
    }
    return problems.ok() && engine_.world.tick != tick ? reel_->malformed() : problems;
  }

  bool follow(const Reel& later) {
    const auto& keyframe = reel_->chapters[chapter_].keyframe.bytes;
    const auto found = std::ranges::find(later.chapters, keyframe,
                                         [](const Chapter& one) { return one.keyframe.bytes; });
    if (!keyframe || found == later.chapters.end() || found->steps.size() < part_) return false;
    chapter_ = static_cast<std::size_t>(found - later.chapters.begin());
    *reel_ = later;
    play_up_to_a_step(true);
    return problems.ok();
  }

  bool step() {
    if (!has_step()) play_up_to_a_step(true);
    if (!has_step()) return false;
    play_record();
    play_up_to_a_step(true);
    return problems.ok();
  }

  [[nodiscard]] bool is_replay() const override { return true; }
  void pass(bool& arrived, Bytes& what) override {
    arrived = arrivals_.flag();
    if (!arrived) return;
    what.resize(arrivals_.count());
    arrivals_.fill({what.data(), what.size()});
  }
  void pass(std::uint64_t& number) override {
    // Whatever waits for the wall clock is to stop, if the replay has gone astray.
    number = arrivals_.at_end() ? 1 : arrivals_.number();
  }

  Runtime runtime;
  std::optional<Difference> difference;
  Diagnostics problems;
  std::string host_data;
  std::vector<std::uint32_t> changes;

 private:
  using Sections = std::array<std::span<const std::byte>, section_count>;

  [[nodiscard]] bool has_step() const {
    return problems.ok() && next_ && !(*next_)[step_length].empty();
  }

  [[nodiscard]] Diagnostics outside(std::int64_t tick) const {
    Diagnostics errors;
    errors.error(reel_->where,
                 join("the recording does not have tick ", static_cast<std::uint64_t>(tick)),
                 join("it goes from ", reel_->chapters.front().first_tick(), " to ",
                      reel_->chapters.back().last_tick()));
    return errors;
  }

  void note_difference(std::optional<Difference> found, std::int64_t tick) {
    if (difference || !found) return;
    difference = std::move(found);
    difference->tick = static_cast<std::uint64_t>(std::max<std::int64_t>(tick, 0));
  }

  /// Goes on from its keyframe if it must, and otherwise compares that with the present state.
  void open_chapter(std::size_t number, bool loads) {
    const Part& keyframe = reel_->chapters[number].keyframe;
    chapter_ = number;
    part_ = 0;
    records_ = ArchiveReader(std::string_view());
    next_.reset();
    codec_ = {};
    cues_.forget_pure();
    const Result<std::string> data = reel_->data_of(keyframe);
    if (!data) return problems.add(data.diagnostics());
    ArchiveReader in(*data);
    const auto hash = in.plain<std::uint64_t>();
    const bool roused = in.flag();
    host_data = in.text();
    if (loads || keyframe.head.jumps != 0) {
      if (const auto workshop = read_keyframe(in)) go_on_from(workshop->world);
      changes.clear();
      if (!in.at_end()) in.list(changes);
      if (problems.ok() && engine_.world.tick != keyframe.head.tick) problems = reel_->malformed();
      return;
    }
    if (roused) rouse_for_keyframe(engine_.world);
    if (difference || engine_.world.hash() == hash) return;
    if (const auto workshop = read_keyframe(in)) {
      note_difference(compare_worlds(engine_.world, workshop->world), engine_.world.tick - 1);
    }
  }

  /// Null after an error.
  std::unique_ptr<Engine> read_keyframe(ArchiveReader& in) {
    std::vector<std::uint32_t> numbers;
    in.list(numbers);
    auto workshop =
        read_world(in, engine_, [&](std::span<const SavedBrain> saved, Diagnostics& errors) {
          std::vector<std::optional<Brain>> brains;
          for (const std::uint32_t number : numbers) {
            if (number >= reel_->brains.size()) break;
            const Result<Brain>& brain = recorded_brain(*reel_, number);
            brain ? void(brains.emplace_back(*brain)) : errors.add(brain.diagnostics());
          }
          if (errors.ok() && brains.size() != saved.size()) errors.add(reel_->malformed());
          return errors.ok() ? brains : decltype(brains)();
        });
    if (workshop) return std::move(*workshop);
    problems.add(workshop.diagnostics());
    return nullptr;
  }

  void go_on_from(const World& world) {
    const std::vector<Agent> traced = traced_agents(engine_.world);
    engine_.replace_world(world);
    for (const Agent agent : traced) runtime.set_tracing(agent, true);
  }

  /// Leaves the chapter's next record in `next_`, if it has one.
  void fetch_record() {
    const std::vector<Part>& parts = reel_->chapters[chapter_].steps;
    while (!next_ && problems.ok() && (!records_.at_end() || part_ < parts.size())) {
      if (records_.at_end()) {
        Result<std::string> data = reel_->data_of(parts[part_++]);
        if (!data) return problems.add(data.diagnostics());
        part_data_ = *std::move(data);
        records_ = ArchiveReader(part_data_);
        continue;
      }
      const Sections sections = read_sections(records_);
      if (records_.ok()) {
        next_ = sections;
      } else if (!parts[part_ - 1].is_cut) {
        problems = reel_->malformed();
      }
    }
  }

  /// Gives the inputs that come before the next step. With `turns_pages` it goes into later
  /// chapters.
  void play_up_to_a_step(bool turns_pages) {
    for (fetch_record(); problems.ok() && !has_step(); fetch_record()) {
      if (next_) {
        play_record();
      } else if (turns_pages && chapter_ + 1 < reel_->chapters.size()) {
        open_chapter(chapter_ + 1, false);
      } else {
        return;
      }
    }
  }

  void play_record() {
    const Sections sections = *std::exchange(next_, std::nullopt);
    const std::int64_t tick = engine_.world.tick;
    // The step and the inputs may add agents, though hardly more than their bytes.
    const std::size_t agents =
        (engine_.world.blocks.size() + sections[inputs].size() + 64) * block_size;
    bool is_sound = cues_.load(sections[calls], agents);
    arrivals_ = ArchiveReader(sections[arrivals]);
    if (is_sound && !sections[step_length].empty()) {
      ArchiveReader recorded(sections[checks]);
      is_sound = runtime.step(ArchiveReader(sections[step_length]).plain<double>()) == Error::none;
      if (is_sound && !difference) note_difference(compare_step(engine_, recorded, acts_), tick);
    }
    ArchiveReader coded(sections[placements]);
    placed_.clear();
    if (!coded.at_end()) codec_.read(coded, placed_);
    is_sound = is_sound && coded.ok() && replay_inputs(sections[inputs], placed_, *reel_, runtime);
    if (!is_sound) problems = reel_->malformed();
    note_difference(difference_in_calls(), tick);
  }

  std::optional<Difference> difference_in_calls() {
    std::optional<Difference> first;
    for (PlaybackTape& tape : tapes_) {
      std::optional<Difference> found = std::exchange(tape.unanswered, std::nullopt);
      if (found && (!first || found->agent.index < first->agent.index)) first = std::move(found);
    }
    const Cues::Cue* const unasked = first || difference ? nullptr : cues_.left_over();
    if (unasked == nullptr) return first;
    const bool is_known = engine_.world.block_at({unasked->agent, 1}) != nullptr;
    return Difference{.agent = is_known ? engine_.world.agent_at(unasked->agent) : Agent(),
                      .message = "it called the host only in the recording"};
  }

  std::unique_ptr<Reel> reel_;  ///< A copy, which `follow` renews.
  Engine& engine_;
  Cues cues_;
  std::deque<PlaybackTape> tapes_;
  PlacementCodec codec_;
  std::vector<Placement> placed_;
  std::vector<Act> acts_;
  ArchiveReader arrivals_{std::string_view()};

  std::size_t chapter_ = 0;
  std::size_t part_ = 0;  ///< The next of the chapter's to unpack.
  std::string part_data_;
  ArchiveReader records_{std::string_view()};
  std::optional<Sections> next_;
};

}  // namespace detail

Result<Replay> Replay::start(const Recording& recording, std::uint32_t threads) {
  auto player = std::make_unique<detail::Player>(detail::insides(recording), threads);
  player->rewind();
  if (!player->problems.ok()) return player->problems;
  return Replay(std::move(player));
}

Replay::Replay(std::unique_ptr<detail::Player> player) : player_(std::move(player)) {}
Replay::Replay(Replay&&) noexcept = default;
Replay& Replay::operator=(Replay&&) noexcept = default;
Replay::~Replay() = default;

Diagnostics Replay::seek(std::uint64_t tick) {
  return player_->seek(static_cast<std::int64_t>(tick));
}
bool Replay::follow(const Recording& later) { return player_->follow(*detail::insides(later)); }
bool Replay::step() { return player_->step(); }
Runtime& Replay::runtime() const { return player_->runtime; }
const std::optional<Difference>& Replay::difference() const { return player_->difference; }
const Diagnostics& Replay::diagnostics() const { return player_->problems; }
std::span<const std::uint32_t> detail::change_index_of(const Player& player) {
  return player.changes;
}
const std::string& Replay::host_data() const { return player_->host_data; }

}  // namespace wits
