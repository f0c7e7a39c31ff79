#include "core/text.hpp"
#include "runtime/carry.hpp"
#include "runtime/compiler.hpp"
#include "tree/kinds.hpp"

namespace wits::tree {

using namespace detail;

namespace {

/// Its state begins with one byte for each child: 1 + its Status, or 0 while it is idle.
/// Without `successes`, it waits for every child before it decides.
class Parallel final : public Behavior {
 public:
  Parallel(std::vector<Child> children, Expr successes, Expr failures)
      : children_(std::move(children)), successes_(successes), failures_(failures) {}

  /// A count that is negative is taken from the end: -1 is all.
  static int needed(double count, std::size_t children) {
    const auto all = static_cast<double>(children);
    return static_cast<int>(count < 0 ? std::max(all + 1 + count, 0.0) : count);
  }

  Status tick(Frame& frame, std::byte* state) const override {
    const std::uint32_t outer = std::exchange(frame.reads, 0);
    const Status status = tick_children(frame, state);
    if (status != Status::running) halt(frame, state);
    frame.reads |= outer;
    return status;
  }

  void halt(Frame& frame, std::byte* state) const override {
    for (std::size_t i = 0; i < children_.size(); ++i) {
      if (std::exchange(state[i], std::byte{0}) == mark(Status::running))
        children_[i].halt(frame, state);
    }
  }

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    for (std::uint32_t i = 0; i < children_.size(); ++i) {
      if (state[i] == mark(Status::running)) parts.push_back(i);
    }
    return true;
  }

  bool carry(Carry& carry) const override {
    carry.move_marks(static_cast<std::uint32_t>(children_.size()));
    return true;
  }

 private:
  static constexpr std::byte mark(Status status) { return std::byte(static_cast<int>(status) + 1); }

  Status tick_children(Frame& frame, std::byte* state) const {
    const int count = static_cast<int>(children_.size());
    const std::uint32_t faults = frame.faults;
    const bool waits_for_all = successes_ == nullptr;
    const double successes = waits_for_all ? 0 : successes_->number(frame);
    const int to_succeed = needed(successes, children_.size());
    const int to_fail = needed(failures_->number(frame), children_.size());
    if (frame.faults != faults) return Status::failure;
    std::uint32_t all_reads =
        frame.reads | (waits_for_all ? 0 : successes_->reads) | failures_->reads;
    std::uint32_t watch = all_reads;
    auto succeeded = std::count(state, state + count, mark(Status::success));
    auto failed = std::count(state, state + count, mark(Status::failure));
    int skipped = 0;
    for (int i = 0; i < count; ++i) {
      if (state[i] <= mark(Status::running)) {
        frame.reads = 0;
        const Status status = children_[i].tick(frame, state);
        all_reads |= frame.reads;
        // A skipped child is asked again on every tick.
        if (status == Status::skipped) watch |= state[i] == std::byte{0} ? frame.reads : impure;
        state[i] = status == Status::skipped ? std::byte{0} : mark(status);
        succeeded += status == Status::success ? 1 : 0;
        failed += status == Status::failure ? 1 : 0;
        skipped += status == Status::skipped ? 1 : 0;
      }
      frame.reads = all_reads;
      if (waits_for_all) continue;
      if (succeeded + (successes < 0 ? skipped : 0) >= to_succeed) return Status::success;
      if (failed >= to_fail || count - failed < to_succeed) return Status::failure;
    }
    if (skipped == count) return Status::skipped;
    if (waits_for_all && succeeded + failed + skipped == count) {
      return failed >= to_fail ? Status::failure : Status::success;
    }
    frame.watch |= watch;
    return Status::running;
  }

  std::vector<Child> children_;
  Expr successes_;
  Expr failures_;
};

Compiled compile_parallel(Compiler& compiler, const Bound& bound) {
  const std::size_t count = bound.node.children.size();
  const auto threshold = [&](std::string_view name) {
    const Expr given = compiler.expressions.typed(bound[name], Kind::int32);
    if (given->is_constant &&
        compiler.expressions.factory.value_of(given).number() > static_cast<double>(count)) {
      compiler.error(bound[name].where, join(quote(name), " is more than the ", count, " children"),
                     "-1 means all of them");
    }
    return given;
  };
  const Expr successes = bound.find("successes") != nullptr ? threshold("successes") : nullptr;
  const Expr failures = threshold("failures");
  StateLayout layout(static_cast<std::uint32_t>(count));
  std::vector<Child> children = layout.append(compiler.compile_children(bound.node));
  return layout.finish(compiler.make<Parallel>(std::move(children), successes, failures),
                       (successes != nullptr ? successes->reads : 0) | failures->reads);
}

}  // namespace

Kinds parallel_kinds() {
  static const NodeKind kinds[] = {
      {"parallel",
       1,
       many_children,
       {{"successes", Kind::int32, "-1"}, {"failures", Kind::int32, "1"}},
       compile_parallel},
      {"parallel_all", 1, many_children, {{"failures", Kind::int32, "1"}}, compile_parallel},
  };
  return kinds;
}

}  // namespace wits::tree
