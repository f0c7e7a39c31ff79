#include "planner/search/pruner.hpp"

#include <algorithm>
#include <utility>

namespace wits::planner {
namespace {

// What `context_costs_` holds in place of a cost.
constexpr double not_asked = -1;
constexpr double refused = -2;

}  // namespace

Failure Pruner::run(const Domain& domain, const Request& request) {
  domain_ = &domain;
  // Pruning hops among these tables, and a game has usually pushed them out of the cache.
  prefetch(domain.facts);
  domain.achievers.prefetch();
  domain.preconditions.prefetch();
  domain.outcomes.prefetch();
  prefetch(domain.actions);
  domain.consumers.prefetch();
  prefetch(domain.code);
  work_ = (domain.facts.size() + domain.actions.size()) / 8;
  values_.assign(request.values.begin(), request.values.end());
  trial_values_ = values_;
  places_.assign(request.places.begin(), request.places.end());
  context_costs_.assign(domain.actions.size(), not_asked);
  Failure failure;
  do {
    // Selecting first keeps the time in step with the part of the domain that matters.
    find_available(request);
    select(request.goal);
    const bool all_reached = reach();
    if (const Fact lost = first_unreached(request.goal); lost != none) return blame(lost);
    if (all_reached) continue;
    for (const ActionId action : kept_) {
      const bool stuck = std::exchange(action_states_[action], {}).missing != 0;
      if (stuck) available_[action] = 0;
    }
    select(request.goal);
  } while (ask_context(request.context, failure));
  return failure;
}

void Pruner::find_available(const Request& request) {
  available_.assign(request.allowed.begin(), request.allowed.end());
  available_.resize(domain_->actions.size(), 1);
  action_states_.assign(available_.size(), {});
  if (!request.context) return;
  for (ActionId action = 0; action < available_.size(); ++action) {
    if (context_costs_[action] == refused) available_[action] = 0;
  }
}

/// Marks what the kept actions could reach if none ever undid a fact. Returns whether that is
/// enough for all of them.
bool Pruner::reach() {
  const Domain& domain = *domain_;
  ready_.clear();
  for (const ActionId action : kept_) {
    std::uint32_t missing = 0;
    for (const Fact fact : domain.preconditions[action]) missing += is_unreached(fact) ? 1 : 0;
    action_states_[action].missing = missing;
    if (missing == 0) ready_.push_back(action);
  }
  for (std::size_t next = 0; next < ready_.size();) reach_outcomes(ready_[next++]);
  return ready_.size() == kept_.size();
}

void Pruner::reach_outcomes(ActionId action) {
  for (const Outcome& outcome : domain_->outcomes[action]) {
    if (!outcome.can_achieve() || !is_unreached(outcome.fact)) continue;
    if (resolve(action, outcome) == Outcome::Kind::fails) continue;
    fact_marks_[outcome.fact] |= reached;
    for (const ActionId consumer : domain_->consumers[outcome.fact]) {
      // The count of an action that is not kept starts at `none`, and never gets to 0.
      if (--action_states_[consumer].missing == 0) ready_.push_back(consumer);
    }
  }
}

Fact Pruner::first_unreached(std::span<const Fact> facts) const {
  for (const Fact fact : facts) {
    for (const Fact member : domain_->members[fact]) {
      if (is_unreached(member)) return member;
    }
    if (is_unreached(fact)) return fact;
  }
  return none;
}

/// Looks behind an unreached fact for the nearest one that no available action achieves.
Failure Pruner::blame(Fact fact) {
  queue_.assign(1, fact);
  fact_marks_[fact] |= blamed;
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    Failure failure{Failure::Kind::unachievable, queue_[next]};
    bool is_root = true;
    for (const auto [action, kind] : domain_->achievers[failure.fact]) {
      if (resolve(action, {failure.fact, kind}) == Outcome::Kind::fails) continue;
      if (available_[action] == 0) {
        failure.action = action;
        continue;
      }
      is_root = false;
      for (const Fact precondition : domain_->preconditions[action]) {
        if (!is_unreached(precondition) || (fact_marks_[precondition] & blamed) != 0) continue;
        fact_marks_[precondition] |= blamed;
        queue_.push_back(precondition);
      }
    }
    if (is_root) return failure;
  }
  return {Failure::Kind::unachievable, fact};  // Its achievers wait for each other.
}

Outcome::Kind Pruner::decide(ActionId action, Outcome outcome) {
  using Kind = Outcome::Kind;
  const Domain& domain = *domain_;
  if (outcome.kind == Kind::by_request) {
    const auto inputs = domain.inputs[outcome.fact];
    for (const Effect& effect : domain.effects[action]) {
      if (std::ranges::binary_search(inputs, effect.variable)) {
        trial_values_[effect.variable] = domain.value(effect.value, world());
      }
    }
    work_ += 4;
    return domain.holds(outcome.fact, {trial_values_, places_}) ? Kind::holds : Kind::fails;
  }
  const auto outcomes = domain.outcomes[action];
  for (const Fact member : domain.members[outcome.fact]) {
    const auto found = std::ranges::lower_bound(outcomes, member, {}, &Outcome::fact);
    if (found == outcomes.end() || found->fact != member || found->kind == Kind::may_hold) continue;
    if (resolve(action, *found) == Kind::fails) return Kind::fails;
  }
  return outcome.kind;
}

