#include "planner/search/landmarks.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace wits::planner {
namespace {

constexpr double unreached = std::numeric_limits<double>::infinity();

void invert(const Lists<Bit>& by_operator, std::size_t operators, std::size_t facts,
            Lists<std::uint32_t>& by_fact) {
  by_fact.gather(facts, [&](auto put) {
    for (std::uint32_t op = 0; op < operators; ++op) {
      for (const Bit fact : by_operator[op]) put(fact, op);
    }
  });
}

}  // namespace

void Landmarks::build(const Task& task, std::span<const double> costs) {
  always_ = static_cast<Bit>(task.facts.size());
  done_ = always_ + 1;
  needs_.restart();
  gives_.restart();
  fresh_.clear();
  const auto end_operator = [this](std::span<const Bit> needs, double cost) {
    for (const Bit fact : needs) needs_.add(fact);
    if (needs.empty()) needs_.add(always_);
    gives_.end_list();
    fresh_.push_back({cost, static_cast<std::uint32_t>(needs_[needs_.end_list()].size())});
  };
  for (std::size_t op = 0; op < costs.size(); ++op) {
    for (const Bit fact : task.sets[op]) gives_.add(fact);
    for (const Outcome& outcome : task.rechecks[op]) {
      if (outcome.can_achieve()) gives_.add(task.bit_of[outcome.fact]);
    }
    end_operator(task.needs[op], costs[op]);
  }
  gives_.add(done_);
  end_operator(task.goal, 0);
  invert(needs_, fresh_.size(), done_ + 1, consumers_);
  invert(gives_, fresh_.size(), done_ + 1, achievers_);
  operators_.resize(fresh_.size());
  fact_costs_.resize(done_ + 1);
  in_zone_.assign(done_ + 1, 0);
  cuts_.restart();
  cut_costs_.clear();
  sets_.restart();
}

Landmarks::Estimate Landmarks::estimate(const std::uint64_t* state, std::uint32_t parent,
                                        std::uint32_t op, std::uint64_t& work) {
  std::copy(fresh_.begin(), fresh_.end(), operators_.begin());
  found_.clear();
  work_ = fresh_.size() + fact_costs_.size();
  Estimate estimate{.cost = parent == none ? 0 : inherit(parent, op)};
  explore(state);
  if (fact_costs_[done_] != unreached) {
    while (fact_costs_[done_] > 0) {
      estimate.cost += cut();
      explore_again();
    }
    for (const std::uint32_t landmark : found_) sets_.add(landmark);
    estimate.set = sets_.end_list();
  }
  work += work_;
  return estimate;
}

void Landmarks::costs_after(std::uint32_t set, Buffer<double>& costs) const {
  double total = 0;
  for (const std::uint32_t landmark : sets_[set]) total += cut_costs_[landmark];
  costs.assign(fresh_.size(), total);
  for (const std::uint32_t landmark : sets_[set]) {
    for (const std::uint32_t op : cuts_[landmark]) costs[op] -= cut_costs_[landmark];
  }
}

double Landmarks::inherit(std::uint32_t parent, std::uint32_t op) {
  double total = 0;
  for (const std::uint32_t landmark : sets_[parent]) {
    const auto members = cuts_[landmark];
    if (std::ranges::find(members, op) != members.end()) continue;
    const double cost = cut_costs_[landmark];
    for (const std::uint32_t member : members) {
      operators_[member].cost = std::max(0.0, operators_[member].cost - cost);
    }
    total += cost;
    found_.push_back(landmark);
    work_ += members.size();
  }
  return total;
}

inline void Landmarks::offer(std::uint32_t op, double cost) {
  for (const Bit fact : gives_[op]) {
    if (cost >= fact_costs_[fact]) continue;
    fact_costs_[fact] = cost;
    if (cost == level_) {
      at_level_.push_back(fact);
    } else {
      above_level_.push_back({cost, fact});
      std::push_heap(above_level_.begin(), above_level_.end());
    }
  }
}

/// The cheapest fact that is not settled yet, or `none`.
inline Bit Landmarks::next_fact() {
  if (next_at_level_ < at_level_.size()) return at_level_[next_at_level_++];
  at_level_.clear();
  next_at_level_ = 0;
  while (!above_level_.empty()) {
    const Queued next = above_level_.front();
    std::pop_heap(above_level_.begin(), above_level_.end());
    above_level_.pop_back();
    if (next.cost != fact_costs_[next.fact]) continue;
    level_ = next.cost;
    return next.fact;
  }
  level_ = 0;
  return none;
}

/// Gives each fact its h-max cost: that of its cheapest achiever's dearest precondition, and on.
void Landmarks::explore(const std::uint64_t* state) {
  std::fill(fact_costs_.begin(), fact_costs_.end(), unreached);
  at_level_.push_back(always_);
  for (Bit first = 0; first < always_; first += 64) {
    for (std::uint64_t bits = state[first / 64]; bits != 0; bits &= bits - 1) {
      at_level_.push_back(first + std::countr_zero(bits));
    }
  }
  for (const Bit fact : at_level_) fact_costs_[fact] = 0;
  work_ += needs_.item_count();
  for (Bit fact = next_fact(); fact != none; fact = next_fact()) {
    for (const std::uint32_t op : consumers_[fact]) {
      Relaxed& relaxed = operators_[op];
      if (--relaxed.missing != 0) continue;
      relaxed.supporter = fact;
      offer(op, level_ + relaxed.cost);
    }
  }
}

/// Makes a landmark of the operators that enter the zone from which the goal is free.
double Landmarks::cut() {
  zone_.assign(1, done_);
  in_zone_[done_] = 1;
  cut_.clear();
  for (std::size_t next = 0; next < zone_.size(); ++next) {
    work_ += achievers_[zone_[next]].size();
    for (const std::uint32_t op : achievers_[zone_[next]]) {
      const Relaxed& relaxed = operators_[op];
      if (relaxed.supporter == none || in_zone_[relaxed.supporter] != 0) continue;
      if (relaxed.cost > 0) {
        cut_.push_back(op);
      } else {
        in_zone_[relaxed.supporter] = 1;
        zone_.push_back(relaxed.supporter);
      }
    }
  }
  std::erase_if(cut_, [this](std::uint32_t op) { return in_zone_[operators_[op].supporter] != 0; });
  std::sort(cut_.begin(), cut_.end());
  cut_.erase(std::unique(cut_.begin(), cut_.end()), cut_.end());
  for (const Bit fact : zone_) in_zone_[fact] = 0;

  double cost = unreached;
  for (const std::uint32_t op : cut_) cost = std::min(cost, operators_[op].cost);
  for (const std::uint32_t op : cut_) {
    operators_[op].cost -= cost;
    cuts_.add(op);
  }
  cut_costs_.push_back(cost);
  found_.push_back(cuts_.end_list());
  return cost;
}

/// Brings the costs of facts up to date after the operators of the cut became cheaper.
void Landmarks::explore_again() {
  const auto update = [this](std::uint32_t op) {
    Relaxed& relaxed = operators_[op];
    for (const Bit need : needs_[op]) {
      if (fact_costs_[need] > fact_costs_[relaxed.supporter]) relaxed.supporter = need;
    }
    offer(op, fact_costs_[relaxed.supporter] + relaxed.cost);
  };
  for (const std::uint32_t op : cut_) update(op);
  for (Bit fact = next_fact(); fact != none; fact = next_fact()) {
    work_ += 1 + consumers_[fact].size();
    for (const std::uint32_t op : consumers_[fact]) {
      if (operators_[op].supporter == fact) update(op);
    }
  }
}

}  // namespace wits::planner
