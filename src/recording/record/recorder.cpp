#include <chrono>

#include "core/paths.hpp"
#include "recording/record/recording_tape.hpp"
#include "runtime/why/change_index.hpp"

namespace wits {
namespace detail {

/// A recorder's part on the stepping thread. It only copies, and leaves the packing to the Spooler.
class Scribe final : public Journal {
 public:
  Scribe(Engine& engine, RecorderOptions options, std::ofstream file)
      : engine_(engine),
        options_(std::move(options)),
        spooler_(options_, std::move(file),
                 {engine.options.jobs, engine.options.line_of_sight != nullptr, options_.about}),
        batch_(spooler_.blank_batch()) {
    for (Worker& worker : engine.workers) worker.tape = &tapes_.emplace_back(worker, spooler_);
    engine.host.tape = &tapes_.emplace_back(engine.host, spooler_);
    engine.journal = this;
    engine.observers.push_back(changes_);
  }
  ~Scribe() override { stop(); }

  Diagnostics stop() {
    if (engine_.journal == this && engine_.busy) return refusal_in_step();
    if (engine_.journal == this) {
      take_keyframe(false);
      for (Worker& worker : engine_.workers) worker.tape = nullptr;
      engine_.host.tape = nullptr;
      engine_.journal = nullptr;
      remove_observer<ChangeIndex>(engine_);
      spooler_.end_ring();
    }
    return spooler_.drain();
  }

  Result<Recording> recording() {
    if (engine_.busy) return refusal_in_step();
    // What was cut off by a crash is told from what was not by the keyframe at its end.
    if (engine_.journal == this && !is_at_keyframe()) take_keyframe(true);
    return spooler_.recording();
  }

  std::shared_ptr<Ring> share_ring() {
    std::shared_ptr<Ring> ring = spooler_.share_ring();
    take_keyframe(true);
    spooler_.publish();
    return ring;
  }

  void publish() {
    jumped_ ? take_keyframe(true) : hand_over();
    spooler_.publish();
  }

  [[nodiscard]] bool is_replay() const override { return false; }

  void note(const Input& input) override;
  void note(const BulkInput& input) override {
    if (jumped_) return;
    ArchiveWriter& out = batch_->sections[inputs];
    out.plain(BulkVerb::set);
    out.number(input.population);
    out.plain(input.kind);
    out.list(input.keys);
    out.list(input.agents);
    out.raw(input.rows);
  }
  void note(std::span<const Placement> placed) override {
    if (jumped_ || placed.empty()) return;
    batch_->sections[inputs].plain(BulkVerb::place);
    batch_->sections[inputs].number(placed.size());
    batch_->sections[placements].raw(std::as_bytes(placed));
  }
  void note_jump() override {
    hand_over();
    jumped_ = true;
  }

  void begin_step(double dt) override {
    if (jumped_ || steps_since_keyframe_ >= options_.keyframe_steps) take_keyframe(true);
    close_record();
    if (is_batch_due()) hand_over();
    if (batch_->records.empty()) batch_->tick = engine_.world.tick;
    batch_->sections[step_length].plain(dt);
    batch_->seconds += dt;
    ++batch_->steps;
    ++steps_since_keyframe_;
  }

  void end_step() override {
    for (RecordingTape& tape : tapes_) gather_calls(tape);
    ArchiveWriter& out = batch_->sections[checks];
    list_acts(engine_, acts_);
    out.list(acts_);
    for (RecordingTape& tape : tapes_) {
      for (const auto [agent, mask] : tape.writes) write_check(out, agent, mask);
      tape.writes.clear();
    }
  }

  void pass(bool& arrived, Bytes& what) override {
    batch_->sections[arrivals].number(arrived ? 1 : 0);
    if (arrived) batch_->sections[arrivals].bytes({what.data(), what.size()});
  }
  void pass(std::uint64_t& number) override { batch_->sections[arrivals].number(number); }

 private:
  using Clock = std::chrono::steady_clock;

  /// A game that is paced hands over each step, so a crash loses next to nothing. One that is not
  /// would spend too long on waking the other thread.
  [[nodiscard]] bool is_batch_due() const {
    constexpr std::size_t large = 1 << 18;
    constexpr std::uint32_t many = 256;
    return batch_->size() >= large || batch_->steps >= many ||
           Clock::now() - handed_over_ > std::chrono::milliseconds(10);
  }

  [[nodiscard]] bool is_at_keyframe() const {
    return !jumped_ && steps_since_keyframe_ == 0 && batch_->size() == 0;
  }

  void gather_calls(RecordingTape& tape) {
    batch_->sections[calls].raw(std::as_bytes(std::span(tape.calls.written())));
    tape.calls.clear();
  }

  void close_record() {
    gather_calls(tapes_.back());  // Of agents that the host despawned.
    batch_->close_record();
  }

