#include "planner/search/backward.hpp"

namespace wits::planner {
namespace {

std::uint64_t word_of_bits(std::span<const Bit> bits) {
  std::uint64_t word = 0;
  for (const Bit bit : bits) word |= std::uint64_t{1} << bit;
  return word;
}

}  // namespace

void Backward::start(const Task& task, Frontier& frontier, Effort& effort) {
  operators_.resize(task.operators.size());
  for (std::size_t op = 0; op < operators_.size(); ++op) {
    operators_[op] = {word_of_bits(task.needs[op]), word_of_bits(task.sets[op]),
                      word_of_bits(task.clears[op]), task.operators[op].fixed_cost};
  }
  effort.work += 1 + pairs_.build(operators_, task.facts.size(), task.start[0]);
  // A fact that cannot hold with the preconditions cannot hold afterwards either, unless it is set.
  for (WordOperator& op : operators_) op.clears |= pairs_.excluded_by(op.needs) & ~op.sets;
  frontier.restart(1, task.weight);
  reach(frontier, word_of_bits(task.goal), {});
}

Progress Backward::step(const Task& task, Frontier& frontier, Effort& effort,
                        Buffer<std::uint32_t>& path) {
  const std::uint32_t node = frontier.pop();
  if (node == none) return Progress::exhausted;
  const std::uint64_t facts = *frontier.state(node);
  if ((facts & ~task.start[0]) == 0) {
    frontier.trace(node, path);
    drop_pointless(task.start[0], path);
    return Progress::solved;
  }
  ++effort.expanded;
  effort.work += 8 + operators_.size();
  const double cost = frontier[node].cost;
  std::array<std::uint8_t, max_operators> useful;
  std::size_t count = 0;
  for (std::size_t index = 0; index < operators_.size(); ++index) {
    const WordOperator& op = operators_[index];
    useful[count] = static_cast<std::uint8_t>(index);
    count += static_cast<std::size_t>((op.sets & facts) != 0) &
             static_cast<std::size_t>((op.clears & facts) == 0);
  }
  effort.work += 16 * count;
  for (const std::uint8_t index : std::span(useful).first(count)) {
    const WordOperator& op = operators_[index];
    const std::uint64_t before = (facts & ~op.sets) | op.needs;
    reach(frontier, before, {.cost = cost + op.cost, .parent = node, .op = index});
  }
  return Progress::running;
}

void Backward::reach(Frontier& frontier, std::uint64_t facts, const Node& arrival) const {
  const auto [index, is_new] = frontier.intern(std::span<const std::uint64_t, 1>(&facts, 1));
  Node& node = frontier[index];
  if (!is_new && node.cost <= arrival.cost) return;
  const double estimate = is_new ? pairs_.estimate(facts) : node.estimate;
  node = arrival;
  node.estimate = estimate;
  if (estimate != PairCosts::impossible) frontier.push(index);
}

/// Pruning took away the preconditions that forbid achieving what already holds.
void Backward::drop_pointless(std::uint64_t state, Buffer<std::uint32_t>& path) const {
  std::size_t kept = 0;
  for (const std::uint32_t index : path) {
    const WordOperator& op = operators_[index];
    if ((op.sets & ~state) == 0) continue;
    state = (state & ~op.clears) | op.sets;
    path[kept++] = index;
  }
  path.resize(kept);
}

}  // namespace wits::planner
