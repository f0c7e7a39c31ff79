#include "planner/behavior/kept_request.hpp"

namespace wits::planner {

Context KeptRequest::listen_to(const Context& asked) {
  answers_.clear();
  return [this, &asked](ActionId action) {
    const std::optional<double> cost = asked(action);
    answers_.push_back({action, cost ? 1U : 0U, cost.value_or(0)});
    return cost;
  };
}

void KeptRequest::keep(const Request& request) {
  values_.assign(request.values.begin(), request.values.end());
  goal_.assign(request.goal.begin(), request.goal.end());
  places_.assign(request.places.begin(), request.places.end());
  allowed_.assign(request.allowed.begin(), request.allowed.end());
  weight_ = request.weight;
  limits_ = request.limits;
  std::ranges::sort(answers_, {}, &Answer::action);
}

Request KeptRequest::view() const {
  const auto answer = [this](ActionId action) -> std::optional<double> {
    const auto found = std::ranges::lower_bound(answers_, action, {}, &Answer::action);
    if (found == answers_.end() || found->action != action || found->possible == 0)
      return std::nullopt;
    return found->cost;
  };
  return {values_, goal_, places_, allowed_, answer, weight_, limits_};
}

void KeptRequest::save(detail::ArchiveWriter& out) const {
  static_assert(sizeof(Answer) == 16, "padding would enter the save");
  out.list(values_);
  out.list(goal_);
  out.list(places_);
  out.list(allowed_);
  out.list(answers_);
  out.plain(weight_);
  out.plain(limits_);
}

void KeptRequest::load(detail::ArchiveReader& in, const Domain& domain) {
  in.list(values_);
  in.list(goal_);
  in.list(places_);
  in.list(allowed_);
  in.list(answers_);
  weight_ = in.plain<double>();
  limits_ = in.plain<Limits>();
  in.expect(!check_request(domain, view()));
}

}  // namespace wits::planner
