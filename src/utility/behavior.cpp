// What a utility behaviour does in a tick: when it decides, and how it starts and ends options.

#include "runtime/worker.hpp"
#include "utility/decision.hpp"

namespace wits::utility {

using namespace detail;

namespace {

/// One tick or halt of one agent.
class Turn {
 public:
  Turn(const Model& model, Frame& frame, std::byte* state)
      : model_(model),
        worker_(worker_of(frame)),
        agent_(model, frame, frame.record),
        state_(state) {}

  Status tick() {
    if (agent_.running() != nothing) review();
    for (std::uint32_t failures = 0;; ++failures) {
      if (agent_.running() == nothing && !start()) return give_up();
      if (agent_.claiming()) {
        worker_.poll();
        return keep_running();
      }
      show_target(agent_.target());  // A sibling that was tried may have left its own in the key.
      const Status status = option().child.tick(worker_, state_);
      if (status == Status::running) return keep_running();
      if (status == Status::success) return succeed();
      fail(failures);
      if (!worker_.take_turn(model_.spot)) return give_up();  // Options may force each other.
    }
  }

  void halt() {
    if (!agent_.claiming()) {
      // A sibling that takes over has already put its own target in the key.
      const Agent shown = show_target(agent_.target());
      option().child.halt(worker_, state_);
      start_cooldowns();
      show_target(shown);
    }
    end();
  }

 private:
  [[nodiscard]] const Option& option() const { return model_.options[agent_.running()]; }

  template <class T>
  void write(const KeySlot& key, const T& value) {
    if (key.bit != 0 && exchange(worker_.record + key.offset, value)) worker_.note_write(key.bit);
  }
  void write_option(const KeySlot& key, std::uint32_t number) {
    if (key.type != Kind::symbol) return write(key, number + 1);
    write(key, number == nothing ? Symbol() : model_.options[number].name);
  }
  /// Gives what the key held.
  Agent show_target(Agent target) {
    if (!model_.has_targets) return {};
    const auto shown = agent_.get<Agent>(model_.target.offset);
    write(model_.target, target);
    return shown;
  }

  /// The running option goes on, or is halted; another may start in its place.
  void review() {
    if (agent_.lost_target(*worker_.world)) return halt();
    if (agent_.claiming()) {
      if (agent_.held() != agent_.target()) return end();
      agent_.set_running(agent_.running());
      show_target(agent_.target());
    }
    Choice choice = forced();
    if (choice.option == nothing) {
      if (!agent_.is_time_to_decide(worker_.changed & worker_.watched)) return;
      choice = decide(model_, worker_);
      look_again(option().while_running);
      if (choice.option == nothing && option().committed) return;
    }
    if (choice.option == agent_.running() && choice.target == agent_.target()) return;
    halt();
    if (choice.option != nothing) begin(choice);
  }

  /// What the host forces, if anything. A force that cannot be obeyed is dropped.
  Choice forced() {
    if (model_.force.bit == 0) return {};
    const std::uint32_t wanted = agent_.named_by(model_.force);
    if (wanted == nothing) {
      const Value given = worker_.read(model_.force);
      if (given.number() == 0 && given.symbol() == Symbol()) return {};
      worker_.fault(model_.spot, "the forced choice is none of these options");
    } else {
      const bool aimed = model_.force_target.bit != 0 && model_.options[wanted].targets;
      const Agent target = aimed ? agent_.get<Agent>(model_.force_target.offset) : Agent();
      if (wanted == agent_.running() && (!target || target == agent_.target())) {
        return {wanted, agent_.target()};
      }
      const Choice choice = force(model_, worker_, wanted, target);
      if (choice.option != nothing) return choice;
    }
    drop_force();
    return {};
  }

  void drop_force() {
    write_option(model_.force, nothing);
    write(model_.force_target, Agent());
    worker_.mark_impure();
  }

  bool start() {
    Choice choice = forced();
    if (choice.option == nothing && agent_.is_time_to_decide(all_keys)) {
      choice = decide(model_, worker_);
      if (choice.option == nothing) look_again(model_.while_idle);
    }
    if (choice.option != nothing) begin(choice);
    return choice.option != nothing;
  }

  void begin(const Choice& choice) {
    const Option& chosen = model_.options[choice.option];
    agent_.set_running(choice.option, chosen.claims);
    write_option(model_.choice, choice.option);
    write(model_.score, choice.score);
    look_again(chosen.while_running);
    if (!model_.has_targets) return;
    agent_.put(model_.layout.target, choice.target);
    show_target(choice.target);
    if (chosen.claims) claim(choice.target);
  }

