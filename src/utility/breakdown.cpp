#include "utility/breakdown.hpp"

#include "core/text.hpp"

namespace wits::utility {

std::shared_ptr<const Breakdown> break_down(Draft& draft) {
  Formula& formula = draft.formula;
  const Term one = formula.constant(1);
  const Term zero = formula.constant(0);
  const Term along = formula.source({.form = Source::Form::carried}, Level::late);
  auto breakdown = std::make_shared<Breakdown>();
  for (const Recipe& recipe : draft.recipes) {
    Breakdown::Entry& entry = breakdown->options.emplace_back();
    const bool is_shared = std::ranges::count(draft.recipes, recipe.name, &Recipe::name) > 1;
    entry.name = is_shared ? join(recipe.name, " (", breakdown->options.size(), ")") : recipe.name;
    entry.node = recipe.node;
    std::vector<Term> results{one, recipe.rank, recipe.urgency.value_or(zero), draft.inertia,
                              recipe.reach.value_or(zero)};
    for (const Factor& factor : recipe.factors) {
      results[Breakdown::score] = factor.apply(results[Breakdown::score]);
      entry.pieces.push_back({factor.label, factor.level <= Level::agent});
      const Term applied = factor.apply(one);
      if (const std::optional<Response>& response = factor.response) {
        results.insert(results.end(), {applied, response->apply(factor.input, one, 0), factor.input,
                                       response->from(), response->to(), response->along(along)});
      } else {
        results.insert(results.end(), {applied, applied, zero, zero, one, zero});
      }
    }
    entry.sheet = formula.sheet_of(results);
  }
  return breakdown;
}

}  // namespace wits::utility
