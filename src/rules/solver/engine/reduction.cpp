#include "rules/solver/engine/reduction.hpp"

#include <algorithm>

namespace wits::asp {

bool Reduction::look_up(TermList facts) {
  facts_.clear();
  std::vector<bool> given(grounding_->certain_facts);
  for (const Term fact : facts) {
    const auto input = grounding_->inputs.find(fact.bytes());
    if (input == grounding_->inputs.end()) return false;
    if (input->second > 0) {
      facts_.push_back(static_cast<clingo::Atom>(input->second));
    } else {
      given[-1 - input->second] = true;
    }
  }
  return std::find(given.begin(), given.end(), false) == given.end();
}

bool Reduction::assign(const Grounding& grounding, TermList facts) {
  grounding_ = &grounding;
  if (!look_up(facts)) return false;
  certain_.has.assign(grounding.atoms, 0);
  certain_.count = 0;
  reached_ = grounding.starters;
  derive(possible_, certain_, true);
  reached_.swap(live_);
  // Stopping early only leaves more to the search.
  constexpr int most_rounds = 8;
  for (int round = 0; round < most_rounds; ++round) {
    derive(certain_, possible_, false);
    const std::size_t before = possible_.count;
    derive(possible_, certain_, true);
    if (possible_.count == before) break;
  }
  std::ranges::sort(live_);
  keep_remainder();
  return true;
}

/// All that follows from the facts when `not a` fails just for the atoms in `denied`. A choice or
/// a disjunction gives its atoms only with `every_head`. Leaves the rules that held in `live_`.
void Reduction::derive(AtomSet& into, const AtomSet& denied, bool every_head) {
  const Grounding& grounding = *grounding_;
  into.has.assign(grounding.atoms, 0);
  into.count = 0;
  needs_ = grounding.needs;
  live_.clear();
  for (const std::uint32_t number : reached_) {
    const Grounding::Rule& rule = grounding.rules[number];
    if (rule.negates) {
      for (const auto [literal, weight] : grounding.body(rule)) {
        if (literal < 0 && denied.has[-literal] != 0) needs_[number] += weight;
      }
    }
    if (needs_[number] <= 0) live_.push_back(number);
  }
  const auto add = [&](clingo::Atom atom) {
    if (std::exchange(into.has[atom], 1) != 0) return;
    ++into.count;
    for (const auto [rule, weight] : grounding.uses(atom)) {
      const std::int64_t need = needs_[rule];
      needs_[rule] = need - weight;
      if (need > 0 && need <= weight) live_.push_back(rule);
    }
  };
  for (const clingo::Atom fact : facts_) add(fact);
  for (std::size_t next = 0; next < live_.size();) {
    const Grounding::Rule& rule = grounding.rules[live_[next++]];
    if (!every_head && (rule.choice || rule.heads != 1)) continue;
    for (const clingo::Atom atom : grounding.head(rule)) add(atom);
  }
}

clingo::Literal Reduction::renumbered(clingo::Literal literal) const {
  const auto number = static_cast<clingo::Literal>(numbers_[std::abs(literal)]);
  return literal > 0 ? number : -number;
}

/// Adds the open literals to `into`, and gives the weight of the true ones.
std::int64_t Reduction::keep_open(std::span<const clingo::Weighted> terms,
                                  std::vector<clingo::Weighted>& into) const {
  std::int64_t settled = 0;
  for (const auto [literal, weight] : terms) {
    if (is_true(literal)) settled += weight;
    if (is_open(literal)) into.push_back({renumbered(literal), weight});
  }
  return settled;
}

void Reduction::keep_rule(const Grounding::Rule& rule) {
  auto& [atoms, rules, heads, literals, costs] = remainder_;
  Remainder::Rule kept{.first_head = std::uint32_t(heads.size()),
                       .first_literal = std::uint32_t(literals.size()),
                       .choice = rule.choice};
  for (const clingo::Atom atom : grounding_->head(rule)) {
    if (certain_.has[atom] == 0) heads.push_back(numbers_[atom]);
  }
  kept.heads = std::uint32_t(heads.size() - kept.first_head);
  if (rule.choice ? kept.heads == 0 : kept.heads < rule.heads) return heads.resize(kept.first_head);
  const std::int64_t bound = rule.bound - keep_open(grounding_->body(rule), literals);
  if (bound <= 0) literals.resize(kept.first_literal);
  kept.bound = static_cast<std::int32_t>(std::max<std::int64_t>(bound, 0));
  kept.literals = std::uint32_t(literals.size() - kept.first_literal);
  rules.push_back(kept);
}

void Reduction::keep_remainder() {
  remainder_.atoms = 0;
  remainder_.rules.clear();
  remainder_.heads.clear();
  remainder_.literals.clear();
  remainder_.costs.clear();
  numbers_.resize(grounding_->atoms);
  for (clingo::Atom atom = 1; atom < grounding_->atoms; ++atom) {
    if (possible_.has[atom] != certain_.has[atom]) numbers_[atom] = ++remainder_.atoms;
  }
  for (const std::uint32_t number : live_) keep_rule(grounding_->rules[number]);
  for (const auto& [level, terms] : grounding_->costs) {
    std::vector<clingo::Weighted> open;
    keep_open(terms, open);
    if (!open.empty()) remainder_.costs[level] = std::move(open);
  }
}

void Reduction::read(const std::function<bool(clingo::Literal)>& chosen, Answer& answer) const {
  const auto holds = [&](clingo::Literal literal) {
    return is_open(literal) ? chosen(renumbered(literal)) : is_true(literal);
  };
  answer.atoms.clear();
  std::string_view last;
  for (const auto& [term, condition] : grounding_->outputs) {
    if (!std::ranges::all_of(condition, holds) || term.bytes() == last) continue;
    last = term.bytes();
    answer.atoms.append(last);
  }
  answer.cost.clear();
  for (const auto& [level, terms] : grounding_->costs) {
    Cost cost{level};
    bool present = false;
    for (const auto [literal, weight] : terms) {
      present |= !is_true(-literal);
      if (holds(literal)) cost.sum += weight;
    }
    if (present) answer.cost.push_back(cost);
  }
}

}  // namespace wits::asp
