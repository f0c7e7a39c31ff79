#include "formats/pddl/formulas.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"

namespace wits::pddl {
namespace {

using planner::Compare;
using planner::Op;

struct Sign {
  std::string_view word;
  Compare plain;
  Compare negated;
};

constexpr std::array signs{
    Sign{"=", Compare::equal, Compare::not_equal}, Sign{"<", Compare::less, Compare::at_least},
    Sign{"<=", Compare::at_most, Compare::greater}, Sign{">", Compare::greater, Compare::at_most},
    Sign{">=", Compare::at_least, Compare::less}};

struct Operation {
  std::string_view word;
  Op op;
};

constexpr std::array arithmetic{Operation{"+", Op::add}, Operation{"-", Op::subtract},
                                Operation{"*", Op::multiply}, Operation{"/", Op::divide}};
constexpr std::array updates{Operation{"assign", Op::constant}, Operation{"increase", Op::add},
                             Operation{"decrease", Op::subtract},
                             Operation{"scale-up", Op::multiply},
                             Operation{"scale-down", Op::divide}};

template <class Row, std::size_t Size>
const Row* row_for(const std::array<Row, Size>& table, const Form& form) {
  const auto found = std::ranges::find(table, form.head(), &Row::word);
  return found == table.end() ? nullptr : &*found;
}

/// Refuses the constructs of richer PDDL. Each has a list inside, which no atom has.
bool is_refused(Scope& scope, const Form& form) {
  constexpr std::array<std::string_view, 10> words{"or",    "imply",        "exists", "forall",
                                                   "when",  "preference",   "at",     "over",
                                                   "oneof", "probabilistic"};
  if (std::ranges::find(words, form.head()) == words.end() ||
      std::ranges::none_of(form.rest(), &Form::is_list)) {
    return false;
  }
  scope.refuse(form, form.head(), "conditions and effects must be plain conjunctions");
  return true;
}

Quantity combined(Op op, Quantity left, Quantity right) {
  Quantity result{op};
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

bool has_operands(Scope& scope, const Form& form, Op op) {
  const std::size_t count = form.rest().size();
  const bool folds = op == Op::add || op == Op::multiply;
  return (folds && count > 2) || (op == Op::subtract && count == 1) || scope.has_arguments(form, 2);
}

Quantity read_quantity(Scope& scope, const Form& form) {
  if (const auto number = parse_number(form.word)) return {.constant = *number};
  if (const Operation* const operation = row_for(arithmetic, form)) {
    if (!has_operands(scope, form, operation->op)) return {};
    Quantity result{operation->op};
    if (form.rest().size() == 1) result.operands.emplace_back();  // -x is 0 - x.
    for (const Form& operand : form.rest())
      result.operands.push_back(read_quantity(scope, operand));
    return result;
  }
  auto fluent = scope.fluent(form);
  if (!fluent) return {};
  scope.model.relations[fluent->relation].is_read = true;
  return {.op = Op::variable, .fluent = std::move(*fluent)};
}

void read_literal(Scope& scope, const Form& form, bool positive, Condition& condition) {
  if (form.head() == "not") {
    if (scope.has_arguments(form, 1)) read_literal(scope, form.items[1], !positive, condition);
  } else if (form.head() == "and") {
    scope.refuse(form, "(not (and ...))", "it is a disjunction; write one action for each case");
  } else if (const Sign* const sign = row_for(signs, form)) {
    if (!scope.has_arguments(form, 2)) return;
    const Form& left = form.items[1];
    const Form& right = form.items[2];
    if (sign->word != "=" || scope.is_numeric(left) || scope.is_numeric(right)) {
      condition.comparisons.push_back({read_quantity(scope, left),
                                       positive ? sign->plain : sign->negated,
                                       read_quantity(scope, right)});
      return;
    }
    const auto first = scope.term(left);
    const auto second = scope.term(right);
    if (first && second) condition.equalities.push_back({*first, *second, positive});
  } else if (!is_refused(scope, form)) {
    if (auto atom = scope.atom(form)) condition.literals.push_back({std::move(*atom), positive});
  }
}

void read_update(Scope& scope, const Form& form, Op op, Schema& schema) {
  if (!scope.has_arguments(form, 2)) return;
  const auto fluent = scope.fluent(form.items[1]);
  Quantity value = read_quantity(scope, form.items[2]);
  if (!fluent) return;
  Relation& relation = scope.model.relations[fluent->relation];
  relation.changes = true;
  if (op == Op::subtract) value = combined(op, {}, std::move(value));
  if (op == Op::multiply || op == Op::divide) {
    value = combined(op, {.op = Op::variable, .fluent = *fluent}, std::move(value));
    relation.is_read = true;
  }
  schema.updates.push_back({*fluent, op == Op::add || op == Op::subtract, std::move(value)});
}

bool is_conjunction(const Form& form) {
  return form.head() == "and" || (form.is_list() && form.items.empty());
}

void read_metric_product(Scope& scope, const Form& form, double weight, Metric& metric);

void read_metric_term(Scope& scope, const Form& form, double weight, Metric& metric) {
  const Operation* const operation = row_for(arithmetic, form);
  if (parse_number(form.word)) return;  // The same for every plan.
  if (form.word == "total-time" || form.head() == "total-time") {
    metric.per_step += weight;
  } else if (form.head() == "is-violated") {
    scope.refuse(form, form.head());
  } else if (operation == nullptr) {
    if (auto fluent = scope.fluent(form)) metric.weights.push_back({std::move(*fluent), weight});
  } else if (!has_operands(scope, form, operation->op)) {
    return;
  } else if (operation->op == Op::multiply || operation->op == Op::divide) {
    read_metric_product(scope, form, weight, metric);
  } else {
    for (const Form& operand : form.rest()) {
      const bool negated = operation->op == Op::subtract && &operand == &form.items.back();
      read_metric_term(scope, operand, negated ? -weight : weight, metric);
    }
  }
}

void read_metric_product(Scope& scope, const Form& form, double weight, Metric& metric) {
  const Form* term = nullptr;
  for (const Form& factor : form.rest()) {
    const bool divides = form.head() == "/" && &factor == &form.items.back();
    if (const auto number = parse_number(factor.word)) {
      weight = planner::apply(divides ? Op::divide : Op::multiply, weight, *number, {});
    } else if (term != nullptr || divides) {
      scope.error(form, "a metric that multiplies or divides by a function is not supported",
                  "use a sum of functions, each times a number");
      return;
    } else {
      term = &factor;
    }
  }
  if (term != nullptr) read_metric_term(scope, *term, weight, metric);
}

}  // namespace

void read_condition(Scope& scope, const Form& form, Condition& condition) {
  if (is_conjunction(form)) {
    for (const Form& part : form.rest()) read_condition(scope, part, condition);
  } else {
    read_literal(scope, form, true, condition);
  }
}

void read_effect(Scope& scope, const Form& form, Schema& schema) {
  if (is_conjunction(form)) {
    for (const Form& part : form.rest()) read_effect(scope, part, schema);
  } else if (const Operation* const update = row_for(updates, form)) {
    read_update(scope, form, update->op, schema);
  } else if (!is_refused(scope, form)) {
    const bool positive = form.head() != "not";
    if (!positive && !scope.has_arguments(form, 1)) return;
    if (auto atom = scope.atom(positive ? form : form.items[1])) {
      scope.model.relations[atom->relation].changes = true;
      schema.effects.push_back({std::move(*atom), positive});
    }
  }
}

void read_metric(Scope& scope, const Form& form, Metric& metric) {
  read_metric_term(scope, form, 1, metric);
}

}  // namespace wits::pddl
