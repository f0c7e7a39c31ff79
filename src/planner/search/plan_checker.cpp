#include "planner/search/plan_checker.hpp"

namespace wits::planner {

PlanChecker::Verdict PlanChecker::check(const Domain& domain, const Request& request,
                                        std::span<const Step> plan) {
  Verdict verdict{check_request(domain, request)};
  if (verdict.failure) return verdict;
  values_.assign(request.values.begin(), request.values.end());
  answers_.clear();
  truths_.resize(domain.facts.size());
  for (Fact fact = 0; fact < truths_.size(); ++fact) {
    truths_[fact] = domain.holds(fact, {values_, request.places}) ? 1 : 0;
  }
  for (; verdict.step < plan.size(); ++verdict.step) {
    for (std::uint32_t done = 0; done < plan[verdict.step].count; ++done) {
      verdict.failure = take(domain, request, plan[verdict.step].action, verdict.cost);
      if (verdict.failure) return verdict;
    }
  }
  if (const Fact unmet = first_unmet(request.goal); unmet != none) {
    verdict.failure = {Failure::Kind::unmet, unmet};
  }
  return verdict;
}

Failure PlanChecker::take(const Domain& domain, const Request& request, ActionId action,
                          double& cost) {
  if (action >= domain.actions.size()) return {Failure::Kind::bad_request};
  if (!request.allows(action)) return {Failure::Kind::unavailable, none, action};
  if (const Fact unmet = first_unmet(domain.preconditions[action]); unmet != none) {
    return {Failure::Kind::unmet, unmet, action};
  }
  const ActionInfo& info = domain.actions[action];
  const std::optional<double> extra = info.asks_context ? ask(request.context, action) : 0.0;
  if (!extra) return {Failure::Kind::unavailable, none, action};
  const World world{values_, request.places};
  const double own = domain.value(info.cost, world);
  const double travel = domain.travel_cost(info, world);
  if (!is_valid_cost(*extra) || !is_valid_cost(own) || !is_valid_cost(travel)) {
    return {Failure::Kind::bad_cost, none, action};
  }
  cost += *extra + own + travel;

  const auto effects = domain.effects[action];
  new_values_.clear();
  for (const Effect& effect : effects) new_values_.push_back(domain.value_after(effect, world));
  for (std::size_t at = 0; at < effects.size(); ++at)
    values_[effects[at].variable] = new_values_[at];
  const auto holds = [this](Fact fact) { return truths_[fact] != 0; };
  for (const Outcome& outcome : domain.outcomes[action]) {
    const bool truth = domain.facts[outcome.fact].kind == FactInfo::Kind::order
                           ? domain.order_holds_after(outcome, holds)
                           : domain.holds(outcome.fact, world);
    truths_[outcome.fact] = truth ? 1 : 0;
  }
  return {};
}

std::optional<double> PlanChecker::ask(const Context& context, ActionId action) {
  for (const Answer& answer : answers_) {
    if (answer.action == action) return answer.cost;
  }
  answers_.push_back({action, context ? context(action) : 0.0});
  return answers_.back().cost;
}

Fact PlanChecker::first_unmet(std::span<const Fact> facts) const {
  for (const Fact fact : facts) {
    if (truths_[fact] == 0) return fact;
  }
  return none;
}

}  // namespace wits::planner
