#include "planner/search/analysis.hpp"

#include <utility>

namespace wits::planner {
namespace {

Compare mirrored(Compare compare) {
  switch (compare) {
    case Compare::less: return Compare::greater;
    case Compare::at_most: return Compare::at_least;
    case Compare::greater: return Compare::less;
    case Compare::at_least: return Compare::at_most;
    default: return compare;
  }
}

class Analysis {
 public:
  explicit Analysis(Domain& domain) : domain_(domain), values_(domain.variables.size()) {}

  ActionId run() {
    gather_by_action(domain_.writers, values_.size(), [this](ActionId action, auto put) {
      for (const Effect& effect : domain_.effects[action]) {
        put(effect.variable, {action, effect.moves});
      }
    });
    mark_action_formulas();
    find_inputs();
    if (const ActionId excess = find_readers(); excess != none) return excess;
    find_outcomes();
    const std::size_t facts = domain_.facts.size();
    gather_by_action(domain_.achievers, facts, [this](ActionId action, auto put) {
      for (const Outcome& outcome : domain_.outcomes[action]) {
        if (outcome.can_achieve()) put(outcome.fact, {action, outcome.kind});
      }
    });
    gather_by_action(domain_.consumers, facts, [this](ActionId action, auto put) {
      for (const Fact fact : domain_.preconditions[action]) put(fact, action);
    });
    return none;
  }

 private:
  using Kind = Outcome::Kind;

  template <class T, class Visit>
  void gather_by_action(Lists<T>& lists, std::size_t count, Visit visit) const {
    lists.gather(count, [&](auto put) {
      for (ActionId action = 0; action < domain_.actions.size(); ++action) visit(action, put);
    });
  }

  [[nodiscard]] bool is_written(const Instruction& next) const {
    return next.op == Op::variable && !domain_.writers[next.variable].empty();
  }

  void mark(Formula& formula) const {
    for (const Instruction& next : domain_.code_of(formula)) formula.varies |= is_written(next);
  }

  void mark_action_formulas() {
    Lists<Effect> marked;
    marked.restart();
    for (ActionId action = 0; action < domain_.actions.size(); ++action) {
      ActionInfo& info = domain_.actions[action];
      for (Formula* formula : {&info.cost, &info.destination, &info.rate}) mark(*formula);
      for (Effect effect : domain_.effects[action]) {
        mark(effect.value);
        marked.add(effect);
      }
      marked.end_list();
    }
    domain_.effects = std::move(marked);
  }

  void find_subject(FactInfo& info) const {
    mark(info.left);
    mark(info.right);
    if (info.right.varies && !info.left.varies) {
      std::swap(info.left, info.right);
      info.compare = mirrored(info.compare);
    }
    if (info.left.size != 1 || !info.left.varies || info.right.varies) return;
    info.subject = domain_.code[info.left.start].variable;
    if (info.compare == Compare::less || info.compare == Compare::at_most) {
      info.helped_by = downward;
    } else if (info.compare == Compare::greater || info.compare == Compare::at_least) {
      info.helped_by = upward;
    }
  }

  void find_inputs() {
    domain_.inputs.restart();
    std::vector<Variable> inputs;
    for (Fact fact = 0; fact < domain_.facts.size(); ++fact) {
      FactInfo& info = domain_.facts[fact];
      inputs.clear();
      if (info.kind == FactInfo::Kind::flag) inputs.push_back(info.subject);
      if (info.kind == FactInfo::Kind::comparison) find_subject(info);
      for (const Formula side : {info.left, info.right}) {
        for (const Instruction& next : domain_.code_of(side)) {
          if (is_written(next)) inputs.push_back(next.variable);
        }
      }
      for (const Fact member : domain_.members[fact]) {
        inputs.insert(inputs.end(), domain_.inputs[member].begin(), domain_.inputs[member].end());
      }
      sort_unique(inputs);
      for (const Variable input : inputs) domain_.inputs.add(input);
      domain_.inputs.end_list();
    }
  }

  /// Whether the formula reads neither places nor parameters.
  [[nodiscard]] bool is_same_in_every_request(Formula formula) const {
    return std::ranges::none_of(domain_.code_of(formula), [this](const Instruction& next) {
      return next.op == Op::distance || (next.op == Op::variable && !is_written(next));
    });
  }

  [[nodiscard]] Kind order_outcome(Fact order) const {
    for (const Fact member : domain_.later[order]) {
      for (const Variable input : domain_.inputs[member]) {
        if (effect_on_[input] != nullptr) return Kind::may_hold;
      }
    }
    return Kind::may_fail;
  }

  Kind outcome(Fact fact) {
    FactInfo& info = domain_.facts[fact];
    if (info.kind == FactInfo::Kind::order) return order_outcome(fact);
    bool known = is_same_in_every_request(info.left) && is_same_in_every_request(info.right);
    for (const Variable input : domain_.inputs[fact]) {
      const Effect* const effect = effect_on_[input];
      if (effect == nullptr || effect->adds || effect->value.varies) {
        info.computed = true;
        const bool hinders = effect != nullptr && (effect->moves & info.helped_by) == 0;
        return hinders ? Kind::may_fail : Kind::may_hold;
      }
      known = known && is_same_in_every_request(effect->value);
      if (known) values_[input] = domain_.value(effect->value, {});
    }
    if (!known) return Kind::by_request;
    return domain_.holds(fact, {values_}) ? Kind::holds : Kind::fails;
  }

  ActionId find_readers() {
    readers_.gather(values_.size(), [this](auto put) {
      for (Fact fact = 0; fact < domain_.facts.size(); ++fact) {
        for (const Variable input : domain_.inputs[fact]) put(input, fact);
      }
    });
    std::size_t outcomes = 0;
    for (ActionId action = 0; action < domain_.actions.size(); ++action) {
      for (const Effect& effect : domain_.effects[action]) {
        outcomes += readers_[effect.variable].size();
      }
      if (outcomes > max_outcomes) return action;
    }
    return none;
  }

  void find_outcomes() {
    effect_on_.resize(values_.size());
    domain_.outcomes.restart();
    std::vector<Fact> touched;
    for (ActionId action = 0; action < domain_.actions.size(); ++action) {
      touched.clear();
      for (const Effect& effect : domain_.effects[action]) {
        effect_on_[effect.variable] = &effect;
        for (const Fact reader : readers_[effect.variable]) touched.push_back(reader);
      }
      sort_unique(touched);
      for (const Fact fact : touched) {
        const Kind kind = outcome(fact);
        const bool held = std::ranges::binary_search(domain_.preconditions[action], fact);
        if (kind != Kind::holds || !held) domain_.outcomes.add({fact, kind});
      }
      domain_.outcomes.end_list();
      for (const Effect& effect : domain_.effects[action]) effect_on_[effect.variable] = nullptr;
    }
  }

  Domain& domain_;
  Lists<Fact> readers_;
  std::vector<double> values_;
  std::vector<const Effect*> effect_on_;  ///< Of the action at hand.
};

}  // namespace

ActionId analyse(Domain& domain) { return Analysis(domain).run(); }

}  // namespace wits::planner
