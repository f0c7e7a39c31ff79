#include "tree/flow.hpp"

#include "runtime/carry.hpp"
#include "runtime/dispatch.hpp"
#include "runtime/try_beside.hpp"
#include "tree/flow_tracer.hpp"

namespace wits::tree {

using namespace detail;

namespace {

// A flow's state is one word: 1 + the running leaf, three flags, and the marks of skipped levels.
constexpr std::uint32_t leaf_mask = (1U << 18) - 1;
constexpr std::uint32_t guards_impure = 1U << 18;
constexpr std::uint32_t has_skipped = 1U << 19;
/// No leaf runs. In its place stands the top branch's child that ended the last run.
constexpr std::uint32_t carried_over = 1U << 20;
constexpr std::uint32_t lasting_marks = has_skipped | ~0U << FlowChart::skipped_shift;
static_assert(max_nodes < leaf_mask && carried_over < FlowChart::skipped_mark(0));

/// One tick's way through a chart.
struct Walk {
  std::uint32_t at = 0;  ///< The next leaf.
  std::uint32_t reads = 0;
  std::uint32_t marks = 0;
  const FlowChart::Edge* edge = nullptr;  ///< The last one taken, unless that was for a skip.
};

template <class Tracer>
class Flow final : public Behavior {
 public:
  Flow(FlowChart chart, std::uint32_t size, bool is_root)
      : leaves_(chart.leaves.data()),
        count_(static_cast<std::uint32_t>(chart.leaves.size())),
        size_(size),
        carries_over_(is_root && chart.branches[0].rules.reactive),
        chart_(std::move(chart)) {}

  Status tick(Frame& frame, std::byte* state) const override {
    Tracer tracer(chart_, frame);
    const std::uint32_t outer_reads = frame.reads;
    const auto word = load<std::uint32_t>(state);
    Walk walk;
    bool running = false;
    if ((word & carried_over) != 0) {
      if (!tracer.ticks_all()) pass_unchanged_children(frame, (word & leaf_mask) - 1, walk);
    } else if (word != 0) {
      running = resume(frame, state, word, walk, tracer);
    }
    running = running || run_to(count_, frame, state, walk, tracer);
    frame.reads = outer_reads | walk.reads;
    return running ? rest(frame, state, walk) : finish(frame, state, walk);
  }

  void halt(Frame& frame, std::byte* state) const override {
    const auto word = load<std::uint32_t>(state);
    if (word == 0) return;
    const Leaf& leaf = leaves_[(word & leaf_mask) - 1];
    leaf.child.halt(frame, state);
    Tracer(chart_, frame).halted(leaf, 0);
    store(state, std::uint32_t{0});
  }

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    const auto word = load<std::uint32_t>(state);
    if (word != 0 && (word & carried_over) == 0) parts.push_back((word & leaf_mask) - 1);
    return true;
  }

  /// If the running leaf is gone, it goes on from the start of the nearest branch that is not.
  bool carry(Carry& carry) const override {
    if (carry.ran.empty() || carry.earlier_state.size() != flow_state_size) return false;
    std::optional<std::uint32_t> leaf = carry.running_part();
    if (!leaf) {
      const auto branch = std::ranges::find(
          chart_.branches, carry.survivor_above(carry.ran.front()), &FlowChart::Branch::node);
      if (branch == chart_.branches.end() || branch == chart_.branches.begin()) return false;
      leaf = branch->parts.front().first;
    }
    store(carry.state, (*leaf + 1) | guards_impure);
    return true;
  }

 private:
  using Leaf = FlowChart::Leaf;

  /// Ticks the leaf at `walk.at`. It gives true if that is running, and otherwise moves on.
  [[gnu::always_inline]] bool visit(Frame& frame, std::byte* state, Walk& walk, Tracer& tracer,
                                    std::uint32_t first_reads = 0) const {
    const Leaf& leaf = leaves_[walk.at];
    frame.reads = first_reads;
    tracer.before(leaf);
    const Status status =
        tick_from(leaf.call_site, *leaf.child.behavior, frame, state + leaf.child.offset);
    tracer.after(leaf, status, walk.marks);
    const std::uint32_t reads = frame.reads;
    walk.reads |= reads;
    // Branches, not a look-up by status: the processor then starts on the next leaf in advance.
    if (status == Status::failure) {
      follow(leaf.after[1], reads, walk);
    } else if (status == Status::success) {
      follow(leaf.after[0], reads, walk);
    } else if (status == Status::running) [[likely]] {
      return true;
    } else {
      walk = skip(leaf, reads, walk);
    }
    return false;
  }

  [[gnu::always_inline]] static void follow(const FlowChart::Edge& edge, std::uint32_t reads,
                                            Walk& walk) {
    const std::uint32_t impurity = (walk.marks & FlowChart::impure_marks) | (reads & impure);
    walk.marks = (walk.marks & edge.kept_marks) | (impurity >= edge.level_bit ? edge.level_bit : 0);
    walk.at = edge.next;
    walk.edge = &edge;
  }

