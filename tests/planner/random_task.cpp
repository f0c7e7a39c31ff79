#include "planner/random_task.hpp"

#include <cmath>
#include <map>
#include <set>

#include "core/random.hpp"

namespace wits::planner {
namespace {

constexpr int track_length = 70;
constexpr int largest_count = 4;

Expr sum_of(int constant, int other) { return other < 0 ? constant : constant + value_of(other); }

}  // namespace

RandomTask::RandomTask(Style style, std::uint64_t seed) : seed_(scramble(seed)) {
  flags_ = style == Style::flags ? 4 + below(6) : 2 + below(2);
  if (style == Style::numbers) {
    counters_ = below(3);
    if (below(2) == 0) position_ = flags_ + counters_;
    for (int place = 0; place < 4; ++place) {
      places_.push_back({static_cast<float>(below(7)), 0, static_cast<float>(below(4))});
    }
    for (int count = below(3); count > 0; --count) orders_.push_back({draw_needs(1), draw_check()});
  }
  for (int count = 5 + below(16); count > 0; --count) moves_.push_back(draw_move());
  goal_ = draw_needs(3);
  goal_.checks.push_back(draw_check());
  if (style == Style::wide) lay_track();
  restart();
}

void RandomTask::restart() {
  start_.clear();
  for (int flag = 0; flag < flags_; ++flag) start_.push_back(below(2));
  for (int counter = 0; counter < counters_; ++counter) start_.push_back(below(largest_count));
  if (position_ >= 0 || track_ >= 0) start_.push_back(below(4));
}

int RandomTask::below(int count) {
  return static_cast<int>(random_bits(seed_, draws_++) % static_cast<std::uint64_t>(count));
}

RandomTask::Check RandomTask::draw_check() {
  const int variable = below(flags_ + counters_ + (position_ >= 0 ? 1 : 0));
  if (variable < flags_) return {variable, Compare::equal, below(2)};
  if (variable == position_) return {variable, Compare::at_most, below(4)};
  return {variable, static_cast<Compare>(below(6)), below(largest_count),
          below(5) == 0 ? below(flags_ + counters_) : -1};
}

RandomTask::Needs RandomTask::draw_needs(int most) {
  Needs needs;
  for (int count = below(most + 1); count > 0; --count) needs.checks.push_back(draw_check());
  if (!orders_.empty() && below(3) == 0) needs.order = below(static_cast<int>(orders_.size()));
  return needs;
}

void RandomTask::draw_change(Move& move) {
  const int variable = below(flags_ + counters_);
  if (std::ranges::count(move.changes, variable, &Change::variable) > 0) return;
  if (variable < flags_) {
    const int value = below(2);
    move.changes.push_back({variable, false, value});
    if (below(2) == 0) move.needs.checks.push_back({variable, Compare::equal, 1 - value});
  } else if (below(4) == 0) {
    const bool copies = below(2) == 0;
    move.changes.push_back({variable, false, copies ? 0 : below(largest_count),
                            copies ? below(flags_ + counters_) : -1});
  } else {
    const int amount = below(5) - 2;
    move.changes.push_back({variable, true, amount, amount >= 0 && below(4) == 0 ? 0 : -1});
    move.needs.checks.push_back(amount >= 0 ? Check{variable, Compare::less, largest_count}
                                            : Check{variable, Compare::at_least, 0});
  }
}

RandomTask::Move RandomTask::draw_move() {
  Move move{draw_needs(2)};
  move.cost = below(4) == 0 ? 0 : below(9) + (below(4) == 0 ? 0.3 : 0);
  const bool travels = position_ >= 0 && below(3) == 0;
  for (int count = below(3) + (travels ? 0 : 1); count > 0; --count) draw_change(move);
  if (counters_ > 0 && below(6) == 0) move.costly = below(flags_ + counters_);
  if (travels) {
    move.changes.push_back({position_, false, below(4)});
    move.rate = below(4) - 1;
  }
  return move;
}

void RandomTask::lay_track() {
  track_ = flags_;
  for (int from = 0; from < track_length; ++from) {
    for (const bool leaps : {false, true}) {
      Move move = leaps || below(8) == 0 ? draw_move() : Move{.cost = 1};
      const int to = leaps ? std::clamp(from + below(9) - 4, 0, track_length) : from + 1;
      move.needs.checks.push_back({track_, Compare::equal, from});
      move.changes.push_back({track_, false, to});
      moves_.push_back(move);
    }
  }
  goal_.checks.push_back({track_, Compare::equal, track_length});
}

double RandomTask::way(int from, int to) const {
  return std::hypot(double{places_[from].x - places_[to].x}, places_[from].z - places_[to].z);
}

bool RandomTask::passes(const Check& check, const State& state) const {
  const int left = state[check.variable];
  if (check.variable == position_) return way(left, check.constant) <= 2;
  const int right = check.constant + (check.other < 0 ? 0 : state[check.other]);
  const std::array results{left == right, left != right, left<right, left <= right, left> right,
                           left >= right};
  return results[static_cast<std::size_t>(check.compare)];
}

bool RandomTask::passes(const Needs& needs, const State& state) const {
  for (const Check& check : needs.checks) {
    if (!passes(check, state)) return false;
  }
  return needs.order < 0 || state[start_.size() + needs.order] != 0;
}

RandomTask::State RandomTask::first_state() const {
  State state = start_;
  for (const auto& [first, second] : orders_) {
    state.push_back(passes(first, state) && passes(second, state) ? 1 : 0);
  }
  return state;
}

double RandomTask::take(const Move& move, State& state) const {
  const State before = state;
  for (const auto [variable, adds, constant, other] : move.changes) {
    state[variable] = (adds ? before[variable] : 0) + constant + (other < 0 ? 0 : before[other]);
  }
  std::size_t slot = start_.size();
  for (const Order& order : orders_) {
    const bool renewed = std::ranges::any_of(move.changes, [&](const Change& change) {
      return change.variable == order.second.variable || change.variable == order.second.other;
    });
    const bool holds = passes(order.first, state) && passes(order.second, state);
    state[slot] = holds && (renewed || before[slot] != 0) ? 1 : 0;
    ++slot;
  }
  return move.cost + (move.costly < 0 ? 0 : before[move.costly] * before[move.costly]) +
         (move.rate < 0 ? 0 : move.rate * way(before[position_], state[position_]));
}

std::optional<double> RandomTask::least_cost() const {
  std::set<std::pair<double, State>> open{{0, first_state()}};
  std::set<State> closed;
  while (!open.empty()) {
    const auto [cost, state] = open.extract(open.begin()).value();
    if (!closed.insert(state).second) continue;
    if (passes(goal_, state)) return cost;
    for (const Move& move : moves_) {
      if (!passes(move.needs, state)) continue;
      State next = state;
      const double own = take(move, next);
      if (!closed.contains(next)) open.emplace(cost + own, std::move(next));
    }
  }
  return std::nullopt;
}

std::optional<double> RandomTask::cost_of(std::span<const Step> plan) const {
  State state = first_state();
  double cost = 0;
  for (const auto [action, count] : plan) {
    for (std::uint32_t done = 0; done < count; ++done) {
      if (!passes(moves_[action].needs, state)) return std::nullopt;
      cost += take(moves_[action], state);
    }
  }
  return passes(goal_, state) ? std::optional(cost) : std::nullopt;
}

Fact RandomTask::fact_of(const Check& check, Workshop& workshop) const {
  if (check.variable < flags_) return workshop.is(check.variable, check.constant != 0);
  if (check.variable == position_) return workshop.near(position_, check.constant);
  return workshop.test(value_of(check.variable), check.compare,
                       sum_of(check.constant, check.other));
}

std::vector<Fact> RandomTask::facts_of(const Needs& needs, Workshop& workshop) const {
  std::vector<Fact> facts;
  facts.reserve(needs.checks.size() + 1);
  for (const Check& check : needs.checks) facts.push_back(fact_of(check, workshop));
  if (needs.order >= 0) {
    const Order& order = orders_[needs.order];
    const Fact second = fact_of(order.second, workshop);
    facts.push_back(workshop.then(facts_of(order.first, workshop), {second}));
  }
  return facts;
}

void RandomTask::describe_to(Workshop& workshop) const {
  for (int variable = 0; variable < static_cast<int>(start_.size()); ++variable) {
    variable < flags_ ? workshop.flag(join("f", variable)) : workshop.number(join("n", variable));
  }
  for (const Move& move : moves_) {
    Action action(join("move", &move - moves_.data()));
    for (const Fact fact : facts_of(move.needs, workshop)) action.needs(fact);
    for (const auto [variable, adds, constant, other] : move.changes) {
      const Expr value = sum_of(constant, other);
      adds ? action.add(variable, value) : action.set(variable, value);
    }
    if (move.rate >= 0) action.go(position_, move.changes.back().constant, move.rate);
    const Expr costly = sum_of(0, move.costly);
    workshop.add(action.cost(move.cost + costly * costly));
  }
  workshop.goal = facts_of(goal_, workshop);
  workshop.places = places_;
}

std::vector<double> RandomTask::start_values() const { return {start_.begin(), start_.end()}; }

}  // namespace wits::planner
