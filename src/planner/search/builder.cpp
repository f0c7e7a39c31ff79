#include "planner/search/builder.hpp"

#include <algorithm>
#include <bit>

#include "core/text.hpp"
#include "planner/search/analysis.hpp"

namespace wits::planner {
namespace {

void append_key(std::vector<std::uint64_t>& key, const Expr& expr) {
  for (const Instruction& next : expr.code()) {
    key.push_back(std::uint64_t{next.variable} << 8 | static_cast<std::uint64_t>(next.op));
    key.push_back(std::bit_cast<std::uint64_t>(next.constant));
  }
}

Directions directions_of(bool adds, const Expr& value) {
  if (!adds || !value.is_constant()) return any_direction;
  if (value.constant() >= 0) return upward;
  return value.constant() < 0 ? downward : any_direction;
}

}  // namespace

Action& Action::needs(Fact fact) {
  needs_.push_back(fact);
  return *this;
}

Action& Action::set(Variable variable, Expr value) {
  changes_.push_back({variable, false, std::move(value)});
  return *this;
}

Action& Action::add(Variable variable, Expr amount) {
  changes_.push_back({variable, true, std::move(amount)});
  return *this;
}

Action& Action::cost(Expr cost) {
  cost_ = std::move(cost);
  return *this;
}

Action& Action::go(Variable position, const Expr& place, Expr rate) {
  travel_ = Travel{position, place, std::move(rate)};
  return set(position, place);
}

Action& Action::asks_context() {
  asks_context_ = true;
  return *this;
}

std::vector<Action::Change> Action::merged_changes() const {
  std::vector<std::pair<Variable, std::size_t>> order;
  order.reserve(changes_.size());
  for (const Change& change : changes_) order.emplace_back(change.variable, order.size());
  std::sort(order.begin(), order.end());
  std::vector<Change> merged;
  for (const auto& [variable, index] : order) {
    const Change& change = changes_[index];
    if (merged.empty() || merged.back().variable != variable) {
      merged.push_back(change);
    } else if (change.adds) {
      merged.back().value = std::move(merged.back().value) + change.value;
    } else {
      merged.back() = change;
    }
  }
  return merged;
}

DomainBuilder::DomainBuilder() {
  domain_.members.restart();
  domain_.later.restart();
  domain_.preconditions.restart();
  domain_.effects.restart();
}

Variable DomainBuilder::number(std::string name) {
  domain_.variables.push_back({.name = std::move(name)});
  return static_cast<Variable>(domain_.variables.size() - 1);
}

Variable DomainBuilder::flag(std::string name) {
  const Variable variable = number(std::move(name));
  const auto when_set = static_cast<Fact>(domain_.facts.size());
  domain_.variables.back().kind = VariableInfo::Kind::flag;
  domain_.variables.back().when_set = when_set;
  add_fact({.compare = Compare::not_equal, .subject = variable, .opposite = when_set + 1});
  add_fact({.compare = Compare::equal, .subject = variable, .opposite = when_set});
  return variable;
}

Variable DomainBuilder::symbol(std::string name, std::vector<std::string> values) {
  const Variable variable = number(std::move(name));
  domain_.variables.back().kind = VariableInfo::Kind::symbol;
  domain_.variables.back().symbols = std::move(values);
  return variable;
}

Fact DomainBuilder::is(Variable flag, bool value) const {
  return domain_.variables[flag].when_set + (value ? 0 : 1);
}

Fact DomainBuilder::test(const Expr& left, Compare compare, const Expr& right,
                         const Location& where) {
  std::vector<std::uint64_t> key{static_cast<std::uint64_t>(compare)};
  append_key(key, left);
  append_key(key, right);
  const auto [entry, is_new] = known_facts_.try_emplace(std::move(key), none);
  if (is_new) {
    entry->second = add_fact({.kind = FactInfo::Kind::comparison,
                              .compare = compare,
                              .left = store(left, where),
                              .right = store(right, where)});
  }
  return entry->second;
}

Fact DomainBuilder::then(const std::vector<Fact>& first, const std::vector<Fact>& second) {
  std::vector<Fact> both = first;
  both.insert(both.end(), second.begin(), second.end());
  const std::vector<Fact> members = with_members(both);
  const std::vector<Fact> later = with_members(second);
  std::vector<std::uint64_t> key{none, members.size()};
  key.insert(key.end(), members.begin(), members.end());
  key.insert(key.end(), later.begin(), later.end());
  const auto [entry, is_new] = known_facts_.try_emplace(std::move(key), none);
  if (is_new) entry->second = add_fact({.kind = FactInfo::Kind::order}, members, later);
  return entry->second;
}

ActionId DomainBuilder::add(const Action& action) {
  const Location& where = action.where_;
  if (action.cost_.is_constant() && !is_valid_cost(action.cost_.constant())) {
    diagnostics_.error(where, join(quote(action.name_), " costs ", action.cost_.constant()),
                       "a cost must be a number from 0 to 1e15");
  }
  ActionInfo info{.cost = store(action.cost_, where), .asks_context = action.asks_context_};
  if (action.travel_) {
    info.traveller = action.travel_->position;
    info.destination = store(action.travel_->place, where);
    info.rate = store(action.travel_->rate, where);
  }
  for (const auto& [variable, adds, value] : action.merged_changes()) {
    domain_.effects.add({variable, adds, directions_of(adds, value), store(value, where)});
    if (variable == info.traveller && !adds) {
      info.stays_at_destination =
          std::ranges::equal(value.code(), domain_.code_of(info.destination));
    }
  }
  for (const Fact fact : with_members(action.needs_)) domain_.preconditions.add(fact);
  domain_.preconditions.end_list();
  domain_.actions.push_back(info);
  locations_.push_back(where);
  domain_.action_names.push_back(action.name_);
  return domain_.effects.end_list();
}

Result<Domain> DomainBuilder::build() && {
  if (!diagnostics_.ok()) return std::move(diagnostics_);
  if (const ActionId excess = analyse(domain_); excess != none) {
    diagnostics_.error(locations_[excess],
                       join("with ", quote(domain_.action_names[excess]),
                            ", effects touch conditions more than ", max_outcomes, " times"),
                       "compare each number with fewer different amounts");
    return std::move(diagnostics_);
  }
  return std::move(domain_);
}

Formula DomainBuilder::store(const Expr& expr, const Location& where) {
  if (expr.depth() > Expr::max_depth) {
    diagnostics_.error(where, join("an expression nests deeper than ", Expr::max_depth, " levels"));
  }
  const auto start = static_cast<std::uint32_t>(domain_.code.size());
  if (expr.is_constant()) {
    const auto [entry, is_new] =
        known_constants_.try_emplace(std::bit_cast<std::uint64_t>(expr.constant()), start);
    if (!is_new) return {entry->second, 1};
  }
  domain_.code.insert(domain_.code.end(), expr.code().begin(), expr.code().end());
  return {start, static_cast<std::uint32_t>(expr.code().size())};
}

Fact DomainBuilder::add_fact(const FactInfo& info, std::span<const Fact> members,
                             std::span<const Fact> later) {
  domain_.facts.push_back(info);
  for (const Fact member : members) domain_.members.add(member);
  for (const Fact member : later) domain_.later.add(member);
  domain_.later.end_list();
  return domain_.members.end_list();
}

std::vector<Fact> DomainBuilder::with_members(const std::vector<Fact>& facts) const {
  std::vector<Fact> all = facts;
  for (const Fact fact : facts) {
    all.insert(all.end(), domain_.members[fact].begin(), domain_.members[fact].end());
  }
  sort_unique(all);
  return all;
}

}  // namespace wits::planner
