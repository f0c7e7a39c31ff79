#include "core/text.hpp"
#include "runtime/expression/expression_compiler.hpp"
#include "runtime/expression/operators.hpp"

namespace wits::detail {
namespace {

const Syntax* first_assignment_in(const Syntax& syntax) {
  if (syntax.form == Syntax::Form::assignment) return &syntax;
  for (const Syntax& operand : syntax.operands) {
    if (const Syntax* const found = first_assignment_in(operand)) return found;
  }
  return nullptr;
}

}  // namespace

Target ExpressionCompiler::target(const Syntax& syntax) {
  // A target is compiled more than once, so each level of these would multiply the work.
  if (const Syntax* const inner = first_assignment_in(syntax)) {
    return {factory.error(spot_of(*inner), "an assignment cannot stand on the left of another",
                          "make it a statement of its own")};
  }
  const Spot spot = spot_of(syntax);
  const Expr read = compile(syntax);
  if (read->is_invalid || read->key != no_key) return {read, nullptr, nullptr, read->type};

  const bool is_part = syntax.form == Syntax::Form::index || syntax.form == Syntax::Form::member;
  const Expr whole = is_part ? compile(syntax.operands[0]) : read;
  const bool axis = syntax.text == "x" || syntax.text == "y" || syntax.text == "z";
  if (syntax.form == Syntax::Form::member && (!axis || whole->type == Kind::entity)) {
    return {factory.error(spot, "an agent cannot write another's keys", "send it a message")};
  }
  if (whole->key == no_key) {
    return {
        factory.error(spot, "only a key, or an item or part of one, can be assigned to",
                      names_.parameter(syntax.text) != nullptr ? "give this parameter a key" : "")};
  }
  if (syntax.form == Syntax::Form::member) {
    return {whole, factory.constant(syntax.text[0] - 'x', spot), nullptr, read->type};
  }
  const auto index = [&](std::size_t at) {
    return at < syntax.operands.size() ? factory.as_type(compile(syntax.operands[at]), Kind::int32)
                                       : nullptr;
  };
  return {whole, index(1), index(2), read->type};
}

Expr ExpressionCompiler::assignment(const Syntax& syntax) {
  using Operation = Edit::Operation;
  const Spot spot = spot_of(syntax);
  const Target changed = target(syntax.operands[0]);
  Expr value = factory.as_set(compile(syntax.operands[1]));
  if (changed.whole->is_invalid) return changed.whole;
  if (syntax.text == "=" || syntax.text == ":=") {
    return make_edit(factory, syntax.text == "=" ? Operation::replace : Operation::set, changed,
                     factory.as_type(value, changed.type), spot);
  }

  // The types are right if those of `key = key + value` are.
  const std::string_view sign = std::string_view(syntax.text).substr(0, 1);
  const Expr result = make_binary(factory, sign, compile(syntax.operands[0]), value, spot);
  if (factory.as_type(result, changed.type)->is_invalid) return factory.invalid();
  const auto operation = static_cast<Operation>(static_cast<int>(Operation::add) +
                                                std::string_view("+-*/").find(sign));
  const bool is_point = changed.type == Kind::vec3 && value->type.is_collection();
  return make_edit(factory, operation, changed,
                   is_point ? factory.as_type(value, Kind::vec3) : value, spot);
}

}  // namespace wits::detail
