#include "tree/flow.hpp"

#include "runtime/try_beside.hpp"
#include "tree/flow_tracer.hpp"

namespace wits::tree {

using namespace detail;

namespace {

// A flow's state is one word: 1 + the running leaf, three flags, and the levels that have seen
// only skips.
constexpr std::uint32_t leaf_mask = (1U << 18) - 1;
constexpr std::uint32_t guards_impure = 1U << 18;
constexpr std::uint32_t has_skipped = 1U << 19;
/// No leaf runs. In its place stands the top branch's child that ended the last run.
constexpr std::uint32_t carried_over = 1U << 20;
constexpr int skipped_shift = 21;
static_assert(max_nodes < leaf_mask && skipped_shift + FlowChart::max_levels <= 32);

/// One tick's way through a chart.
struct Walk {
  std::uint32_t at = 0;         ///< The next leaf.
  std::uint32_t last = 0;       ///< The leaf before.
  std::uint32_t level_bit = 0;  ///< Of the edge between the two.
  std::uint32_t reads = 0;
  std::uint32_t impure_levels = 0;  ///< Those at which a child so far was not pure.
  std::uint32_t skipped = 0;        ///< Those at which all children so far were skipped.
  std::uint32_t flags = 0;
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
      pass_unchanged_children(frame, (word & leaf_mask) - 1, walk);
    } else if (word != 0) {
      running = resume(frame, state, word, walk, tracer);
    }
    while (!running && walk.at < count_) running = visit(frame, state, walk, tracer);
    frame.reads = outer_reads | walk.reads;
    return running ? rest(frame, state, walk) : finish(frame, state, walk);
  }

  void halt(Frame& frame, std::byte* state) const override {
    const Leaf& leaf = leaves_[(load<std::uint32_t>(state) & leaf_mask) - 1];
    leaf.child.halt(frame, state);
    Tracer(chart_, frame).halted(leaf, 0);
    store(state, std::uint32_t{0});
  }

 private:
  using Leaf = FlowChart::Leaf;

  /// Ticks the leaf at `walk.at`. It gives true if that is running, and otherwise moves on.
  [[gnu::always_inline]] bool visit(Frame& frame, std::byte* state, Walk& walk, Tracer& tracer,
                                    std::uint32_t first_reads = 0) const {
    const Leaf& leaf = leaves_[walk.at];
    frame.reads = first_reads;
    tracer.before(leaf);
    const Status status = leaf.child.tick(frame, state);
    tracer.after(leaf, status, walk.skipped);
    walk.reads |= frame.reads;
    if (status == Status::running) return true;

    // Branches, not a look-up by status: the processor then starts on the next leaf in advance.
    FlowChart::Edge edge;
    if (status == Status::failure) {
      edge = leaf.after[1];
      walk.skipped &= edge.level_bit - 1;
    } else if (status == Status::success) [[likely]] {
      edge = leaf.after[0];
      walk.skipped &= edge.level_bit - 1;
    } else {
      std::uint32_t skipped = walk.skipped;
      edge = chart_.edge_when_skipped(leaf.place, skipped);
      walk.skipped = skipped;
      walk.flags = has_skipped;
    }
    walk.impure_levels |= frame.reads & impure;
    if (walk.impure_levels >= edge.level_bit) {
      walk.impure_levels = (walk.impure_levels & (edge.level_bit - 1)) | edge.level_bit;
    }
    walk.level_bit = edge.level_bit;
    walk.last = std::exchange(walk.at, edge.next);
    return false;
  }

  [[gnu::always_inline]] bool resume(Frame& frame, std::byte* state, std::uint32_t word, Walk& walk,
                                     Tracer& tracer) const {
    const std::uint32_t running = (word & leaf_mask) - 1;
    const Leaf& leaf = leaves_[running];
    walk.reads = frame.watched & leaf.guard_reads;
    walk.skipped = word >> skipped_shift;
    walk.flags = word & has_skipped;
    if (Tracer::traces || (word & guards_impure) != 0 || (walk.reads & frame.changed) != 0) {
      walk.reads = 0;
      const Trial trial(frame, size_);
      for (std::uint32_t guard = leaf.first_guard; guard != leaf.end_guard; ++guard) {
        const auto [number, position] = chart_.guarded_places[guard];
        const FlowChart::Branch& branch = chart_.branches[number];
        const bool takes_over = recheck(frame, trial.state(), word, branch, position, walk, tracer);
        if (takes_over || walk.at != branch.parts[position].first) [[unlikely]] {
          leaf.child.halt(frame, state);
          tracer.halted(leaf, branch.level);
          trial.move_into(state, flow_state_size);
          // The next tick starts afresh what this one resumed, which may go differently.
          if (!takes_over) walk.impure_levels |= walk.level_bit;
          return takes_over;
        }
        const std::uint32_t deeper = ~0U << (branch.level + 1);
        walk.skipped |= word >> skipped_shift & deeper;
      }
    }
    walk.at = running;
    return visit(frame, state, walk, tracer, impure);
  }

  /// Ticks those of a reactive branch's children before `position` whose result may have changed.
  /// It gives true if one is running; if one ends the branch, `walk.at` lies beyond it.
  [[gnu::always_inline]] bool recheck(Frame& frame, std::byte* state, std::uint32_t word,
                                      const FlowChart::Branch& branch, std::uint32_t position,
                                      Walk& walk, Tracer& tracer) const {
    const bool all = Tracer::traces || (word & (guards_impure | has_skipped)) != 0;
    const FlowChart::Part* part = branch.parts.data();
    const std::uint32_t end = part[position].first;
    walk.skipped &= (1U << branch.level) - 1;
    for (walk.at = part->first; walk.at < end;) {
      if (!all && walk.at == part->first) {
        const FlowChart::Part& child = *part++;
        if (!frame.is_stale(child.reads)) {
          walk.reads |= frame.watched & child.reads;
          walk.skipped &= (1U << branch.level) - 1;
          walk.at = child.end;
          continue;
        }
      }
      if (visit(frame, state, walk, tracer)) return true;
    }
    return false;
  }

  /// The root is ticked whenever its agent is, so it misses no change between two runs. It alone
  /// can therefore pass over children whose conditions are as they were in its last run.
  void pass_unchanged_children(const Frame& frame, std::uint32_t position, Walk& walk) const {
    const FlowChart::Part& part = chart_.branches[0].parts[position];
    if (Tracer::traces || frame.is_stale(part.reads_before)) return;
    walk.at = part.first;
    walk.reads = frame.watched & part.reads_before;
  }

  Status rest(Frame& frame, std::byte* state, const Walk& walk) const {
    const Leaf& leaf = leaves_[walk.at];
    const bool polled = (walk.impure_levels & leaf.guard_levels) != 0;
    frame.watch |= (walk.reads & leaf.guard_reads) | (polled ? impure : 0);
    store(state, (walk.at + 1) | walk.flags | (polled ? guards_impure : 0) |
                     walk.skipped << skipped_shift);
    return Status::running;
  }

  Status finish(Frame& frame, std::byte* state, const Walk& walk) const {
    std::uint32_t word = 0;
    if (carries_over_ && ((walk.impure_levels & 1) | walk.flags) == 0) {
      const std::uint32_t position = leaves_[walk.last].top_position;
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
