// Nodes that yield: when a child starts and finishes within one tick and there is more to do, they
// go on in the next tick, so that whatever guards them can interrupt.

#include "tree/yielding.hpp"

#include "runtime/carry.hpp"
#include "tree/kinds.hpp"
#include "tree/rerun.hpp"

namespace wits::tree {

using namespace detail;

namespace {

Status yield_tick(Frame& frame) {
  frame.poll();
  return Status::running;
}

struct SteppingRules {
  Status go_on = Status::success;
  bool yields = true;
  std::uint32_t memory =
      0;  ///< Where in the record it keeps its place between runs; 0 for nowhere.
};

class Stepping final : public Behavior {
 public:
  struct State {
    std::uint16_t place;
    bool child_runs;
    bool counted;  ///< Some child was not skipped.
  };

  Stepping(std::vector<Child> children, SteppingRules rules)
      : children_(std::move(children)), rules_(rules) {}

  Status tick(Frame& frame, std::byte* state) const override {
    auto now = load<State>(state);
    if (rules_.memory != 0 && now.place == 0) {
      now.place = load<std::uint16_t>(frame.record + rules_.memory);
      now.counted = now.place != 0;
    }
    const Status status = step(frame, state, now);
    if (rules_.memory != 0 && exchange(frame.record + rules_.memory, now.place)) {
      frame.mark_impure();
    }
    store(state, status == Status::running ? now : State{});
    return status;
  }

  void halt(Frame& frame, std::byte* state) const override {
    if (const auto now = load<State>(state); now.child_runs) {
      children_[now.place].halt(frame, state);
    }
    store(state, State{});
  }

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    if (const auto now = load<State>(state); now.child_runs) parts.push_back(now.place);
    return true;
  }

  bool carry(Carry& carry) const override {
    auto now = load<State>(carry.state);
    const std::optional<std::uint32_t> place = carry.part_now(now.place);
    now.place = static_cast<std::uint16_t>(place.value_or(0));
    store(carry.state, now);
    return place.has_value();
  }

 private:
  Status step(Frame& frame, std::byte* state, State& now) const {
    while (now.place < children_.size()) {
      const Status status = children_[now.place].tick(frame, state);
      const bool was_running = std::exchange(now.child_runs, status == Status::running);
      if (status != rules_.go_on && status != Status::skipped) return status;
      ++now.place;
      if (status == Status::skipped) continue;
      now.counted = true;
      if (rules_.yields && !was_running && now.place < children_.size()) return yield_tick(frame);
    }
    now.place = 0;
    return now.counted ? rules_.go_on : Status::skipped;
  }

  std::vector<Child> children_;
  SteppingRules rules_;
};

Compiled make_stepping(Compiler& compiler, std::span<const Compiled> children,
                       SteppingRules rules) {
  StateLayout layout(sizeof(Stepping::State));
  std::vector<Child> placed = layout.overlay(children);
  return layout.finish(compiler.make<Stepping>(std::move(placed), rules));
}

template <Status go_on, bool remembers = false>
Compiled compile_stepping(Compiler& compiler, const Bound& bound) {
  const std::uint32_t memory = remembers ? compiler.keys.reserve(sizeof(std::uint16_t), 2) : 0;
  return make_stepping(compiler, compiler.compile_children(bound.node), {go_on, true, memory});
}

/// Its count outlasts a skipped run, so it lies at `memory` in the record.
class YieldingLoop final : public Gate {
 public:
  YieldingLoop(Child child, Expr times, Status again, std::uint32_t memory)
      : Gate(child), times_(times), again_(again), memory_(memory) {}

  Status tick(Frame& frame, std::byte* state) const override {
    auto done = load<std::uint32_t>(frame.record + memory_);
    const Status status = turn(frame, state, done);
    const bool finished = status == Status::success || status == Status::failure;
    if (finished) Gate::halt(frame, state);
    if (exchange(frame.record + memory_, finished ? 0 : done)) frame.mark_impure();
    return hold(frame, status, times_->reads);
  }

  void halt(Frame& frame, std::byte* state) const override {
    Gate::halt(frame, state);
    store(frame.record + memory_, std::uint32_t{0});
  }

 private:
  Status turn(Frame& frame, std::byte* state, std::uint32_t& done) const {
    const std::uint32_t faults = frame.faults;
    double times = times_->number(frame);
    if (frame.faults != faults) return Status::failure;
    const auto has_more = [&] { return times == -1 || done < times; };
    while (has_more()) {
      const bool was_running = child_runs(state);
      const Status status = tick_child(frame, state);
      if (status != again_) return status;
      done += done < std::numeric_limits<int>::max() ? 1 : 0;
      // A failed attempt may itself change how many are allowed.
      if (again_ == Status::failure) times = times_->number(frame);
      if (!was_running && has_more()) return yield_tick(frame);
    }
    return again_;
  }

  Expr times_;
  Status again_;
  std::uint32_t memory_;
};

}  // namespace

Compiled make_plain_sequence(Compiler& compiler, std::span<const Compiled> children) {
  return make_stepping(compiler, children, {.yields = false});
}

Compiled make_yielding_loop(Compiler& compiler, const Bound& bound, Expr times, Status again) {
  return make_gate<YieldingLoop>(compiler, bound, times->reads, times, again,
                                 compiler.keys.reserve(sizeof(std::uint32_t), 4));
}

Kinds yielding_kinds() {
  static const NodeKind kinds[] = {
      {"async_sequence", 1, many_children, {}, compile_stepping<Status::success>},
      {"async_selector", 1, many_children, {}, compile_stepping<Status::failure>},
      {"sequence_with_memory", 1, many_children, {}, compile_stepping<Status::success, true>},
  };
  return kinds;
}

}  // namespace wits::tree
