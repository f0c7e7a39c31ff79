#include "planner/search/counters.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace wits::planner {

void Counters::build(const Task& task, std::span<double> costs) {
  counters_.clear();
  for (const Bit bit : task.goal) {
    const FactInfo& fact = task.domain->facts[task.facts[bit]];
    if (fact.kind != FactInfo::Kind::comparison || fact.compare == Compare::not_equal ||
        !fact.computed || fact.subject == none || !find_amounts(task, fact.subject)) {
      continue;
    }
    const std::uint32_t word = task.word_of[fact.subject];
    const double target = task.domain->value(fact.right, task.start_world());
    if ((fact.helped_by & upward) != 0) add({word, target, 1}, costs);
    if ((fact.helped_by & downward) != 0) add({word, target, -1}, costs);
  }
}

double Counters::estimate(const std::uint64_t* state) const {
  double total = 0;
  for (const Counter& counter : counters_) {
    const double missing =
        counter.sign * (counter.target - std::bit_cast<double>(state[counter.word]));
    if (missing > 0) total += std::min(missing * counter.price, max_cost);
  }
  return total;
}

/// Finds what each operator adds to the variable. Fails unless those are fixed amounts.
bool Counters::find_amounts(const Task& task, Variable variable) {
  amounts_.assign(task.operators.size(), 0);
  for (std::size_t op = 0; op < amounts_.size(); ++op) {
    for (const Effect& effect : task.domain->effects[task.operators[op].action]) {
      if (effect.variable != variable) continue;
      if (!effect.adds || effect.value.varies) return false;
      amounts_[op] = task.domain->value(effect.value, task.start_world());
      if (!std::isfinite(amounts_[op])) return false;
    }
  }
  return true;
}

void Counters::add(Counter counter, std::span<double> costs) {
  counter.price = std::numeric_limits<double>::infinity();
  for (std::size_t op = 0; op < costs.size(); ++op) {
    const double gain = counter.sign * amounts_[op];
    if (gain > 0) counter.price = std::min(counter.price, costs[op] / gain);
  }
  if (counter.price == 0 || std::isinf(counter.price)) return;
  for (std::size_t op = 0; op < costs.size(); ++op) {
    const double gain = counter.sign * amounts_[op];
    if (gain > 0) costs[op] = std::max(0.0, costs[op] - gain * counter.price);
  }
  counters_.push_back(counter);
}

}  // namespace wits::planner
