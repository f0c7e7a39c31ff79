#include "runtime/expression/expression.hpp"

#include "core/syntax.hpp"
#include "runtime/worker.hpp"

namespace wits::detail {

Location Spot::location() const {
  return text == nullptr ? Location() : locate(text->text, text->where, offset);
}

bool same_place(const Diagnostic& a, const Diagnostic& b) {
  return a.where.line == b.where.line && a.where.column == b.where.column &&
         a.where.file_name() == b.where.file_name() &&
         (a.where.column != 0 || a.message == b.message);
}

Value Operand::evaluate(Frame& frame) const {
  if (expression != nullptr) return expression->value(frame);
  return may_be_unset ? Value() : Value::zero(type);
}

}  // namespace wits::detail
