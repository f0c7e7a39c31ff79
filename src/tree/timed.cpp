#include "core/text.hpp"
#include "runtime/compiler.hpp"
#include "runtime/why/account.hpp"
#include "runtime/why/probe.hpp"
#include "runtime/why/witness.hpp"
#include "tree/kinds.hpp"
#include "tree/rerun.hpp"

namespace wits::tree {

using namespace detail;

namespace {

Expr duration_of(Compiler& compiler, const Bound& bound) {
  const Expr duration = explained_number(compiler, bound["duration"], "the duration");
  if (duration->is_constant && !(compiler.expressions.factory.value_of(duration).number() >= 0)) {
    compiler.error(bound["duration"].where, "a duration cannot be negative",
                   "write one like 250ms or 8s");
  }
  return duration;
}

/// When `duration` from now is over; 0 after a fault.
Alarm alarm_after(Expr duration, Frame& frame) {
  frame.mark_impure();
  const std::uint32_t faults = frame.faults;
  const double seconds = duration->number(frame);
  return frame.faults == faults ? frame.after_seconds(seconds) : 0;
}

/// For a running node whose state begins with an Alarm.
void tell_time_left(Frame& frame, const std::byte* state) {
  if (state == nullptr || load<Alarm>(state) == 0) return;
  if (const Account account{worker_of(frame), "time"})
    account.say(spell_wait(frame, load<Alarm>(state)) + " left");
}

/// Its state is the Alarm at which it ends.
class Wait final : public Behavior {
 public:
  explicit Wait(Expr duration) : duration_(duration) {}

  Status tick(Frame& frame, std::byte* state) const override {
    auto end = load<Alarm>(state);
    if (end == 0 && (end = alarm_after(duration_, frame)) == 0) return Status::failure;
    const bool over = frame.is_due(end);
    store(state, over ? 0 : end);
    if (over) return Status::success;
    frame.wake_at(end);
    return Status::running;
  }

  void halt(Frame& /*frame*/, std::byte* state) const override { store(state, Alarm{0}); }
  void explain(Frame& frame, const std::byte* state) const override {
    tell_time_left(frame, state);
  }

 private:
  Expr duration_;
};

/// After the flag, its state is that of its Wait.
class Delay final : public Gate {
 public:
  Delay(Child child, Expr duration) : Gate(child), wait_(duration) {}

  Status tick(Frame& frame, std::byte* state) const override {
    const Status waited = child_runs(state) ? Status::success : wait_.tick(frame, state + 1);
    return waited == Status::success ? tick_child(frame, state) : waited;
  }

  void halt(Frame& frame, std::byte* state) const override {
    wait_.halt(frame, state + 1);
    Gate::halt(frame, state);
  }

  void explain(Frame& frame, const std::byte* state) const override {
    if (state != nullptr) wait_.explain(frame, state + 1);
  }

 private:
  Wait wait_;
};

/// Its state is the Alarm at which the child's time is up.
class Timeout final : public Behavior {
 public:
  Timeout(Child child, Expr duration) : child_(child), duration_(duration) {}

  Status tick(Frame& frame, std::byte* state) const override {
    auto end = load<Alarm>(state);
    if (end != 0 && frame.is_due(end)) {
      halt(frame, state);
      if (const Account account{worker_of(frame), "time"}) account.object("its time ran out");
      return Status::failure;
    }
    if (end == 0 && (end = alarm_after(duration_, frame)) == 0) return Status::failure;
    const Status status = child_.tick(frame, state);
    store(state, status == Status::running ? end : 0);
    if (status == Status::running) frame.wake_at(end);
    return status;
  }

  void halt(Frame& frame, std::byte* state) const override {
    child_.halt(frame, state);
    store(state, Alarm{0});
  }

  void explain(Frame& frame, const std::byte* state) const override {
    tell_time_left(frame, state);
  }

 private:
  Child child_;
  Expr duration_;
};

/// The Alarm at which it is ready again outlasts a run, so it lies at `memory` in the record.
class Cooldown final : public Behavior {
 public:
  Cooldown(Child child, Expr duration, std::uint32_t memory)
      : child_(child), duration_(duration), memory_(memory) {}

  Status tick(Frame& frame, std::byte* state) const override {
    if (const auto ready = load<Alarm>(frame.record + memory_); !frame.is_due(ready)) {
      frame.reads |= clock_bit;
      frame.wake_at(ready);
      if (worker_of(frame).witness != nullptr) explain(frame, nullptr);
      return Status::failure;
    }
    const Status status = child_.tick(frame, state);
    if (status == Status::success) start_cooling(frame);
    return status;
  }

  void halt(Frame& frame, std::byte* state) const override {
    child_.halt(frame, state);
    start_cooling(frame);
  }

  void explain(Frame& frame, const std::byte* /*state*/) const override {
    const auto ready = load<Alarm>(frame.record + memory_);
    if (frame.is_due(ready)) return;
    if (const Account account{worker_of(frame), "cooldown"})
      account.object("it cools down for another " + spell_wait(frame, ready));
  }

 private:
  void start_cooling(Frame& frame) const {
    store(frame.record + memory_, alarm_after(duration_, frame));
  }

  Child child_;
  Expr duration_;
  std::uint32_t memory_;
};

Compiled compile_wait(Compiler& compiler, const Bound& bound) {
  return StateLayout(sizeof(Alarm)).finish(compiler.make<Wait>(duration_of(compiler, bound)));
}

Compiled compile_delay(Compiler& compiler, const Bound& bound) {
  return make_gate<Delay, sizeof(Alarm)>(compiler, bound, 0, duration_of(compiler, bound));
}

Compiled compile_timeout(Compiler& compiler, const Bound& bound) {
  const Expr duration = duration_of(compiler, bound);
  StateLayout layout(sizeof(Alarm));
  const Child child = layout.overlay(compiler.compile(bound.node.children[0]));
  return layout.finish(compiler.make<Timeout>(child, duration));
}

Compiled compile_cooldown(Compiler& compiler, const Bound& bound) {
  const Expr duration = duration_of(compiler, bound);
  const std::uint32_t memory = compiler.keys.reserve_as("ready_at", sizeof(Alarm), 4);
  StateLayout layout;
  const Child child = layout.overlay(compiler.compile(bound.node.children[0]));
  return layout.finish(compiler.make<Cooldown>(child, duration, memory), clock_bit);
}

}  // namespace

Kinds timed_kinds() {
  static const NodeKind kinds[] = {
      {"wait", 0, 0, {{"duration", Kind::float64}}, compile_wait},
      {"delay", 1, 1, {{"duration", Kind::float64}}, compile_delay},
      {"timeout", 1, 1, {{"duration", Kind::float64}}, compile_timeout},
      {"cooldown", 1, 1, {{"duration", Kind::float64}}, compile_cooldown},
  };
  return kinds;
}

}  // namespace wits::tree
