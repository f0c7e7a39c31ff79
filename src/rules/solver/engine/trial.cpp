#include "rules/solver/engine/trial.hpp"

#include <algorithm>

namespace wits::asp {

Trial::Finding Trial::run(const Remainder& remainder) {
  constexpr std::uint32_t most_atoms = 1000;
  constexpr std::size_t most_rules = 5000;
  const auto is_disjunction = [](const Remainder::Rule& rule) {
    return !rule.choice && rule.heads > 1;
  };
  if (remainder.atoms > most_atoms || remainder.rules.size() > most_rules ||
      std::ranges::any_of(remainder.rules, is_disjunction)) {
    return Finding::too_hard;
  }
  program_ = &remainder;
  index();
  if (!is_tight()) return Finding::too_hard;
  work_left_ = 50'000 + 500 * static_cast<std::int64_t>(remainder.rules.size());
  for (std::size_t number = 0; number < bodies_.size(); ++number) {
    if (bodies_[number].need <= 0) fire(remainder.rules[number]);
  }
  for (clingo::Atom atom = 1; atom <= remainder.atoms; ++atom) {
    if (supports_[atom] == 0) assume(-static_cast<clingo::Literal>(atom));
  }
  branch(0);
  return work_left_ < 0 ? Finding::too_hard : best_.empty() ? Finding::no_answer : Finding::best;
}

void Trial::index() {
  const std::size_t slots = 2 * (std::size_t{program_->atoms} + 1);
  for (auto* lists : {&uses_, &prices_}) {
    lists->resize(std::max(lists->size(), slots));
    for (std::size_t at = 0; at < slots; ++at) (*lists)[at].clear();
  }
  true_.assign(slots, 0);
  supports_.assign(program_->atoms + 1, 0);
  best_.clear();
  bodies_.clear();
  order_.clear();
  trail_.clear();
  propagated_ = 0;
  conflict_ = false;
  for (const Remainder::Rule& rule : program_->rules) {
    Body body{rule.bound, -rule.bound};
    for (const auto [literal, weight] : program_->body(rule)) {
      uses_[slot(literal)].push_back({static_cast<std::uint32_t>(bodies_.size()), weight});
      body.slack += weight;
    }
    bodies_.push_back(body);
    for (const clingo::Atom atom : program_->head(rule)) {
      ++supports_[atom];
      if (rule.choice) order_.push_back(static_cast<clingo::Literal>(atom));
    }
  }
  // The choices come first, as they mostly settle the rest.
  for (clingo::Atom atom = 1; atom <= program_->atoms; ++atom)
    order_.push_back(clingo::Literal(atom));
  cost_.clear();
  for (const auto& level : program_->costs) {
    // A gain for a literal is a price on its opposite, so a cost only rises along a branch.
    for (const auto [literal, weight] : level.second) {
      prices_[slot(weight < 0 ? -literal : literal)].push_back(
          {static_cast<std::uint32_t>(cost_.size()), std::abs(std::int64_t{weight})});
    }
    cost_.push_back(0);
  }
}

/// Whether the atoms can be so ordered that each comes after the positive bodies of its rules.
bool Trial::is_tight() {
  std::vector<std::uint32_t> rules_left = supports_;
  std::vector<std::uint32_t> atoms_left;
  std::vector<std::uint32_t> ready;
  for (const Remainder::Rule& rule : program_->rules) {
    const auto count =
        std::ranges::count_if(program_->body(rule), [&](const clingo::Weighted& term) {
          return term.literal > 0 && supports_[term.literal] > 0;
        });
    if (count == 0) ready.push_back(static_cast<std::uint32_t>(atoms_left.size()));
    atoms_left.push_back(static_cast<std::uint32_t>(count));
  }
  for (std::size_t next = 0; next < ready.size(); ++next) {
    for (const clingo::Atom atom : program_->head(program_->rules[ready[next]])) {
      if (--rules_left[atom] > 0) continue;
      for (const Use& use : uses_[slot(static_cast<clingo::Literal>(atom))]) {
        if (--atoms_left[use.index] == 0) ready.push_back(use.index);
      }
    }
  }
  return ready.size() == program_->rules.size();
}

inline void Trial::assume(clingo::Literal literal) {
  if (true_[slot(-literal)] != 0) {
    conflict_ = true;
  } else if (std::exchange(true_[slot(literal)], 1) == 0) {
    trail_.push_back(literal);
  }
}

inline void Trial::fire(const Remainder::Rule& rule) {
  if (rule.choice) return;
  if (rule.heads == 0) {
    conflict_ = true;
  } else {
    assume(static_cast<clingo::Literal>(program_->heads[rule.first_head]));
  }
}

/// A literal is applied whole, even in conflict, so that `undo` can take it back.
void Trial::propagate() {
  while (!conflict_ && propagated_ < trail_.size()) {
    const clingo::Literal literal = trail_[propagated_++];
    for (const auto [rule, weight] : uses_[slot(literal)]) {
      const std::int64_t need = bodies_[rule].need -= weight;
      if (need <= 0 && need + weight > 0) fire(program_->rules[rule]);
    }
    for (const auto [rule, weight] : uses_[slot(-literal)]) {
      const std::int64_t slack = bodies_[rule].slack -= weight;
      if (slack >= 0 || slack + weight < 0) continue;
      for (const clingo::Atom atom : program_->head(program_->rules[rule])) {
        if (--supports_[atom] == 0) assume(-static_cast<clingo::Literal>(atom));
      }
    }
    for (const auto [level, weight] : prices_[slot(literal)]) cost_[level] += weight;
    work_left_ -=
        static_cast<std::int64_t>(1 + uses_[slot(literal)].size() + uses_[slot(-literal)].size());
  }
}

void Trial::undo(std::size_t size) {
  for (; trail_.size() > size; trail_.pop_back()) {
    const clingo::Literal literal = trail_.back();
    true_[slot(literal)] = 0;
    if (trail_.size() > propagated_) continue;
    for (const auto [rule, weight] : uses_[slot(literal)]) bodies_[rule].need += weight;
    for (const auto [rule, weight] : uses_[slot(-literal)]) {
      const std::int64_t slack = bodies_[rule].slack += weight;
      if (slack < 0 || slack - weight >= 0) continue;
      for (const clingo::Atom atom : program_->head(program_->rules[rule])) ++supports_[atom];
    }
    for (const auto [level, weight] : prices_[slot(literal)]) cost_[level] -= weight;
  }
  propagated_ = size;
  conflict_ = false;
}

void Trial::branch(std::size_t next) {
  propagate();
  const auto is_hopeless = [&] {
    return work_left_ < 0 || (!best_.empty() && cost_ >= best_cost_);
  };
  if (conflict_ || is_hopeless()) return;
  if (trail_.size() == program_->atoms) {
    best_ = true_;
    best_cost_ = cost_;
    return;
  }
  while (true_[slot(order_[next])] != 0 || true_[slot(-order_[next])] != 0) ++next;
  const std::size_t size = trail_.size();
  // False first: like clingo, it then takes no choice that it need not.
  for (const clingo::Literal literal : {-order_[next], order_[next]}) {
    assume(literal);
    branch(next + 1);
    undo(size);
    if (is_hopeless()) return;
  }
}

}  // namespace wits::asp