  void hand_over() {
    if (!jumped_) close_record();
    handed_over_ = Clock::now();
    if (batch_->records.empty()) return batch_->clear();
    spooler_.add(std::exchange(batch_, spooler_.blank_batch()));
    batch_->tick = engine_.world.tick;
  }

  void take_keyframe(bool goes_on) {
    hand_over();
    if (goes_on) rouse_for_keyframe(engine_.world);
    std::unique_ptr<Keyframe> keyframe = spooler_.blank_keyframe();
    keyframe->world.copy_from(engine_.world);
    keyframe->brains.clear();
    for (const Population& population : engine_.world.populations) {
      keyframe->brains.push_back(spooler_.number_of(population.program()));
    }
    if (options_.host_data) keyframe->host_data = options_.host_data();
    changes_->take(engine_.world, keyframe->changes);
    if (jumped_) keyframe->changes.clear();
    keyframe->jumps = std::exchange(jumped_, false);
    keyframe->roused = goes_on;
    spooler_.add(std::move(keyframe));
    for (RecordingTape& tape : tapes_) tape.forget();
    batch_->tick = engine_.world.tick;
    steps_since_keyframe_ = 0;
  }

  void write_check(ArchiveWriter& out, std::uint32_t agent, std::uint32_t mask) const {
    const Block& block = engine_.world.blocks[agent / block_size];
    if (!test_bit(block.alive, agent % block_size)) return;
    out.number(agent);
    out.number(mask);
    std::uint64_t room = 0;
    each_own_key_in(*block.program, mask, [&](std::uint32_t key) {
      out.raw(checked_bytes(block, agent % block_size, key, room));
    });
  }

  void write_brain_and_key(const Program& program, std::uint32_t key) {
    const auto [known, index] = as_replayed(engine_.world, program, key);
    batch_->sections[inputs].number(spooler_.number_of(*known));
    batch_->sections[inputs].number(index);
  }

  Engine& engine_;
  const RecorderOptions options_;
  Spooler spooler_;
  std::unique_ptr<Batch> batch_;
  std::deque<RecordingTape> tapes_;  ///< The workers', then that of Engine::host.
  std::vector<Act> acts_;
  std::shared_ptr<ChangeIndex> changes_ = std::make_shared<ChangeIndex>();
  bool jumped_ = true;  ///< The next keyframe will hold all that happens until then.
  std::uint32_t steps_since_keyframe_ = 0;
  Clock::time_point handed_over_;
};

void Scribe::note(const Input& input) {
  using Verb = Input::Verb;
  if (jumped_) return;
  ArchiveWriter& out = batch_->sections[inputs];
  out.plain(input.verb);
  switch (input.verb) {
    case Verb::spawn: return write_brain_and_key(*input.program, no_key);
    case Verb::noise: return out.plain(input.noise);
    case Verb::complete: out.plain(input.ticket); return out.number(input.number);
    case Verb::set_shared:
      write_brain_and_key(*input.program, input.number);
      out.number(input.group.number);
      return out.value(input.value);
    case Verb::send:
    case Verb::broadcast:
      out.plain(input.event);
      out.agent(input.from);
      [[fallthrough]];
    default:
      out.agent(input.agent);
      out.number(input.number);
      return out.value(input.value);
  }
}

std::shared_ptr<Ring> share_ring(Engine& engine) {
  return static_cast<Scribe*>(engine.journal)->share_ring();
}

void publish_to_ring(Engine& engine) { static_cast<Scribe*>(engine.journal)->publish(); }

}  // namespace detail

Result<Recorder> Recorder::start(Runtime& runtime, RecorderOptions options) {
  Diagnostics problems;
  if (detail::insides(runtime).busy) return detail::refusal_in_step();
  if (detail::insides(runtime).journal != nullptr) {
    problems.error({}, "the runtime is being recorded or replayed already", "use the one recorder");
  } else if (options.keyframe_steps == 0 || !(options.keep_seconds >= 0)) {
    problems.error({}, "'keyframe_steps' must be above 0, and 'keep_seconds' not below");
  }
  std::ofstream file;
  if (problems.ok() && !options.path.empty()) {
    file.open(path_of(options.path), std::ios::binary);
    if (!file)
      problems.error(in_file(options.path), "cannot write the file",
                     "check its folder and its permissions");
  }
  if (!problems.ok()) return problems;
  return Recorder(std::make_unique<detail::Scribe>(detail::insides(runtime), std::move(options),
                                                   std::move(file)));
}

Recorder::Recorder(std::unique_ptr<detail::Scribe> scribe) : scribe_(std::move(scribe)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

Result<Recording> Recorder::recording() { return scribe_->recording(); }
Diagnostics Recorder::finish() { return scribe_->stop(); }

}  // namespace wits