  [[gnu::cold]] Walk skip(const Leaf& leaf, std::uint32_t reads, Walk walk) const {
    const auto [edge, mark] = chart_.edge_when_skipped(leaf.place, walk.marks);
    follow(edge, reads, walk);
    walk.marks |= mark | has_skipped;
    walk.edge = nullptr;
    return walk;
  }

  [[gnu::always_inline]] bool resume(Frame& frame, std::byte* state, std::uint32_t word, Walk& walk,
                                     Tracer& tracer) const {
    const std::uint32_t running = (word & leaf_mask) - 1;
    const Leaf& leaf = leaves_[running];
    walk.reads = frame.watched & leaf.guard_reads;
    walk.marks = word & lasting_marks;
    if (tracer.ticks_all() || (word & guards_impure) != 0 || (walk.reads & frame.changed) != 0) {
      walk.reads = 0;
      const Trial trial(frame, size_);
      for (const FlowChart::Guards& guards : leaf.guards) {
        const bool takes_over = recheck(frame, trial.state(), word, guards, walk, tracer);
        if (takes_over || walk.at != guards.end) [[unlikely]] {
          leaf.child.halt(frame, state);
          tracer.halted(leaf, guards.level);
          trial.move_into(state, flow_state_size);
          // The next tick starts afresh what this one resumed, which may go differently.
          if (!takes_over) walk.marks |= guards.kept_marks & FlowChart::impure_marks;
          return takes_over;
        }
        walk.marks |= word & guards.deeper_skips;
      }
    }
    walk.at = running;
    return visit(frame, state, walk, tracer, impure);
  }

  /// Ticks those guards whose result may have changed. It gives true if one is running; if one ends
  /// their branch, `walk.at` lies beyond it.
  [[gnu::always_inline]] bool recheck(Frame& frame, std::byte* state, std::uint32_t word,
                                      const FlowChart::Guards& guards, Walk& walk,
                                      Tracer& tracer) const {
    walk.marks &= guards.kept_marks;
    walk.at = guards.first;
    if (tracer.ticks_all() || (word & (guards_impure | has_skipped)) != 0) {
      return run_to(guards.end, frame, state, walk, tracer);
    }
    for (const FlowChart::Part* part = guards.parts; walk.at < guards.end; ++part) {
      if (frame.is_stale(part->reads)) {
        if (run_to(part->end, frame, state, walk, tracer)) return true;
      } else {
        walk.reads |= frame.watched & part->reads;
        walk.marks &= ~FlowChart::skipped_mark(guards.level);
        walk.at = part->end;
      }
    }
    return false;
  }

  [[gnu::always_inline]] bool run_to(std::uint32_t end, Frame& frame, std::byte* state, Walk& walk,
                                     Tracer& tracer) const {
    while (walk.at < end) {
      if (visit(frame, state, walk, tracer)) return true;
    }
    return false;
  }

  /// The root is ticked whenever its agent is, so it misses no change between two runs. It alone
  /// can therefore pass over children whose conditions are as they were in its last run.
  void pass_unchanged_children(const Frame& frame, std::uint32_t position, Walk& walk) const {
    const FlowChart::Part& part = chart_.branches[0].parts[position];
    if (frame.is_stale(part.reads_before)) return;
    walk.at = part.first;
    walk.reads = frame.watched & part.reads_before;
  }

  Status rest(Frame& frame, std::byte* state, const Walk& walk) const {
    const Leaf& leaf = leaves_[walk.at];
    const bool polled = (walk.marks & leaf.guard_levels) != 0;
    frame.watch |= (walk.reads & leaf.guard_reads) | (polled ? impure : 0);
    store(state, (walk.at + 1) | (walk.marks & lasting_marks) | (polled ? guards_impure : 0));
    return Status::running;
  }

  Status finish(Frame& frame, std::byte* state, const Walk& walk) const {
    std::uint32_t word = 0;
    if (carries_over_ && (walk.marks & (has_skipped | 1)) == 0) {
      const std::uint32_t position = walk.edge->top_position;
      frame.watch |= walk.reads & chart_.branches[0].parts[position].reads_before;
      word = (position + 1) | carried_over;
    }
    store(state, word);
    return static_cast<Status>(walk.at - count_);
  }

  const Leaf* leaves_;
  std::uint32_t count_;
  std::uint32_t size_;
  bool carries_over_;
  FlowChart chart_;
};

}  // namespace

const Behavior* make_flow(Compiler& compiler, FlowChart chart, std::uint32_t size) {
  compiler.need_spare(size);
  if (compiler.traced())
    return compiler.make<Flow<FlowTracer>>(std::move(chart), size, compiler.at_root());
  return compiler.make<Flow<NoFlowTracer>>(std::move(chart), size, compiler.at_root());
}

}  // namespace wits::tree
