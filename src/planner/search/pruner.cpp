#include "planner/search/pruner.hpp"

#include <algorithm>

namespace wits::planner {
namespace {

// What `context_costs_` holds in place of a cost.
constexpr double not_asked = -1;
constexpr double refused = -2;

}  // namespace

Failure Pruner::run(const Domain& domain, const Request& request) {
  domain_ = &domain;
  work_ = 0;
  places_.assign(request.places.begin(), request.places.end());
  context_costs_.assign(domain.actions.size(), not_asked);
  Failure failure;
  do {
    reach(request);
    for (const Fact goal : request.goal) {
      for (const Fact member : domain.members[goal]) {
        if ((fact_marks_[member] & reached) == 0) return blame(member);
      }
      if ((fact_marks_[goal] & reached) == 0) return blame(goal);
    }
    select(request.goal);
  } while (ask_context(request.context, failure));
  return failure;
}

/// Marks what could be reached if no action ever undid a fact.
void Pruner::reach(const Request& request) {
  const Domain& domain = *domain_;
  values_.assign(request.values.begin(), request.values.end());
  const World start = world();
  fact_marks_.resize(domain.facts.size());
  action_states_.resize(domain.actions.size());
  work_ += domain.facts.size() + domain.preconditions.item_count() + domain.outcomes.item_count();
  for (Fact fact = 0; fact < fact_marks_.size(); ++fact) {
    fact_marks_[fact] = domain.holds(fact, start) ? initial | reached : 0;
  }
  queue_.clear();
  for (ActionId action = 0; action < action_states_.size(); ++action) {
    std::uint32_t missing = 0;
    for (const Fact fact : domain.preconditions[action]) missing += ~fact_marks_[fact] & initial;
    if (!request.allows(action) || context_costs_[action] == refused) missing = none;
    action_states_[action] = {.missing = missing};
    if (missing == 0) reach_outcomes(action);
  }
  while (!queue_.empty()) {
    const Fact fact = queue_.back();
    queue_.pop_back();
    for (const ActionId action : domain.consumers[fact]) {
      std::uint32_t& missing = action_states_[action].missing;
      if (missing != none && --missing == 0) reach_outcomes(action);
    }
  }
}

void Pruner::reach_outcomes(ActionId action) {
  for (const Outcome& outcome : domain_->outcomes[action]) {
    if (!outcome.can_achieve() || (fact_marks_[outcome.fact] & reached) != 0) continue;
    if (resolve(action, outcome) == Outcome::Kind::fails) continue;
    fact_marks_[outcome.fact] |= reached;
    queue_.push_back(outcome.fact);
  }
}

/// Looks behind an unreached fact for the nearest one that no available action achieves.
Failure Pruner::blame(Fact fact) {
  queue_.assign(1, fact);
  fact_marks_[fact] |= needed;
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    Failure failure{Failure::Kind::unachievable, queue_[next]};
    bool is_root = true;
    for (const auto [action, kind] : domain_->achievers[failure.fact]) {
      if (resolve(action, {failure.fact, kind}) == Outcome::Kind::fails) continue;
      if (action_states_[action].missing == none) {
        failure.action = action;
        continue;
      }
      is_root = false;
      for (const Fact precondition : domain_->preconditions[action]) {
        if ((fact_marks_[precondition] & (reached | needed)) == 0) queue_.push_back(precondition);
        fact_marks_[precondition] |= needed;
      }
    }
    if (is_root) return failure;
  }
  return {Failure::Kind::unachievable, fact};  // Its achievers wait for each other.
}

Outcome::Kind Pruner::resolve(ActionId action, Outcome outcome) {
  using Kind = Outcome::Kind;
  const Domain& domain = *domain_;
  if (outcome.kind == Kind::by_request) {
    // Once `reach` has read the start, only the parameters among these values are used again.
    const auto inputs = domain.inputs[outcome.fact];
    for (const Effect& effect : domain.effects[action]) {
      if (std::ranges::binary_search(inputs, effect.variable)) {
        values_[effect.variable] = domain.value(effect.value, world());
      }
    }
    ++work_;
    return domain.holds(outcome.fact, world()) ? Kind::holds : Kind::fails;
  }
  if (outcome.kind != Kind::may_hold) return outcome.kind;
  const auto outcomes = domain.outcomes[action];
  for (const Fact member : domain.members[outcome.fact]) {
    const auto found = std::ranges::lower_bound(outcomes, member, {}, &Outcome::fact);
    if (found == outcomes.end() || found->fact != member || found->kind == Kind::may_hold) continue;
    if (resolve(action, *found) == Kind::fails) return Kind::fails;
  }
  return outcome.kind;
}

/// Works back from the goal to the reached actions that can help.
void Pruner::select(std::span<const Fact> goal) {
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
  mark(fact, needed);
  for (const Fact member : domain_->members[fact]) mark(member, needed);
}

/// A needed fact matters only if it is false at the start or a kept action may undo it.
void Pruner::mark(Fact fact, Mark mark) {
  const std::uint8_t marks = fact_marks_[fact] |= mark;
  if ((marks & (needed | active)) != needed || (marks & (initial | threatened)) == initial) return;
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
    if (action_states_[action].missing != 0) continue;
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
  for (const Outcome& outcome : domain_->outcomes[action]) {
    if (outcome.kind != Outcome::Kind::holds) mark(outcome.fact, threatened);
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
    if (action_states_[action].missing != 0) continue;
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
  bool any_refused = false;
  for (const ActionId action : kept_) {
    if (!domain_->actions[action].asks_context || context_costs_[action] != not_asked) continue;
    const std::optional<double> cost = context ? context(action) : 0.0;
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
