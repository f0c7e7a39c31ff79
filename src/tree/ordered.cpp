#include "tree/ordered.hpp"

#include "tree/kinds.hpp"

namespace wits::tree {

using namespace detail;

namespace {

/// The state of an ordered node: 1 + the running child's position, and one flag.
using Place = std::uint16_t;
constexpr Place place_flag = 0x8000;
/// Marks the place of a root that is not running: the child that ended its last run.
constexpr Place ended_flag = 0x4000;
static_assert(many_children < ended_flag);

/// A sequence (`go_on` is success) or a selector. Its flag says that some child was not skipped.
template <Status go_on>
class Resuming final : public Behavior {
 public:
  explicit Resuming(std::vector<Child> children) : children_(std::move(children)) {}

  Status tick(Frame& frame, std::byte* state) const override {
    const auto place = load<Place>(state);
    Place counted = place & place_flag;
    const Child* const first = children_.data();
    const Child* const end = first + children_.size();
    for (const Child* child = first + (place == 0 ? 0 : place - counted - 1); child != end;
         ++child) {
      const Status status = child->tick(frame, state);
      if (status == go_on) {
        counted = place_flag;
      } else if (status != Status::skipped) {
        store(state,
              static_cast<Place>(status == Status::running ? counted + (child - first) + 1 : 0));
        return status;
      }
    }
    store(state, Place{0});
    return counted != 0 ? go_on : Status::skipped;
  }

  void halt(Frame& frame, std::byte* state) const override {
    children_[(load<Place>(state) & ~place_flag) - 1].halt(frame, state);
    store(state, Place{0});
  }

 private:
  std::vector<Child> children_;
};

/// Acts as if it started at its first child on every tick, but ticks a child before the running one
/// only if its result may have changed. Its flag says that it must tick them all, because one was
/// skipped or is not pure.
///
/// The root is ticked whenever its agent is, so it misses no change between runs. It alone can
/// therefore carry the earlier children's results over into its next run.
template <Status go_on, bool is_root>
class Reactive final : public Behavior {
 public:
  Reactive(std::vector<Child> children, std::uint32_t size)
      : children_(std::move(children)), size_(size) {
    std::uint32_t reads = 0;
    for (const Child& child : children_)
      reads_before_.push_back(std::exchange(reads, reads | child.reads));
  }

  Status tick(Frame& frame, std::byte* state) const override {
    const auto place = load<Place>(state);
    if (place == 0) return run_from(frame, state, 0, {});
    const std::uint32_t running = (place & (ended_flag - 1)) - 1;
    Passed passed{frame.watched & reads_before_[running], 0};
    if (is_root && (place & ended_flag) != 0) {
      store(state, Place{0});
      const bool stale = (passed.reads & frame.changed) != 0;
      return run_from(frame, state, stale ? 0 : running, stale ? Passed() : passed);
    }
    if (place >= place_flag || (passed.reads & frame.changed) != 0) {
      passed = {};
      const Status interruption = recheck(frame, state, place, passed);
      if (interruption != go_on) return interruption;
    }
    const Status status = children_[running].tick(frame, state);
    if (status == Status::running) return rest_at(frame, state, running, passed);
    if (status == stop) return end_at(frame, state, running, passed);
    store(state, Place{0});
    // The next tick starts that child afresh, which may go differently.
    return run_from(frame, state, running + 1,
                    {passed.reads | impure, passed.skipped + (status == Status::skipped ? 1 : 0)});
  }

  void halt(Frame& frame, std::byte* state) const override {
    children_[(load<Place>(state) & ~place_flag) - 1].halt(frame, state);
    store(state, Place{0});
  }

 private:
  static constexpr Status stop = go_on == Status::success ? Status::failure : Status::success;

  /// What the children so far depended on, and how many of them were skipped.
  struct Passed {
    std::uint32_t reads = 0;
    std::uint32_t skipped = 0;
  };

