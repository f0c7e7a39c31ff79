#include <numeric>

#include "core/text.hpp"
#include "runtime/try_beside.hpp"
#include "runtime/why/probe.hpp"
#include "tree/flow.hpp"
#include "tree/kinds.hpp"
#include "tree/one_branch.hpp"

namespace wits::tree {

using namespace detail;

namespace {

/// A node's children, each with the number that its `ranked` or `weighted` wrapper gives it.
struct Branches {
  Branches(Compiler& compiler, const Node& node, std::string_view wrapper, int unwrapped) {
    for (const Node& child : node.children) {
      if (child.kind == nullptr || child.kind->name != wrapper) {
        numbers.push_back(compiler.expressions.factory.constant(unwrapped, {}));
        compiled.push_back(compiler.compile(child));
        continue;
      }
      const Compiler::Visit visit(compiler, child);
      if (!visit.bound) continue;
      numbers.push_back(
          explained_number(compiler, *visit.bound->at(0), child.kind->parameters[0].name));
      compiled.push_back(compiler.compile(child.children[0]));
      reads |= numbers.back()->reads;
    }
  }

  std::vector<Expr> numbers;
  std::vector<Compiled> compiled;
  std::uint32_t reads = 0;
};

/// Positions from the highest rank to the lowest; equals keep their order, and NaN is lowest.
void order_by_rank(std::span<double> ranks, std::span<std::uint16_t> order) {
  for (double& rank : ranks)
    rank = std::isnan(rank) ? -std::numeric_limits<double>::infinity() : rank;
  std::iota(order.begin(), order.end(), std::uint16_t{0});
  std::sort(order.begin(), order.end(), [&ranks](std::uint16_t a, std::uint16_t b) {
    return ranks[a] != ranks[b] ? ranks[a] > ranks[b] : a < b;
  });
}

/// A priority selector whose branches have ranks. Its state is 1 + the running branch.
class Ranking final : public OneBranch<std::uint16_t> {
 public:
  Ranking(std::vector<Child> children, std::vector<Expr> ranks, std::uint32_t size)
      : OneBranch(std::move(children)), ranks_(std::move(ranks)), size_(size) {}

  Status tick(Frame& frame, std::byte* state) const override {
    const std::uint32_t outer = std::exchange(frame.reads, 0);
    const Status status = choose(frame, state, ranked(worker_of(frame)));
    if (status != Status::running) store(state, std::uint16_t{0});
    frame.reads |= outer;
    return status;
  }

 private:
  std::span<const std::uint16_t> ranked(Worker& worker) const {
    const std::span<double> ranks = worker.scratch.take<double>(ranks_.size());
    for (std::size_t i = 0; i < ranks.size(); ++i) {
      worker.reads |= ranks_[i]->reads;
      ranks[i] = ranks_[i]->number(worker);
    }
    const std::span<std::uint16_t> order = worker.scratch.take<std::uint16_t>(ranks.size());
    order_by_rank(ranks, order);
    return order;
  }

  Status choose(Frame& frame, std::byte* state, std::span<const std::uint16_t> order) const {
    const auto takes_over = [](Status status) {
      return status == Status::running || status == Status::success;
    };
    const auto place = load<std::uint16_t>(state);
    const Child* running = place == 0 ? nullptr : &children_[place - 1];
    Status result = Status::skipped;
    for (const std::uint16_t position : order) {
      const Child& child = children_[position];
      const std::uint32_t passed = frame.reads;
      const Status status =
          running == nullptr || running == &child
              ? child.tick(frame, state)
              : try_beside(frame, state, {sizeof(place), size_}, child, *running, takes_over);
      if (status == Status::running) {
        frame.watch |= passed;
        store(state, static_cast<std::uint16_t>(position + 1));
      }
      if (takes_over(status)) return status;
      if (status == Status::failure) result = status;
      if (running == &child) {
        running = nullptr;
        frame.mark_impure();  // The next tick starts it afresh, which may go differently.
      }
    }
    return result;
  }

