// What a utility behaviour does in a tick: when it decides, and how it starts and ends options.

#include "core/text.hpp"
#include "runtime/carry.hpp"
#include "runtime/why/account.hpp"
#include "runtime/why/witness.hpp"
#include "runtime/worker.hpp"
#include "utility/breakdown.hpp"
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
    return run(0);
  }

  /// Goes on from what the running option's behaviour has just given.
  Status resume(Status status) {
    const std::optional<Status> result = follow(status, 0);
    return result ? *result : run(1);
  }

  void halt() {
    if (agent_.running() == nothing) return;
    if (!agent_.claiming()) {
      // A sibling that takes over has already put its own target in the key.
      const Agent shown = show_target(agent_.target());
      option().child.halt(worker_, state_);
      start_cooldowns(option());
      show_target(shown);
    }
    end(option());
  }

 private:
  Status run(std::uint32_t failures) {
    for (;; ++failures) {
      if (agent_.running() == nothing && !start()) return give_up();
      if (agent_.claiming()) {
        worker_.poll();
        return keep_running();
      }
      show_target(agent_.target());  // A sibling that was tried may have left its own in the key.
      if (const auto result = follow(option().child.tick(worker_, state_), failures))
        return *result;
    }
  }

  /// The node's result; nothing if it is to choose again.
  std::optional<Status> follow(Status status, std::uint32_t earlier_failures) {
    if (status == Status::running) return keep_running();
    if (status == Status::success) return succeed(option());
    fail(earlier_failures);
    if (!worker_.take_turn(model_.spot)) return give_up();  // Options may force each other.
    return std::nullopt;
  }

  [[nodiscard]] const Option& option() const { return model_.options[agent_.running()]; }

  template <class T>
  void write(const KeySlot& key, const T& value) {
    const std::uint32_t bit = key.bit;
    // Whether a choice is new is hard to predict, so no branch asks.
    if (bit != 0)
      worker_.note_write(bit * std::uint32_t{exchange(worker_.record + key.offset, value)});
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
    if (agent_.claiming() && agent_.held() != agent_.target()) return end(option());
    if (keeps_its_choice()) agent_.set_running(agent_.running());  // Any claim is granted.
  }

  /// If not, it has halted the option, and begun any other.
  bool keeps_its_choice() {
    Choice choice = forced();
    if (choice.option == nothing) {
      if (!agent_.is_time_to_decide(worker_.changed & worker_.watched)) return true;
      choice = decide(model_, worker_);
      look_again(option().while_running);
      if (choice.option == nothing && option().committed) return true;
      tell(choice, Occasion::decided);
    }
    if (choice.option == agent_.running() && choice.target == agent_.target()) return true;
    halt();
    if (choice.option != nothing) begin(choice);
    return false;
  }

  void tell(Choice choice, Occasion occasion) const {
    if (worker_.witness != nullptr) [[unlikely]]
      tell_scores(model_, worker_, choice, occasion);
  }

  /// What the host forces, if anything. A force that cannot be obeyed is dropped.
  Choice forced() { return model_.force.bit == 0 ? Choice() : obey_force(); }

  Choice obey_force() {
    const std::uint32_t wanted = agent_.named_by(model_.force);
    if (wanted == nothing) {
      const Value given = worker_.read(model_.force);
      if (given.number() == 0 && given.symbol() == Symbol()) return {};
      worker_.fault(model_.spot, "the forced choice is none of these options");
    } else {
      const bool aimed = model_.force_target.bit != 0 && model_.options[wanted].targets;
      const Agent target = aimed ? agent_.get<Agent>(model_.force_target.offset) : Agent();
      if (wanted == agent_.running() && (!target || target == agent_.target())) {
        return {wanted, 0, agent_.target()};
      }
      const Choice choice = force(model_, worker_, wanted, target);
      if (choice.option != nothing) {
        tell(choice, Occasion::forced);
        return choice;
      }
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
      tell(choice, Occasion::decided);
      if (choice.option == nothing) look_again(model_.while_idle);
    } else if (choice.option == nothing) {
      if (const Account account{worker_, "pause"}) {
        account.object(join("it found nothing to do, and looks again in ",
                            spell_wait(worker_, agent_.next_look())));
      }
    }
    if (choice.option != nothing) begin(choice);
    return choice.option != nothing;
  }

  void begin(Choice choice) {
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

  Status succeed(const Option& ended) {
    if (ended.rewards) reward();
    if (model_.remember != nullptr) avoid_target(model_.remember, nothing);
    start_cooldowns(ended);
    finish(ended);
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
    finish(option());
  }

  void finish(const Option& ended) {
    if (model_.force.bit != 0 && agent_.named_by(model_.force) == agent_.running()) drop_force();
    end(ended);
  }

  void end(const Option& ended) {
    if (ended.claims) claim({});
    agent_.set_running(nothing);
    if (model_.layout.next_look != 0) agent_.put(model_.layout.next_look, Alarm{0});
    worker_.mark_impure();
    worker_.written |= model_.choice.bit;  // What was scored before this tick no longer holds.
  }

  void start_cooldowns(const Option& ended) {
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

/// Whether beginning and ending its options comes to no more than writing a few keys.
bool is_plain(const Model& model) {
  const auto is_involved = [](const Option& option) {
    return option.claims || option.rewards || option.cooldown != nullptr ||
           option.target_cooldown != nullptr;
  };
  return model.force.bit == 0 && model.layout.next_look == 0 && model.remember == nullptr &&
         std::ranges::none_of(model.options, is_involved);
}

class Utility final : public Behavior {
 public:
  explicit Utility(Model compiled) : model(std::move(compiled)), plain_(is_plain(model)) {}

  Status tick(Frame& frame, std::byte* state) const override {
    if (plain_ && Recall(model, frame, frame.record).running() == nothing) {
      const Choice* const choice = take_scored(model, worker_of(frame));
      if (choice != nullptr) return begin_plainly(*choice, frame, state);
    }
    return take_turn(frame, state);
  }
  void halt(Frame& frame, std::byte* state) const override { Turn(model, frame, state).halt(); }

  void explain(Frame& frame, const std::byte* /*state*/) const override {
    Worker& worker = worker_of(frame);
    const Recall agent(model, frame, frame.record);
    tell_scores(model, worker, {agent.running(), 0, agent.target()}, Occasion::asked);
    if (agent.running() == nothing) return;
    const Breakdown::Entry& running = model.breakdown->options[agent.running()];
    if (const Account account{worker, "running"}) account.reason().about = running.node;
    if (!model.options[agent.running()].committed) return;
    if (const Account account{worker, "commitment"})
      account.say(join("it is committed to ", quote(running.name),
                       ", which only a higher rank can interrupt"));
  }

  bool list_running(const std::byte* record, const std::byte* /*state*/,
                    std::vector<std::uint32_t>& parts) const override {
    const auto running = load<std::uint16_t>(record + model.layout.running);
    if (running != 0 && running < Recall::claiming_flag) parts.push_back(running - 1);
    return true;
  }

  bool carry(Carry& carry) const override {
    const auto running = load<std::uint16_t>(carry.record + model.layout.running);
    const std::uint32_t claiming = running & Recall::claiming_flag;
    const std::optional<std::uint32_t> now = carry.child_now("option", (running ^ claiming) - 1);
    if (!now || (!carry.ran.empty() && carry.running_part() != now)) return false;
    const Option& option = model.options[*now];
    const auto has = [&](std::uint32_t place) {
      return place != 0 && load<Agent>(carry.record + place);
    };
    const bool claims = claiming != 0 || has(model.layout.held);
    if (option.claims != claims || option.targets.has_value() != has(model.layout.target))
      return false;
    store(carry.record + model.layout.running, static_cast<std::uint16_t>((*now + 1) | claiming));
    if (model.choice.type != Kind::symbol) store(carry.record + model.choice.offset, *now + 1);
    return true;
  }

  const Model model;

 private:
  [[gnu::noinline]] Status take_turn(Frame& frame, std::byte* state) const {
    return Turn(model, frame, state).tick();
  }
  [[gnu::noinline]] Status resume(Frame& frame, std::byte* state, Status status) const {
    return Turn(model, frame, state).resume(status);
  }

  /// What a Turn would do, in half the time: it reads all that it needs before it writes, since a
  /// processor may hold a read back until it knows where each earlier write goes.
  Status begin_plainly(const Choice choice, Frame& frame, std::byte* state) const {
    const Option& option = model.options[choice.option];
    const Child child = option.child;
    const Symbol name = option.name;
    const bool by_name = model.choice.type == Kind::symbol;
    const bool scored = model.score.bit != 0;
    const bool targeted = model.has_targets;
    const std::uint32_t written = model.choice.bit | model.score.bit | model.target.bit;
    std::byte* const running = frame.record + model.layout.running;
    std::byte* const choice_key = frame.record + model.choice.offset;
    std::byte* const score_key = frame.record + model.score.offset;
    std::byte* const target_key = frame.record + model.target.offset;
    std::byte* const target = frame.record + model.layout.target;

    frame.note_write(written);
    store(running, static_cast<std::uint16_t>(choice.option + 1));
    by_name ? store(choice_key, name) : store(choice_key, choice.option + 1);
    if (scored) store(score_key, choice.score);
    if (targeted) {
      store(target_key, choice.target);
      store(target, choice.target);
    }
    const Status status = child.tick(frame, state);
    if (status != Status::success) return resume(frame, state, status);
    frame.mark_impure();
    store(running, std::uint16_t{0});
    return status;
  }

  bool plain_;
};

}  // namespace

const Behavior* make_behavior(Compiler& compiler, Model model) {
  model.number = static_cast<std::uint32_t>(compiler.program.passes.size());
  const Utility* const behavior = compiler.make<Utility>(std::move(model));
  compiler.program.passes.push_back(make_scoring_pass(behavior->model));
  return behavior;
}

}  // namespace wits::utility