  static Status rest_at(Frame& frame, std::byte* state, std::uint32_t running, Passed passed) {
    frame.watch |= passed.reads;
    const bool tick_all = (passed.reads & impure) != 0 || passed.skipped != 0;
    store(state, static_cast<Place>((running + 1) | (tick_all ? place_flag : 0)));
    return Status::running;
  }

  static Status end_at(Frame& frame, std::byte* state, std::uint32_t last, Passed passed) {
    const bool carries_over = is_root && (passed.reads & impure) == 0 && passed.skipped == 0;
    if (carries_over) frame.watch |= passed.reads;
    store(state, static_cast<Place>(carries_over ? (last + 1) | ended_flag : 0));
    return stop;
  }

  Status run_from(Frame& frame, std::byte* state, std::uint32_t first, Passed passed) const {
    const std::uint32_t outer = std::exchange(frame.reads, passed.reads);
    const auto count = static_cast<std::uint32_t>(children_.size());
    for (std::uint32_t i = first; i < count; ++i) {
      passed.reads = frame.reads;
      const Status status = children_[i].tick(frame, state);
      if (status == go_on) continue;
      if (status != Status::skipped) {
        frame.reads |= outer;
        return status == Status::running ? rest_at(frame, state, i, passed)
                                         : end_at(frame, state, i, passed);
      }
      ++passed.skipped;
    }
    frame.reads |= outer;
    return passed.skipped == count ? Status::skipped : go_on;
  }

  /// Gives `go_on` if no child before the running one takes over.
  Status recheck(Frame& frame, std::byte* state, Place place, Passed& passed) const {
    const std::uint32_t running = (place & ~place_flag) - 1;
    const auto displaces = [](Status status) {
      return status == Status::running || status == stop;
    };
    for (std::uint32_t i = 0; i < running; ++i) {
      const Child& child = children_[i];
      if (place < place_flag && !frame.is_stale(child.reads)) {
        passed.reads |= frame.watched & child.reads;
        continue;
      }
      frame.reads = 0;
      const Status status =
          try_beside(frame, state, {sizeof(Place), size_}, child, children_[running], displaces);
      if (status == Status::running) return rest_at(frame, state, i, passed);
      if (status == stop) return end_at(frame, state, i, passed);
      passed.reads |= frame.reads;
      passed.skipped += status == Status::skipped ? 1 : 0;
    }
    return go_on;
  }

  std::vector<Child> children_;
  std::vector<std::uint32_t> reads_before_;
  std::uint32_t size_;
};

template <Status go_on>
Compiled compile_resuming(Compiler& compiler, const Bound& bound) {
  StateLayout layout(sizeof(Place));
  std::vector<Child> children = layout.overlay(compiler.compile_children(bound.node));
  return layout.finish(compiler.make<Resuming<go_on>>(std::move(children)));
}

template <Status go_on>
const Behavior* reactive_behavior(Compiler& compiler, std::vector<Child> children,
                                  std::uint32_t size) {
  if (compiler.at_root()) return compiler.make<Reactive<go_on, true>>(std::move(children), size);
  return compiler.make<Reactive<go_on, false>>(std::move(children), size);
}

Compiled compile_reactive_sequence(Compiler& compiler, const Bound& bound) {
  return make_reactive(compiler, compiler.compile_children(bound.node), Status::success);
}

}  // namespace

Compiled make_reactive(Compiler& compiler, std::span<const Compiled> children, Status go_on) {
  StateLayout layout(sizeof(Place));
  std::vector<Child> placed = layout.overlay(children);
  compiler.need_spare(layout.size());
  const auto make = go_on == Status::success ? reactive_behavior<Status::success>
                                             : reactive_behavior<Status::failure>;
  return layout.finish(make(compiler, std::move(placed), layout.size()));
}

Kinds ordered_kinds() {
  static const NodeKind kinds[] = {
      {"sequence", 1, many_children, {}, compile_resuming<Status::success>},
      {"selector", 1, many_children, {}, compile_resuming<Status::failure>},
      {"reactive_sequence", 1, many_children, {}, compile_reactive_sequence},
  };
  return kinds;
}

}  // namespace wits::tree
