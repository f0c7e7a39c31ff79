#include "planner/search/domain.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string_view>

#include "core/text.hpp"

namespace wits::planner {
namespace {

struct Operand {
  std::string text;
  Instruction source;
};

/// Spells a constant as the symbol that it stands for, if `other` is a symbolic variable.
void name_symbol(const Domain& domain, Operand& operand, const Operand& other) {
  if (operand.source.op != Op::constant || other.source.op != Op::variable) return;
  const auto& symbols = domain.variables[other.source.variable].symbols;
  const double index = operand.source.constant;
  if (index >= 0 && index < static_cast<double>(symbols.size())) {
    operand.text = symbols[static_cast<std::size_t>(index)];
  }
}

std::string operation_text(const Domain& domain, Op op, Operand left, Operand right) {
  constexpr std::array<std::string_view, 7> names{"+", "-", "*", "/", "min", "max", "distance"};
  const auto name = names[static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::add)];
  if (op <= Op::divide) return join("(", left.text, " ", name, " ", right.text, ")");
  name_symbol(domain, left, right);
  name_symbol(domain, right, left);
  return join(name, "(", left.text, ", ", right.text, ")");
}

Operand formula_text(const Domain& domain, Formula formula) {
  std::vector<Operand> stack;
  for (const Instruction& next : domain.code_of(formula)) {
    if (next.op == Op::constant) {
      stack.push_back({number_text(next.constant), next});
    } else if (next.op == Op::variable) {
      stack.push_back({domain.variables[next.variable].name, next});
    } else {
      Operand right = std::move(stack.back());
      stack.pop_back();
      stack.back() = {operation_text(domain, next.op, stack.back(), std::move(right)), next};
    }
  }
  return stack.back();
}

std::string order_text(const Domain& domain, Fact order) {
  std::array<std::string, 2> stages;
  for (const Fact member : domain.members[order]) {
    if (domain.facts[member].kind == FactInfo::Kind::order) continue;
    std::string& stage = stages[std::ranges::binary_search(domain.later[order], member) ? 1 : 0];
    stage += join(stage.empty() ? "" : " and ", domain.describe(member));
  }
  return join(stages[0], " then ", stages[1]);
}

}  // namespace

double Domain::value_after(const Effect& effect, const World& world) const {
  const double after =
      value(effect.value, world) + (effect.adds ? world.values[effect.variable] : 0);
  return std::isnan(after) ? std::numeric_limits<double>::quiet_NaN() : after + 0.0;  // No -0.
}

double Domain::travel_cost(const ActionInfo& action, const World& world) const {
  if (action.traveller == none) return 0;
  const double from = world.values[action.traveller];
  const double to = value(action.destination, world);
  return value(action.rate, world) * apply(Op::distance, from, to, world.places);
}

bool Domain::members_hold(Fact order, const World& world) const {
  return std::ranges::all_of(members[order], [&](Fact member) {
    return facts[member].kind == FactInfo::Kind::order || holds(member, world);
  });
}

std::string Domain::describe(Fact fact) const {
  const FactInfo& info = facts[fact];
  if (info.kind == FactInfo::Kind::order) return order_text(*this, fact);
  if (info.kind == FactInfo::Kind::flag) {
    return join(info.compare == Compare::equal ? "not " : "", variables[info.subject].name);
  }
  constexpr std::array<std::string_view, 6> signs{" = ", " != ", " < ", " <= ", " > ", " >= "};
  const Operand left = formula_text(*this, info.left);
  Operand right = formula_text(*this, info.right);
  name_symbol(*this, right, left);
  return join(left.text, signs[static_cast<std::size_t>(info.compare)], right.text);
}

}  // namespace wits::planner
