#include "planner/search/task.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace wits::planner {
namespace {

struct Floor {
  double least;
  bool exact;
};

constexpr double unbounded = -std::numeric_limits<double>::infinity();

Floor combine(Op op, Floor left, Floor right, std::span<const Vec3> places) {
  const bool exact = left.exact && right.exact;
  const bool grows_with_both = op == Op::add || op == Op::minimum || op == Op::maximum ||
                               (op == Op::multiply && left.least >= 0 && right.least >= 0);
  const bool grows_with_left =
      right.exact && (op == Op::subtract || (op == Op::divide && right.least > 0));
  if (exact || grows_with_both || grows_with_left) {
    return {apply(op, left.least, right.least, places), exact};
  }
  return {op == Op::distance ? 0 : unbounded, false};
}

/// A valid cost that the formula's valid values are never below, in any state.
double least_cost_of(const Domain& domain, Formula formula, const World& world) {
  std::array<Floor, Expr::max_depth> stack;
  std::size_t count = 0;
  for (const Instruction& next : domain.code_of(formula)) {
    if (next.op == Op::constant) {
      stack[count++] = {next.constant, true};
    } else if (next.op == Op::variable) {
      const bool fixed = domain.writers[next.variable].empty();
      stack[count++] = {fixed ? world.values[next.variable] : unbounded, fixed};
    } else {
      --count;
      stack[count - 1] = combine(next.op, stack[count - 1], stack[count], world.places);
    }
  }
  return count == 1 && is_valid_cost(stack[0].least) ? stack[0].least : 0;
}

}  // namespace

Failure Task::build(const Domain& source, const Request& request, Pruner& pruner) {
  domain = &source;
  values.assign(request.values.begin(), request.values.end());
  places.assign(request.places.begin(), request.places.end());
  weight = request.weight;
  build_start(request, pruner);
  operators.clear();
  needs.restart();
  sets.restart();
  clears.restart();
  rechecks.restart();
  // Those furthest from the goal come first, which is roughly the order of use.
  for (auto next = pruner.actions().size(); next-- > 0;) {
    const ActionId action = pruner.actions()[next];
    const Formula formula = source.actions[action].cost;
    const double cost = formula.varies ? least_cost_of(source, formula, start_world())
                                       : source.value(formula, start_world());
    if (!is_valid_cost(cost)) return {Failure::Kind::bad_cost, none, action};
    const double extra = pruner.context_cost(action);
    const Fact guard = pruner.guard(action);
    operators.push_back({.action = action,
                         .pointless_if = guard == none ? none : bit_of[guard],
                         .fixed_cost = formula.varies ? extra : cost + extra,
                         .least_cost = cost + extra});
    add_conditions(action, pruner);
  }
  return {};
}

void Task::build_start(const Request& request, const Pruner& pruner) {
  facts.assign(pruner.facts().begin(), pruner.facts().end());
  variables.assign(pruner.variables().begin(), pruner.variables().end());
  bit_words = static_cast<std::uint32_t>(facts.size() / 64 + (facts.size() % 64 != 0 ? 1 : 0));
  bit_words = std::max(bit_words, 1U);
  start.assign(bit_words, 0);
  bit_of.assign(domain->facts.size(), none);
  for (Bit bit = 0; bit < facts.size(); ++bit) {
    bit_of[facts[bit]] = bit;
    put_bit(start.data(), bit, pruner.holds_at_start(facts[bit]));
  }
  word_of.assign(values.size(), none);
  for (const Variable variable : variables) {
    word_of[variable] = static_cast<std::uint32_t>(start.size());
    start.push_back(std::bit_cast<std::uint64_t>(values[variable] + 0.0));
  }
  goal.clear();
  const auto add_goal = [this](Fact fact) {
    if (bit_of[fact] != none) goal.push_back(bit_of[fact]);
  };
  for (const Fact fact : request.goal) {
    add_goal(fact);
    for (const Fact member : domain->members[fact]) add_goal(member);
  }
  std::sort(goal.begin(), goal.end());
  goal.erase(std::unique(goal.begin(), goal.end()), goal.end());
}

void Task::add_conditions(ActionId action, Pruner& pruner) {
  for (const Fact fact : domain->preconditions[action]) {
    if (bit_of[fact] != none) needs.add(bit_of[fact]);
  }
  for (const Outcome& outcome : domain->outcomes[action]) {
    const Bit bit = bit_of[outcome.fact];
    if (bit == none) continue;
    switch (pruner.resolve(action, outcome)) {
      case Outcome::Kind::holds: sets.add(bit); break;
      case Outcome::Kind::fails: clears.add(bit); break;
      default: rechecks.add(outcome);
    }
  }
  needs.end_list();
  sets.end_list();
  clears.end_list();
  rechecks.end_list();
}

void Task::append_key(Buffer<std::uint64_t>& key) const {
  const auto append = [&key](const auto& words) {
    key.push_back(words.size());
    key.insert(key.end(), words.begin(), words.end());
  };
  const auto append_number = [&key](double number) {
    key.push_back(std::bit_cast<std::uint64_t>(number));
  };
  append_number(weight);
  append(facts);
  append(variables);
  append(start);
  append(goal);
  key.push_back(operators.size());
  for (std::size_t index = 0; index < operators.size(); ++index) {
    key.push_back(std::uint64_t{operators[index].action} << 32 | operators[index].pointless_if);
    append_number(operators[index].fixed_cost);
    append(sets[index]);
    append(clears[index]);
  }
  if (variables.empty()) return;
  // Formulas are evaluated during the search, so what they may read counts too.
  for (Variable variable = 0; variable < values.size(); ++variable) {
    if (domain->writers[variable].empty()) append_number(values[variable]);
  }
  for (const Vec3& place : places) {
    for (const float coordinate : {place.x, place.y, place.z}) append_number(coordinate);
  }
}

}  // namespace wits::planner
