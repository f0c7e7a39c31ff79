#include "runtime/compiler.hpp"
#include "tree/kinds.hpp"
#include "tree/yielding.hpp"

namespace wits::tree {

using namespace detail;

namespace {

/// Runs its child again each time that it gives `again`. Its state is 1 + how often it has.
template <Status again>
class Repeating final : public Behavior {
 public:
  Repeating(Child child, Expr times, Spot spot) : child_(child), times_(times), spot_(spot) {}

  Status tick(Frame& frame, std::byte* state) const override {
    const auto held = load<std::uint32_t>(state);
    const std::uint32_t faults = frame.faults;
    const double times = times_->number(frame);
    frame.reads |= times_->reads;
    std::uint32_t done = held == 0 ? 0 : held - 1;
    const auto has_more = [&] { return times == -1 || done < times; };
    if (frame.faults != faults || !has_more()) {
      if (held != 0) halt(frame, state);
      return frame.faults != faults ? Status::failure : again;
    }
    Status status = child_.tick(frame, state);
    while (status == again) {
      done += done < std::numeric_limits<int>::max() ? 1 : 0;
      if (!has_more()) break;
      if (!worker_of(frame).take_turn(spot_)) {
        status = Status::failure;
        break;
      }
      const Arena::Loan for_this_turn(worker_of(frame).scratch);
      status = child_.tick(frame, state);
    }
    store(state, status == Status::running ? done + 1 : 0);
    if (status == Status::running) frame.watch |= times_->reads;
    return status;
  }

  void halt(Frame& frame, std::byte* state) const override {
    child_.halt(frame, state);
    store(state, std::uint32_t{0});
  }

 private:
  Child child_;
  Expr times_;
  Spot spot_;
};

template <Status again>
Compiled compile_repeating(Compiler& compiler, const Bound& bound) {
  const Expr times = compiler.expressions.typed(bound["times"], Kind::int32);
  if (times->is_constant && compiler.expressions.factory.value_of(times).number() < -1) {
    compiler.diagnostics.warning(bound["times"].where, "with this count the child never runs",
                                 "-1 means no limit");
  }
  if (compiler.expressions.constant(bound["yield"], Kind::boolean).view().number() != 0) {
    return make_yielding_loop(compiler, bound, times, again);
  }
  StateLayout layout(sizeof(std::uint32_t));
  const Child child = layout.overlay(compiler.compile(bound.node.children[0]));
  return layout.finish(compiler.make<Repeating<again>>(child, times, compiler.spot_of(bound.node)),
                       times->reads);
}

}  // namespace

Kinds loop_kinds() {
  static const std::vector<Parameter> counted{{"times", Kind::int32, "-1"},
                                              {"yield", Kind::boolean, "false"}};
  static const NodeKind kinds[] = {
      {"repeat", 1, 1, counted, compile_repeating<Status::success>},
      {"retry", 1, 1, counted, compile_repeating<Status::failure>},
  };
  return kinds;
}

}  // namespace wits::tree
