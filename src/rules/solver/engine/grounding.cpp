#include "rules/solver/engine/grounding.hpp"

#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "rules/solver/engine/session.hpp"

namespace wits::asp {
namespace {

/// How many terms a pattern stands for, or just more than the limit.
std::uint64_t count_instances(Term pattern) {
  if (pattern.kind() == TermKind::interval) {
    const std::int64_t count = std::int64_t{pattern.last()} - pattern.number() + 1;
    return std::clamp<std::int64_t>(count, 0, max_range_facts + 1);
  }
  const bool is_choice = pattern.kind() == TermKind::one_of;
  std::uint64_t count = is_choice ? 0 : 1;
  for (const Term argument : pattern.arguments()) {
    const std::uint64_t each = count_instances(argument);
    count = std::min(is_choice ? count + each : count * each, max_range_facts + 1);
  }
  return count;
}

std::vector<std::string> instances(Term pattern) {
  std::vector<std::string> all;
  if (count_instances(pattern) == 0) return all;
  if (pattern.kind() == TermKind::interval) {
    for (std::int64_t value = pattern.number(); value <= pattern.last(); ++value) {
      all.emplace_back(Terms().number(static_cast<std::int32_t>(value)).bytes());
    }
  } else if (pattern.kind() == TermKind::one_of) {
    for (const Term option : pattern.arguments()) {
      std::ranges::move(instances(option), std::back_inserter(all));
    }
  } else if (pattern.arity() == 0) {
    all.emplace_back(pattern.bytes());
  } else {
    const bool negated = pattern.kind() == TermKind::negated;
    all.emplace_back(Terms().function(pattern.text(), pattern.arity(), negated).bytes());
    for (const Term argument : pattern.arguments()) {
      const std::vector<std::string> endings = instances(argument);
      for (const std::string& start : std::exchange(all, {})) {
        for (const std::string& ending : endings) all.push_back(start + ending);
      }
    }
  }
  return all;
}

std::optional<Terms> expand(const Terms& patterns) {
  std::uint64_t count = 0;
  for (const Term pattern : patterns) count += count_instances(pattern);
  if (count > max_range_facts) return std::nullopt;
  Terms facts;
  for (const Term pattern : patterns) {
    for (const std::string& fact : instances(pattern)) facts.append(fact);
  }
  return facts;
}

/// A choice rule that never applies, for each predicate. Without one, the grounder takes the atoms
/// for facts, and stops at the first that satisfies a body.
std::string open_predicates(const Terms& facts) {
  std::set<std::string> rules;
  for (const Term fact : facts) {
    rules.insert(join("{",
                      general_atom(fact.text(), fact.arity(), fact.kind() == TermKind::negated),
                      "} :- ", general_atom("_no'such'atom", fact.arity(), false), "."));
  }
  return std::accumulate(rules.begin(), rules.end(), std::string());
}

}  // namespace

bool is_shown(Term atom, Show show) {
  return show == Show::shown ||
         (atom.kind() == TermKind::function && is_decision(atom.text(), atom.arity()));
}

std::unique_ptr<Grounding> Grounding::make(const clingo::Api& api, Symbols& symbols, Alarm& alarm,
                                           const std::string& text, Show show, const Ranges& ranges,
                                           const Deadline& deadline) {
  const std::optional<Terms> possible = expand(ranges.possible);
  if (!possible) return nullptr;
  const auto certain_symbols = symbols.of_facts(ranges.certain.bytes());
  auto possible_symbols = symbols.of_facts(possible->bytes());
  if (!certain_symbols || !possible_symbols) return nullptr;

  auto grounding = std::make_unique<Grounding>(symbols, show);
  for (const Term fact : ranges.certain) {
    const Input number = -1 - static_cast<Input>(grounding->certain_facts);
    if (grounding->inputs.emplace(fact.bytes(), number).second) ++grounding->certain_facts;
  }
  Session session(api);
  session.parse(text + open_predicates(*possible), grounding.get());
  session.limit({.rules = max_once_rules}, deadline);
  session.add_facts(*certain_symbols);
  // An atom without a rule is one that the grounder knows nothing about.
  session.add([&](clingo::Backend* backend) {
    clingo::Symbol* symbol = possible_symbols->data();
    for (const Term fact : *possible) {
      clingo::Atom atom = 0;
      if (!api.backend_add_atom(backend, symbol++, &atom)) return false;
      grounding->inputs.emplace(fact.bytes(), static_cast<Input>(atom));
      grounding->note_atom(atom);
    }
    return true;
  });
  session.ground();
  // Only a search makes clingo hand over costs and outputs. This one has no rules to search.
  session.search(alarm, [](const clingo::Model*) {});
  if (!session.ok()) return nullptr;
  grounding->index();
  return grounding;
}

void Grounding::note_atom(std::int64_t literal) {
  atoms = std::max(atoms, static_cast<std::uint32_t>(std::abs(literal) + 1));
}

void Grounding::add_rule(bool choice, std::span<const clingo::Atom> head,
                         std::span<const clingo::Literal> body) {
  add_weight_rule(choice, head, static_cast<std::int32_t>(body.size()), {});
  for (const clingo::Literal literal : body) literals_.push_back({literal, 1});
  rules.back().literals = static_cast<std::uint32_t>(body.size());
}

void Grounding::add_weight_rule(bool choice, std::span<const clingo::Atom> head, std::int32_t bound,
                                std::span<const clingo::Weighted> body) {
  rules.push_back({std::uint32_t(heads_.size()), std::uint32_t(head.size()),
                   std::uint32_t(literals_.size()), std::uint32_t(body.size()), bound, choice});
  heads_.insert(heads_.end(), head.begin(), head.end());
  literals_.insert(literals_.end(), body.begin(), body.end());
}

void Grounding::add_costs(std::int32_t level, std::span<const clingo::Weighted> terms) {
  for (const clingo::Weighted& term : terms) {
    note_atom(term.literal);
    costs[level].push_back(term);
  }
}

bool Grounding::add_output(clingo::Symbol symbol, std::span<const clingo::Literal> condition) {
  Terms term;
  if (!symbols_.write(symbol, term)) return false;
  if (!is_shown(Term(term.bytes()), show_)) return true;
  for (const clingo::Literal literal : condition) note_atom(literal);
  outputs.push_back({std::move(term), {condition.begin(), condition.end()}});
  return true;
}

void Grounding::index() {
  for (const clingo::Atom atom : heads_) note_atom(atom);
  for (const clingo::Weighted& term : literals_) note_atom(term.literal);
  first_use_.assign(atoms + 2, 0);
  for (const clingo::Weighted& term : literals_) {
    if (term.literal > 0) ++first_use_[term.literal + 2];
  }
  std::partial_sum(first_use_.begin(), first_use_.end(), first_use_.begin());
  uses_.resize(first_use_.back());
  for (std::uint32_t number = 0; number < rules.size(); ++number) {
    Rule& rule = rules[number];
    std::int64_t need = rule.bound;
    for (const auto [literal, weight] : body(rule)) {
      if (literal > 0) {
        uses_[first_use_[literal + 1]++] = {number, weight};
      } else {
        need -= weight;
        rule.negates = true;
      }
    }
    needs.push_back(need);
    if (need <= 0) starters.push_back(number);
  }
  std::ranges::stable_sort(outputs, {}, [](const Output& output) { return output.term.bytes(); });
}

}  // namespace wits::asp
