#include "formats/pddl/ground.hpp"

#include <cmath>
#include <limits>
#include <unordered_map>
#include <utility>

#include "core/text.hpp"
#include "formats/pddl/instances.hpp"
#include "planner/search/builder.hpp"

namespace wits::pddl {
namespace {

using planner::Expr;

std::vector<Knowledge> knowledge_of(const Model& model, Start start) {
  std::vector<bool> in_init(model.relations.size());
  for (const Atom& atom : model.true_atoms) in_init[atom.relation] = true;
  for (const FluentValue& value : model.values) in_init[value.fluent.relation] = true;
  std::vector<Knowledge> knowledge;
  for (const Relation& relation : model.relations) {
    if (start == Start::problem) {
      knowledge.push_back(relation.changes ? Knowledge::initial : Knowledge::fixed);
    } else {
      const bool fixed = !relation.changes && relation.arity > 0 && in_init[knowledge.size()];
      knowledge.push_back(fixed ? Knowledge::fixed : Knowledge::unknown);
    }
  }
  return knowledge;
}

/// Turns the instances of a model's schemas into a planner's actions.
class Grounder {
 public:
  Grounder(const Model& model, Start start)
      : model_(model), start_(start), knowledge_(knowledge_of(model, start)) {
    for (const Atom& atom : model.true_atoms) initial_[bound(atom, {})] = 1;
    for (const auto& [fluent, value] : model.values) initial_[bound(fluent, {})] = value;
    if (model.total_cost) initial_.try_emplace(GroundAtom(1, *model.total_cost), 0);
    if (model.metric) {
      per_step_ = model.metric->per_step;
      for (const auto& [fluent, weight] : model.metric->weights) {
        weights_[bound(fluent, {})] += weight;
      }
    } else if (start == Start::any && model.total_cost) {
      per_step_ = 0;
      weights_[GroundAtom(1, *model.total_cost)] = 1;
    }
  }

  Result<Ground> run() && {
    auto instances = find_instances(model_, knowledge_);
    if (!instances) return instances.diagnostics();
    reached_ = std::move(instances->reached);
    for (const auto [index, first_object] : instances->actions) {
      const Schema& schema = model_.schemas[index];
      binding_ = Binding(instances->objects).subspan(first_object, schema.parameters.size());
      add_action(schema);
    }
    std::vector<planner::Fact> goal;
    if (model_.goal) goal = goal_facts(*model_.goal);
    auto domain = std::move(builder_).build();
    diagnostics_.add(domain.diagnostics());
    if (!diagnostics_.ok()) return std::move(diagnostics_);
    return Ground{std::move(*domain), std::move(values_), std::move(goal)};
  }

 private:
  template <class Objects>
  [[nodiscard]] std::string spelled(const std::string& name, const Objects& objects) const {
    std::string text = "(" + name;
    for (const std::uint32_t object : objects) text.append(" ").append(model_.objects[object].name);
    return text + ")";
  }

  [[nodiscard]] double initial_value(const GroundAtom& atom) const {
    if (const auto found = initial_.find(atom); found != initial_.end()) return found->second;
    const bool undefined =
        model_.relations[atom[0]].is_function && knowledge_[atom[0]] != Knowledge::unknown;
    return undefined ? std::numeric_limits<double>::quiet_NaN() : 0;
  }

  planner::Variable variable_of(const GroundAtom& atom) {
    const auto [entry, is_new] = variables_.try_emplace(atom, values_.size());
    if (is_new) {
      const Relation& relation = model_.relations[atom[0]];
      std::string name = spelled(relation.name, std::u32string_view(atom).substr(1));
      relation.is_function ? builder_.number(std::move(name)) : builder_.flag(std::move(name));
      values_.push_back(initial_value(atom));
    }
    return entry->second;
  }

  [[nodiscard]] bool is_never_true(const GroundAtom& atom) const {
    return start_ == Start::problem && !reached_.contains(atom);
  }

  Expr expr_of(const Quantity& quantity) {
    if (quantity.op == planner::Op::constant) return quantity.constant;
    if (quantity.op == planner::Op::variable) {
      const GroundAtom fluent = bound(quantity.fluent, binding_);
      if (knowledge_[fluent[0]] == Knowledge::fixed) return initial_value(fluent);
      return planner::value_of(variable_of(fluent));
    }
    Expr result = expr_of(quantity.operands[0]);
    for (const Quantity& operand : std::span(quantity.operands).subspan(1)) {
      result = Expr(quantity.op, std::move(result), expr_of(operand));
    }
    return result;
  }

