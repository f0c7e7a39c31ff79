// Groups, and the steps that hold other groups.

#include "rdf/sparql/run/matches.hpp"
#include "rdf/sparql/run/values.hpp"

namespace wits::rdf {
namespace {

constexpr std::size_t max_early_filters = 64;

/// Unbinds some variables for as long as it lasts.
class Hiding {
 public:
  explicit Hiding(Evaluation& run) : run_(run), hidden_(&run.scratch) {}
  Hiding(const Hiding&) = delete;
  ~Hiding() {
    for (const Hidden& one : hidden_) run_.row[one.variable] = one.value;
  }

  void hide(Variable variable) {
    if (run_.row[variable] == no_term || run_.fixed[variable] != no_term) return;
    hidden_.push_back({variable, std::exchange(run_.row[variable], no_term)});
  }
  [[nodiscard]] bool empty() const { return hidden_.empty(); }
  [[nodiscard]] bool is_any_bound_again() const {
    return std::ranges::any_of(
        hidden_, [this](const Hidden& one) { return run_.row[one.variable] != no_term; });
  }

  /// Goes on, with them bound, if the row agrees with what they were.
  bool rejoin(Next next) {
    for (Hidden& one : hidden_) {
      one.inner = run_.row[one.variable];
      if (one.inner != no_term && one.inner != one.value) return true;
    }
    for (const Hidden& one : hidden_) run_.row[one.variable] = one.value;
    const bool goes_on = next();
    for (const Hidden& one : hidden_) run_.row[one.variable] = one.inner;
    return goes_on;
  }

 private:
  struct Hidden {
    Variable variable;
    TermId value;
    TermId inner = no_term;
  };

  Evaluation& run_;
  Vector<Hidden> hidden_;
};

bool start_group(Evaluation& run, const Group& group, const Next& next) {
  const std::size_t early = std::min(group.filters.size(), max_early_filters);
  const std::uint64_t untested = early == 0 ? 0 : ~std::uint64_t{0} >> (64 - early);
  if (group.hidden.empty()) return go_on(run, {group, 0, next}, untested);
  if (!run.spend(group.hidden.size() / 4)) return false;
  Hiding hiding(run);
  for (const Variable variable : group.hidden) hiding.hide(variable);
  if (hiding.empty()) return go_on(run, {group, 0, next}, untested);
  return go_on(run, {group, 0, [&] { return hiding.rejoin(next); }}, untested);
}

bool start_seeded(Evaluation& run, const Group& group, std::size_t done, Next next) {
  if (done == std::min<std::size_t>(group.seeds.size(), 2)) return start_group(run, group, next);
  return with_binding(run, group.seeds[done].first, group.seeds[done].second,
                      [&] { return start_seeded(run, group, done + 1, next); });
}

bool match_optional(Evaluation& run, const Step& step, Next next) {
  bool has_matched = false;
  const auto holds_here = [&run](const Expression& condition) { return holds(run, condition); };
  const bool goes_on = solve(run, step.groups[0], [&] {
    if (!std::ranges::all_of(step.expressions, holds_here)) return run.work_left >= 0;
    has_matched = true;
    return next();
  });
  return goes_on && (has_matched || next());
}

/// Whether a solution of `body` agrees with the row and shares a variable with it.
bool is_subtracted(Evaluation& run, const Group& body) {
  bool surely_shares = false;
  body.certain.for_each([&](Variable variable) { surely_shares |= run.row[variable] != no_term; });
  const auto stop = [] { return false; };
  if (surely_shares) return !solve(run, body, stop);
  Hiding hiding(run);
  body.possible.for_each([&](Variable variable) { hiding.hide(variable); });
  return !hiding.empty() &&
         !solve(run, body, [&] { return !hiding.is_any_bound_again() || hiding.rejoin(stop); });
}

bool match_in_graph(Evaluation& run, const Step& step, TermId name, Next next) {
  const TermId outer = std::exchange(run.graph, name);
  const bool goes_on = solve(run, step.groups[0], [&] {
    run.graph = outer;
    const bool wants_more = next();
    run.graph = name;
    return wants_more;
  });
  run.graph = outer;
  return goes_on;
}

bool match_graphs(Evaluation& run, const Step& step, Next next) {
  if (const TermId name = run.resolve(step.operand); name != no_term) {
    return !is_named_graph(run, name) || match_in_graph(run, step, name, next);
  }
  return std::ranges::all_of(named_graphs(run), [&](TermId name) {
    return with_binding(run, variable_in(step.operand), name,
                        [&] { return match_in_graph(run, step, name, next); });
  });
}

bool take_step(Evaluation& run, const Step& step, Next next) {
  switch (step.kind) {
    case Step::Kind::choice:
      return std::ranges::all_of(step.groups, [&](const Group& branch) {
        ++run.solution;
        return solve(run, branch, next);
      });
    case Step::Kind::optional: return match_optional(run, step, next);
    case Step::Kind::minus: return is_subtracted(run, step.groups[0]) ? run.spend() : next();
    case Step::Kind::graph: return match_graphs(run, step, next);
    case Step::Kind::bind:
      return with_binding(run, variable_in(step.operand), computed(run, step.expressions[0]), next);
    default: return match_rows(run, step, next);
  }
}

bool finish_group(Evaluation& run, const Progress& progress, std::uint64_t untested) {
  const std::vector<Filter>& filters = progress.group.filters;
  for (std::size_t at = 0; at < filters.size(); ++at) {
    const bool is_untested = at >= max_early_filters || (untested >> at & 1) != 0;
    if (is_untested && !holds(run, filters[at].condition)) return run.work_left >= 0;
  }
  return progress.next();
}

}  // namespace

bool passes_filters(Evaluation& run, const Group& group, std::uint64_t& untested) {
  const auto is_bound = [&run](Variable variable) { return run.row[variable] != no_term; };
  for (std::uint64_t rest = untested; rest != 0; rest &= rest - 1) {
    const Filter& filter = group.filters[static_cast<std::size_t>(std::countr_zero(rest))];
    if (filter.is_last || !std::ranges::all_of(filter.needs, is_bound)) continue;
    if (!holds(run, filter.condition)) return false;
    untested &= ~(rest & (~rest + 1));
  }
  return true;
}

bool go_on(Evaluation& run, const Progress& progress, std::uint64_t untested) {
  const Group& group = progress.group;
  if (!run.spend()) return false;
  if (untested != 0 && !passes_filters(run, group, untested)) return run.work_left >= 0;
  if (progress.step == group.steps.size()) return finish_group(run, progress, untested);
  const Step& step = group.steps[progress.step];
  const Progress after{group, progress.step + 1, progress.next};
  if (step.kind == Step::Kind::match) return match_all(run, step, after, untested);
  return take_step(run, step, [&] { return go_on(run, after, untested); });
}

bool solve(Evaluation& run, const Group& group, Next next) {
  return group.seeds.empty() ? start_group(run, group, next) : start_seeded(run, group, 0, next);
}

}  // namespace wits::rdf