  std::vector<Expr> ranks_;
  std::uint32_t size_;
};

Compiled compile_priority(Compiler& compiler, const Bound& bound) {
  if (!has_ranks(bound.node)) return compile_flow(compiler, bound);
  Branches branches(compiler, bound.node, "ranked", 0);
  StateLayout layout(sizeof(std::uint16_t));
  std::vector<Child> children = layout.overlay(branches.compiled);
  compiler.need_spare(layout.size());
  return layout.finish(
      compiler.make<Ranking>(std::move(children), std::move(branches.numbers), layout.size()),
      branches.reads);
}

/// Its state is 1 + the running branch, then one bit for each branch that has failed in this run.
class RandomSelector final : public OneBranch<std::uint16_t> {
 public:
  RandomSelector(std::vector<Child> children, std::vector<Expr> weights)
      : OneBranch(std::move(children)), weights_(std::move(weights)) {}

  static std::uint32_t own_size(std::size_t branches) {
    return static_cast<std::uint32_t>(sizeof(std::uint16_t) + (branches + 7) / 8);
  }

  Status tick(Frame& frame, std::byte* state) const override {
    frame.mark_impure();
    auto place = load<std::uint16_t>(state);
    Status status = Status::failure;
    while (place != 0 || (place = draw(worker_of(frame), state)) != 0) {
      status = children_[place - 1].tick(frame, state);
      if (status == Status::running || status == Status::success) break;
      state[sizeof(place) + (place - 1) / 8] |= std::byte(1 << (place - 1) % 8);
      status = Status::failure;
      place = 0;
    }
    store(state, place);
    if (status != Status::running) std::memset(state, 0, own_size(children_.size()));
    return status;
  }

  void halt(Frame& frame, std::byte* state) const override {
    OneBranch::halt(frame, state);
    std::memset(state, 0, own_size(children_.size()));
  }

 private:
  /// 1 + a branch that is still untried; 0 if none of them weighs anything.
  std::uint16_t draw(Worker& worker, const std::byte* state) const {
    const Arena::Loan for_this_draw(worker.scratch);
    const std::span<double> sums = worker.scratch.take<double>(weights_.size());
    double total = 0;
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const bool tried =
          (state[sizeof(std::uint16_t) + i / 8] & std::byte(1 << i % 8)) != std::byte{0};
      const double weight = tried ? 0 : weights_[i]->number(worker);
      sums[i] = total += weight > 0 ? std::min(weight, 1e300) : 0;
    }
    if (total == 0) return 0;
    const auto drawn = std::upper_bound(sums.begin(), sums.end(), worker.random() * total);
    return static_cast<std::uint16_t>(std::min(drawn, std::ranges::find(sums, total)) -
                                      sums.begin() + 1);
  }

  std::vector<Expr> weights_;
};

Compiled compile_random(Compiler& compiler, const Bound& bound) {
  Branches branches(compiler, bound.node, "weighted", 1);
  for (const Expr weight : branches.numbers) {
    if (weight->is_constant && !(compiler.expressions.factory.value_of(weight).number() >= 0)) {
      compiler.error(weight->spot.location(), "a weight cannot be negative",
                     "0 leaves a branch out");
    }
  }
  StateLayout layout(RandomSelector::own_size(branches.compiled.size()));
  std::vector<Child> children = layout.overlay(branches.compiled);
  return layout.finish(
      compiler.make<RandomSelector>(std::move(children), std::move(branches.numbers)));
}

}  // namespace

Kinds choosing_kinds() {
  static const NodeKind kinds[] = {
      {"priority", 1, many_children, {}, compile_priority},
      {"ranked", 1, 1, {{"rank", Kind::float64}}},
      {"random", 1, many_children, {}, compile_random},
      {"weighted", 1, 1, {{"weight", Kind::float64}}},
  };
  return kinds;
}

}  // namespace wits::tree