  /// PDDL forbids a step that would use an undefined number. Returns false if every one would.
  bool require_defined(const Expr& expr, planner::Action& action) {
    bool in_doubt = false;
    for (const planner::Instruction& next : expr.code()) {
      if (next.op == planner::Op::constant && std::isnan(next.constant)) return false;
      in_doubt = in_doubt || next.op == planner::Op::divide ||
                 (next.op == planner::Op::variable && std::isnan(values_[next.variable]));
    }
    if (in_doubt) action.needs(builder_.test(expr, planner::Compare::equal, expr));
    return true;
  }

  /// Returns false if the action can never be done.
  bool add_comparisons(const Schema& schema, planner::Action& action) {
    for (const Comparison& comparison : schema.precondition.comparisons) {
      const Expr left = expr_of(comparison.left);
      const Expr right = expr_of(comparison.right);
      if (!left.is_constant() || !right.is_constant()) {
        action.needs(builder_.test(left, comparison.compare, right, schema.where));
      } else if (!planner::compare(left.constant(), comparison.compare, right.constant())) {
        return false;
      }
    }
    return true;
  }

  /// Returns false if the action can never be done.
  bool add_updates(const Schema& schema, planner::Action& action) {
    Expr cost = per_step_;
    for (const Update& update : schema.updates) {
      const GroundAtom fluent = bound(update.fluent, binding_);
      const Expr value = expr_of(update.value);
      if (!require_defined(value, action)) return false;
      if (const auto weight = weights_.find(fluent); weight != weights_.end()) {
        if (!update.adds) refuse_assignment(schema, model_.relations[fluent[0]]);
        cost = std::move(cost) + weight->second * value;
      }
      if (fluent[0] == model_.total_cost && !model_.relations[fluent[0]].is_read) continue;
      const planner::Variable variable = variable_of(fluent);
      if (update.adds) require_defined(planner::value_of(variable), action);
      update.adds ? action.add(variable, value) : action.set(variable, value);
    }
    action.cost(std::move(cost));
    return true;
  }

  void refuse_assignment(const Schema& schema, const Relation& function) {
    diagnostics_.error(schema.where,
                       join("action ", quote(schema.name), " assigns or scales ",
                            quote(function.name), ", which is part of the metric"),
                       "a cost can only be increased");
  }

  void add_action(const Schema& schema) {
    planner::Action action(spelled(schema.name, binding_), schema.where);
    if (!add_comparisons(schema, action) || !add_updates(schema, action)) return;
    for (const auto& [atom, positive] : schema.precondition.literals) {
      if (knowledge_[atom.relation] == Knowledge::fixed) continue;
      const GroundAtom fact = bound(atom, binding_);
      if (!is_never_true(fact)) action.needs(builder_.is(variable_of(fact), positive));
    }
    for (const bool value : {false, true}) {  // An add overrides a delete of the same atom.
      for (const auto& [atom, positive] : schema.effects) {
        if (positive != value) continue;
        const GroundAtom fact = bound(atom, binding_);
        if (!is_never_true(fact)) action.set(variable_of(fact), value ? 1 : 0);
      }
    }
    builder_.add(action);
  }

  std::vector<planner::Fact> goal_facts(const Condition& goal) {
    std::vector<planner::Fact> facts;
    facts.reserve(goal.literals.size());
    for (const auto& [atom, positive] : goal.literals) {
      facts.push_back(builder_.is(variable_of(bound(atom, {})), positive));
    }
    for (const auto& [left, right, positive] : goal.equalities) {
      const auto same = builder_.flag(spelled("=", std::vector{left.index, right.index}));
      values_.push_back(left.index == right.index ? 1 : 0);
      facts.push_back(builder_.is(same, positive));
    }
    for (const Comparison& comparison : goal.comparisons) {
      const Expr left = expr_of(comparison.left);
      facts.push_back(builder_.test(left, comparison.compare, expr_of(comparison.right)));
    }
    return facts;
  }

  const Model& model_;
  Start start_;
  std::vector<Knowledge> knowledge_;
  std::unordered_map<GroundAtom, double> initial_;
  std::unordered_map<GroundAtom, double> weights_;
  double per_step_ = 1;
  std::unordered_set<GroundAtom> reached_;
  Binding binding_;

  planner::DomainBuilder builder_;
  std::unordered_map<GroundAtom, planner::Variable> variables_;
  std::vector<double> values_;
  Diagnostics diagnostics_;
};

}  // namespace

Result<Ground> ground(const Model& model, Start start) { return Grounder(model, start).run(); }

}  // namespace wits::pddl