/// Works back from the goal to the available actions that can help.
void Pruner::select(std::span<const Fact> goal) {
  fact_marks_.assign(domain_->facts.size(), 0);
  kept_.clear();
  active_.clear();
  followed_.clear();
  changed_wants_.clear();
  wanted_.assign(values_.size(), 0);
  highest_rates_.resize(values_.size());
  for (const Fact fact : goal) need(fact);
  std::size_t next_fact = 0;
  std::size_t next_action = 0;
  while (true) {
    if (next_action < kept_.size()) {
      keep_inputs(kept_[next_action++]);
    } else if (next_fact < active_.size()) {
      keep_achievers(active_[next_fact++]);
    } else if (!changed_wants_.empty()) {
      const Variable variable = changed_wants_.back();
      changed_wants_.pop_back();
      keep_writers(variable);
    } else {
      return;
    }
  }
}

void Pruner::need(Fact fact) {
  if ((fact_marks_[fact] & needed) != 0) return;
  mark(fact, domain_->holds(fact, world()) ? needed | initial | reached : needed);
  if (domain_->facts[fact].kind != FactInfo::Kind::order) return;
  for (const Fact member : domain_->members[fact]) need(member);
}

/// A needed fact matters only if it is false at the start or a kept action may undo it.
inline void Pruner::mark(Fact fact, Marks added) {
  const Marks marks = fact_marks_[fact] |= added;
  const Marks safe = (marks & (initial | threatened)) == initial ? active : 0;
  if (((marks | safe) & (needed | active)) != needed) return;
  fact_marks_[fact] |= active;
  active_.push_back(fact);
}

void Pruner::keep_achievers(Fact fact) {
  const FactInfo& info = domain_->facts[fact];
  if (info.computed) {
    // An action can bring such a fact nearer without achieving it.
    for (const Variable input : domain_->inputs[fact]) want(input, info.helped_by);
    return;
  }
  for (const auto [action, kind] : domain_->achievers[fact]) {
    if (available_[action] == 0) continue;
    if (resolve(action, {fact, kind}) != Outcome::Kind::fails) keep(action, fact);
  }
}

/// An action kept only to achieve a flag does not make the flag's opposite needed: where that
/// precondition fails, the action has nothing to give.
void Pruner::keep(ActionId action, Fact purpose) {
  ActionState& state = action_states_[action];
  if (state.kept) {
    if (state.only_for != none) need(domain_->facts[state.only_for].opposite);
    state.only_for = none;
    return;
  }
  state.kept = true;
  kept_.push_back(action);
  const Fact opposite = purpose == none ? none : domain_->facts[purpose].opposite;
  for (const Fact precondition : domain_->preconditions[action]) {
    if (precondition == opposite) {
      state.only_for = purpose;
    } else {
      need(precondition);
    }
  }
}

void Pruner::keep_inputs(ActionId action) {
  work_ += 4 * (domain_->preconditions[action].size() + domain_->outcomes[action].size());
  for (const Outcome& outcome : domain_->outcomes[action]) {
    mark(outcome.fact, outcome.kind == Outcome::Kind::holds ? 0 : threatened);
  }
  const ActionInfo& info = domain_->actions[action];
  want_inputs(info.cost);
  if (info.traveller != none) {
    want_inputs(info.destination);
    want_inputs(info.rate);
    if (info.rate.varies) {
      want(info.traveller, any_direction);
    } else {
      want_origin(info.traveller, domain_->value(info.rate, world()));
    }
  }
  if (followed_.empty()) return;
  for (const Effect& effect : domain_->effects[action]) {
    if (wanted_[effect.variable] != 0) want_inputs(effect.value);
  }
}

void Pruner::want(Variable variable, Directions directions) {
  if ((wanted_[variable] & directions) != directions) follow(variable, directions);
}

void Pruner::want_inputs(Formula formula) {
  if (!formula.varies) return;
  for (const Instruction& next : domain_->code_of(formula)) {
    if (next.op == Op::variable && !domain_->writers[next.variable].empty()) {
      want(next.variable, any_direction);
    }
  }
}

void Pruner::want_origin(Variable position, double rate) {
  if ((wanted_[position] & as_origin) != 0 && rate <= highest_rates_[position]) return;
  highest_rates_[position] = rate;
  follow(position, as_origin);
}

void Pruner::follow(Variable variable, Directions directions) {
  if (wanted_[variable] == 0) followed_.push_back(variable);
  wanted_[variable] |= directions;
  changed_wants_.push_back(variable);
}

void Pruner::keep_writers(Variable variable) {
  work_ += domain_->writers[variable].size();
  for (const auto [action, moves] : domain_->writers[variable]) {
    if (available_[action] == 0) continue;
    const ActionInfo& info = domain_->actions[action];
    // By the triangle inequality, a stop on the way saves nothing unless its rate is lower.
    const auto is_detour = [&] {
      return info.traveller == variable && info.stays_at_destination && !info.rate.varies &&
             domain_->value(info.rate, world()) >= highest_rates_[variable];
    };
    const Directions wanted = wanted_[variable];
    if ((wanted & moves) != 0 || ((wanted & as_origin) != 0 && !is_detour())) keep(action, none);
    if (!action_states_[action].kept) continue;
    for (const Effect& effect : domain_->effects[action]) {
      if (effect.variable == variable) want_inputs(effect.value);
    }
  }
}

/// Returns whether an action was refused, so that pruning must start again.
bool Pruner::ask_context(const Context& context, Failure& failure) {
  if (!context) return false;
  bool any_refused = false;
  for (const ActionId action : kept_) {
    if (!domain_->actions[action].asks_context || context_costs_[action] != not_asked) continue;
    const std::optional<double> cost = context(action);
    if (cost && !is_valid_cost(*cost)) {
      failure = {Failure::Kind::bad_cost, none, action};
      return false;
    }
    context_costs_[action] = cost.value_or(refused);
    any_refused = any_refused || !cost;
  }
  return any_refused;
}

}  // namespace wits::planner
