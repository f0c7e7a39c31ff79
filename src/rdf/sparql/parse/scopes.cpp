#include "rdf/sparql/parse/scopes.hpp"

#include <algorithm>

namespace wits::rdf {
namespace {

struct Scope {
  VariableSet certain;
  VariableSet possible;
  VariableSet mentions;
  VariableSet sees;  // What it must find unbound unless the steps before it bound it.
};

void add_values(const Step& step, Scope& scope) {
  for (std::size_t column = 0; column < step.columns.size(); ++column) {
    bool is_full = step.kind == Step::Kind::values;
    for (std::size_t row = 0; row < step.rows; ++row) {
      is_full &= step.cells[row * step.columns.size() + column] != no_term;
    }
    scope.possible.add(step.columns[column]);
    if (is_full) scope.certain.add(step.columns[column]);
  }
}

Scope scope_of(const Step& step) {
  Scope scope;
  for (const Expression& expression : step.expressions) add_mentions(expression, scope.sees);
  for (const Group& body : step.groups) {
    scope.certain = &body == step.groups.data() ? body.certain : scope.certain.within(body.certain);
    scope.possible.add(body.possible);
    scope.mentions.add(body.mentions);
  }
  for (const Triple& triple : step.triples) {
    for (const Operand place : triple.places) scope.certain.add_operand(place);
  }
  add_values(step, scope);
  if (step.kind == Step::Kind::optional || step.kind == Step::Kind::minus) {
    scope.sees.add(scope.mentions);
    scope.certain = {};
  }
  if (step.kind == Step::Kind::minus) scope.possible = {};
  if (step.kind == Step::Kind::graph) scope.certain.add_operand(step.operand);
  if (step.kind == Step::Kind::bind) scope.possible.add_operand(step.operand);
  if (step.select) {
    for (const Variable column : step.select->columns) scope.possible.add(column);
    if (!step.select->is_grouped) scope.certain = scope.possible.within(step.select->where.certain);
  }
  scope.possible.add(scope.certain);
  scope.mentions.add(scope.possible);
  scope.mentions.add(scope.sees);
  scope.mentions.add_operand(step.operand);
  return scope;
}

bool is_plain_match(const Group& group) {
  return group.filters.empty() && group.steps.size() == 1 &&
         group.steps[0].kind == Step::Kind::match;
}

/// `{ triples }` and `GRAPH g { triples }` become triples, which join in any order with others.
void flatten(Step& step) {
  const bool is_graph = step.kind == Step::Kind::graph;
  if (!is_graph && (step.kind != Step::Kind::choice || step.groups.size() != 1)) return;
  if (!is_plain_match(step.groups[0])) return;
  std::vector<Triple>& triples = step.groups[0].steps[0].triples;
  if (is_graph) {
    const auto is_special = [](const Triple& one) { return one.path || one.places[3] != no_term; };
    if (std::ranges::any_of(triples, is_special)) return;
    for (Triple& triple : triples) triple.places[3] = step.operand;
  }
  step = Step{.triples = std::move(triples)};
}

bool is_join(const Step& step) {
  return step.kind == Step::Kind::match || step.kind == Step::Kind::choice ||
         step.kind == Step::Kind::graph || step.kind == Step::Kind::select;
}

bool is_costly_or_random(const Expression& expression) {
  const Op op = expression.op;
  return op == Op::exists || op == Op::rand || op == Op::uuid || op == Op::uuid_text ||
         op == Op::blank || std::ranges::any_of(expression.arguments, is_costly_or_random);
}

void find_seeds(const Expression& condition, Group& group) {
  if (condition.op == Op::all) {
    for (const Expression& part : condition.arguments) find_seeds(part, group);
  }
  if (condition.op != Op::equal && condition.op != Op::same_term) return;
  for (std::size_t side = 0; side < 2; ++side) {
    const Expression& one = condition.arguments[side];
    const Expression& other = condition.arguments[1 - side];
    if (one.op == Op::operand && other.op == Op::operand && is_variable(one.operand) &&
        group.certain.has(variable_in(one.operand)) &&
        (is_iri(other.operand) || tag_of(other.operand) == Tag::string)) {
      group.seeds.emplace_back(variable_in(one.operand), other.operand);
    }
  }
}

VariableSet hidden_in(const Group& group) {
  VariableSet hidden;
  for (const Variable variable : group.hidden) hidden.add(variable);
  return hidden;
}

void place_filters(Group& group) {
  for (Filter& filter : group.filters) {
    filter.needs = filter.mentions.within(group.possible).list();
    filter.is_last = is_costly_or_random(filter.condition);
    group.mentions.add(filter.mentions);
    find_seeds(filter.condition, group);
  }
}

}  // namespace

void add_mentions(const Expression& expression, VariableSet& mentions) {
  mentions.add_operand(expression.operand);
  if (expression.pattern) mentions.add(expression.pattern->mentions);
  for (const Expression& argument : expression.arguments) add_mentions(argument, mentions);
}

void append_step(Group& group, Step step) {
  flatten(step);
  const Scope scope = scope_of(step);
  VariableSet hidden = scope.sees.without(group.certain);
  hidden.add(hidden_in(group));
  group.hidden = hidden.list();
  group.certain.add(scope.certain);
  group.possible.add(scope.possible);
  group.mentions.add(scope.mentions);
  std::vector<Step>& steps = group.steps;
  if (step.kind == Step::Kind::match && !steps.empty() && steps.back().kind == step.kind) {
    std::ranges::move(step.triples, std::back_inserter(steps.back().triples));
  } else if (step.kind == Step::Kind::values) {
    steps.insert(std::find_if_not(steps.rbegin(), steps.rend(), is_join).base(), std::move(step));
  } else {
    steps.push_back(std::move(step));
  }
}

void close_group(Group& group) {
  VariableSet hidden = hidden_in(group);
  for (const Filter& filter : group.filters) hidden.add(filter.mentions.without(group.certain));
  group.hidden = hidden.list();
  place_filters(group);
}

void close_optional(Step& optional) {
  Group& body = optional.groups[0];
  std::vector<Filter> inside;
  for (Filter& filter : body.filters) {
    const auto is_mentioned = [&](Variable variable) { return filter.mentions.has(variable); };
    if (std::ranges::any_of(body.hidden, is_mentioned)) {
      optional.expressions.push_back(std::move(filter.condition));
    } else {
      inside.push_back(std::move(filter));
    }
  }
  body.filters = std::move(inside);
  place_filters(body);
}

Group group_of(Step first, std::optional<Group> second) {
  Group group;
  append_step(group, std::move(first));
  if (second) {
    Step nested{Step::Kind::choice};
    nested.groups.push_back(*std::move(second));
    append_step(group, std::move(nested));
  }
  return group;
}

}  // namespace wits::rdf
