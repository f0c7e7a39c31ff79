#include "rules/solver/engine/remainder.hpp"

#include <algorithm>

namespace wits::asp {

bool Remainder::write(const clingo::Api& api, clingo::Backend* backend) const {
  for (clingo::Atom atom = 0; atom < atoms;) {
    if (!api.backend_add_atom(backend, nullptr, &atom)) return false;
  }
  std::vector<clingo::Literal> plain;
  const auto write_rule = [&](const Rule& rule) {
    const clingo::Atom* const first = head(rule).data();
    std::int64_t slack = -rule.bound;
    plain.clear();
    for (const auto [literal, weight] : body(rule)) {
      slack += weight;
      if (weight > 0) plain.push_back(literal);
    }
    return slack == 0 ? api.backend_rule(backend, rule.choice, first, rule.heads, plain.data(),
                                         plain.size())
                      : api.backend_weight_rule(backend, rule.choice, first, rule.heads, rule.bound,
                                                body(rule).data(), rule.literals);
  };
  return std::ranges::all_of(rules, write_rule) &&
         std::ranges::all_of(costs, [&](const auto& level) {
           return api.backend_minimize(backend, level.first, level.second.data(),
                                       level.second.size());
         });
}

}  // namespace wits::asp