  void claim(Agent object) {
    Claims::Request request = model_.release;
    request.object = object;
    worker_.post(model_.claims_service, request);
  }

  /// Neighbours share a beat, so that they are scored together; others are spread over the period.
  void look_again(const Triggers& triggers) {
    const std::int64_t period = triggers.period;
    if (period == 0) return;
    constexpr std::uint32_t neighbours = 64;
    constexpr std::uint32_t beats = 16;
    const std::int64_t phase = period / beats * (worker_.index / neighbours % beats);
    const Alarm next = ~(worker_.now + period - (worker_.now + phase) % period);
    agent_.put(model_.layout.next_look, next);
  }

  /// Gives the keys that the next decision waits for, and sets any alarm.
  std::uint32_t wait_for(const Triggers& triggers) {
    const std::uint32_t force = model_.force.bit | model_.force_target.bit;
    if (!triggers.any) return force;
    const Alarm alarm = triggers.period != 0 ? agent_.next_look() : agent_.next_lapse();
    // A forced option sleeps through its looks.
    if (alarm != 0 && !worker_.is_due(alarm)) worker_.wake_at(alarm);
    return force | (alarm != 0 ? clock_bit : 0) | (triggers.period != 0 ? 0 : triggers.reads);
  }

  Status keep_running() {
    worker_.mark_impure();
    worker_.watch |= wait_for(option().while_running);
    return Status::running;
  }

  Status give_up() {
    write_option(model_.choice, nothing);
    write(model_.score, 0.0F);
    worker_.reads |= wait_for(model_.while_idle);
    return Status::failure;
  }

  Status succeed() {
    if (option().rewards) reward();
    if (model_.remember != nullptr) avoid_target(model_.remember, nothing);
    start_cooldowns();
    finish();
    return Status::success;
  }

  /// A target that failed is avoided. After a few in one tick, or with no room to note another, its
  /// option is instead, or the agent would go round the same failing targets for ever.
  void fail(std::uint32_t earlier_failures) {
    const bool avoided = option().targets && earlier_failures < 4 &&
                         agent_.avoid_failed({agent_.target(), worker_.after_seconds(model_.retry),
                                              agent_.running()});
    if (!avoided) agent_.note_failure(agent_.running());
    write_option(model_.choice, nothing);
    finish();
  }

  void finish() {
    if (model_.force.bit != 0 && agent_.named_by(model_.force) == agent_.running()) drop_force();
    end();
  }

  void end() {
    if (option().claims) claim({});
    agent_.set_running(nothing);
    if (model_.layout.next_look != 0) agent_.put(model_.layout.next_look, Alarm{0});
    worker_.mark_impure();
    worker_.written |= model_.choice.bit;  // What was scored before this tick no longer holds.
  }

  void start_cooldowns() {
    const Option& ended = option();
    if (ended.cooldown != nullptr) {
      agent_.put(ended.ready_at, worker_.after_seconds(ended.cooldown->number(worker_)));
    }
    if (ended.target_cooldown != nullptr) avoid_target(ended.target_cooldown, agent_.running());
  }

  void avoid_target(Expr duration, std::uint32_t for_option) {
    if (!agent_.target()) return;
    const Alarm until = worker_.after_seconds(duration->number(worker_));
    if (!worker_.is_due(until)) agent_.avoid({agent_.target(), until, for_option});
  }

  void reward() {
    for (std::size_t i = 0; i < model_.motives.size(); ++i) {
      const Motive& motive = model_.motives[i];
      const Column& gains = worker_.world->columns[worker_.population->columns[model_.gains[i]]];
      const float gain = PublishedNumber(gains, Kind::float32)(agent_.target().index);
      const float level = agent_.get<float>(motive.key.offset) + gain;
      if (gain != 0 && !std::isnan(level)) write(motive.key, std::clamp(level, 0.0F, motive.most));
    }
  }

  const Model& model_;
  Worker& worker_;
  Recall agent_;
  std::byte* state_;
};

class Utility final : public Behavior {
 public:
  explicit Utility(Model compiled) : model(std::move(compiled)) {}

  Status tick(Frame& frame, std::byte* state) const override {
    return Turn(model, frame, state).tick();
  }
  void halt(Frame& frame, std::byte* state) const override { Turn(model, frame, state).halt(); }

  const Model model;
};

}  // namespace

const Behavior* make_behavior(Compiler& compiler, Model model) {
  model.number = static_cast<std::uint32_t>(compiler.program.passes.size());
  const Utility* const behavior = compiler.make<Utility>(std::move(model));
  compiler.program.passes.push_back(make_scoring_pass(behavior->model));
  return behavior;
}

}  // namespace wits::utility
