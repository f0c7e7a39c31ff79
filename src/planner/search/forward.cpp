#include "planner/search/forward.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace wits::planner {
namespace {

constexpr double dead_end = std::numeric_limits<double>::infinity();

bool has_all(const std::uint64_t* state, std::span<const Bit> bits) {
  for (const Bit bit : bits) {
    if (!has_bit(state, bit)) return false;
  }
  return true;
}

void unpack(const Task& task, const std::uint64_t* state, Buffer<double>& values) {
  const std::uint64_t* word = state + task.bit_words;
  for (const Variable variable : task.variables) values[variable] = std::bit_cast<double>(*word++);
}

}  // namespace

void Forward::start(const Task& task, bool guided, Frontier& frontier, Effort& effort) {
  guided_ = guided;
  values_ = task.values;
  state_ = task.start;
  successor_ = task.start;
  effort.work += 1 + task.operators.size();
  if (guided) {
    by_operator_.clear();
    for (const Task::Operator& op : task.operators) by_operator_.push_back(op.least_cost);
    counters_.build(task, by_operator_);
    landmarks_.build(task, by_operator_);
    effort.work += 4 * task.needs.item_count();
  }
  frontier.restart(task.start.size(), task.weight);
  reach(frontier, {});
}

Progress Forward::step(const Task& task, Frontier& frontier, Effort& effort,
                       Buffer<std::uint32_t>& path) {
  const std::uint32_t node = frontier.pop();
  if (node == none) return Progress::exhausted;
  if (has_all(frontier.state(node), task.goal)) {
    frontier.trace(node, path);
    std::reverse(path.begin(), path.end());
    return Progress::solved;
  }
  if (guided_) {
    if (!keeps_its_turn(node, frontier, effort)) return Progress::running;
    landmarks_.costs_after(frontier[node].landmarks, by_operator_);
  }
  ++effort.expanded;
  effort.work += 8 + task.operators.size();
  load(task, frontier.state(node));
  const double cost_so_far = frontier[node].cost;
  for (std::uint32_t op = 0; op < task.operators.size(); ++op) {
    if (!has_all(state_.data(), task.needs[op])) continue;
    const Bit guard = task.operators[op].pointless_if;
    if (guard != none && has_bit(state_.data(), guard)) continue;
    const double cost = cost_here(task, op);
    if (cost < 0) {
      path.assign(1, op);
      return Progress::bad_cost;
    }
    make_successor(task, op);
    effort.work += 16 + state_.size();
    const double estimate =
        guided_ ? std::max(0.0, by_operator_[op]) + counters_.estimate(successor_.data()) : 0;
    reach(frontier, {.cost = cost_so_far + cost, .estimate = estimate, .parent = node, .op = op});
  }
  return Progress::running;
}

double Forward::cost_of(const Task& task, std::span<const std::uint32_t> path) {
  double total = 0;
  load(task, task.start.data());
  for (const std::uint32_t op : path) {
    total += cost_here(task, op);
    make_successor(task, op);
    load(task, successor_.data());
  }
  return total;
}

/// Finds the node's landmarks if it has none, and queues it again if they raise its estimate.
bool Forward::keeps_its_turn(std::uint32_t index, Frontier& frontier, Effort& effort) {
  Node& node = frontier[index];
  if (node.landmarks != none) return true;
  const std::uint32_t inherited = node.parent == none ? none : frontier[node.parent].landmarks;
  const auto found = landmarks_.estimate(frontier.state(index), inherited, node.op, effort.work);
  node.landmarks = found.set;
  if (found.set == none) {
    node.estimate = dead_end;
    return false;
  }
  const double estimate = found.cost + counters_.estimate(frontier.state(index));
  if (estimate <= node.estimate) return true;
  node.estimate = estimate;
  frontier.push(index);
  return false;
}

void Forward::load(const Task& task, const std::uint64_t* state) {
  std::copy_n(state, state_.size(), state_.begin());
  unpack(task, state, values_);
}

/// Negative if a part of the cost is not valid.
double Forward::cost_here(const Task& task, std::uint32_t op) const {
  const double fixed = task.operators[op].fixed_cost;
  if (task.variables.empty()) return fixed;
  const Domain& domain = *task.domain;
  const ActionInfo& action = domain.actions[task.operators[op].action];
  const World world{values_, task.places};
  const double varying = action.cost.varies ? domain.value(action.cost, world) : 0;
  const double travel = domain.travel_cost(action, world);
  return is_valid_cost(varying) && is_valid_cost(travel) ? fixed + varying + travel : -1;
}

void Forward::make_successor(const Task& task, std::uint32_t op) {
  for (std::size_t word = 0; word < state_.size(); ++word) successor_[word] = state_[word];
  for (const Bit bit : task.clears[op]) put_bit(successor_.data(), bit, false);
  for (const Bit bit : task.sets[op]) put_bit(successor_.data(), bit, true);
  if (!task.variables.empty()) {
    for (const Effect& effect : task.domain->effects[task.operators[op].action]) {
      const std::uint32_t word = task.word_of[effect.variable];
      if (word == none) continue;
      const double value = task.domain->value_after(effect, {values_, task.places});
      successor_[word] = std::bit_cast<std::uint64_t>(value);
    }
  }
  if (!task.rechecks[op].empty()) recheck(task, op);
}

void Forward::recheck(const Task& task, std::uint32_t op) {
  const Domain& domain = *task.domain;
  std::uint64_t* const state = successor_.data();
  // A needed fact without a bit is true throughout.
  const auto holds = [&](Fact fact) {
    return task.bit_of[fact] == none || has_bit(state, task.bit_of[fact]);
  };
  unpack(task, state, values_);
  for (const Outcome& outcome : task.rechecks[op]) {
    put_bit(state, task.bit_of[outcome.fact],
            domain.facts[outcome.fact].kind == FactInfo::Kind::order
                ? domain.order_holds_after(outcome, holds)
                : domain.holds(outcome.fact, {values_, task.places}));
  }
  unpack(task, state_.data(), values_);
}

/// Records a way to `successor_`.
void Forward::reach(Frontier& frontier, const Node& arrival) {
  const auto [index, is_new] = frontier.intern(std::span<const std::uint64_t>(successor_));
  Node& node = frontier[index];
  if (node.estimate == dead_end) return;
  const bool cheaper = is_new || arrival.cost < node.cost;
  const bool sharper = node.open && arrival.estimate > node.estimate;
  // Among equal ways, one that repeats its last action reads better: chop x3.
  const bool repeats = !cheaper && arrival.cost == node.cost &&
                       frontier[arrival.parent].op == arrival.op &&
                       frontier[arrival.parent].cost < arrival.cost;
  if (cheaper || repeats) {
    node.cost = arrival.cost;
    node.parent = arrival.parent;
    node.op = arrival.op;
  }
  if (!cheaper && !sharper) return;
  node.estimate = std::max(node.estimate, arrival.estimate);
  frontier.push(index);
}

}  // namespace wits::planner
