#include "utility/lowering.hpp"

#include "runtime/expression/operators.hpp"
#include "runtime/why/probe.hpp"

namespace wits::utility {

using detail::Expr;
using detail::no_key;

namespace {

/// Doubles are left out: what is worked out from them may need their precision.
bool fits_column(Type type) { return type.is_number() && type.kind != Kind::float64; }

}  // namespace

Term Lowering::whole(const Text& text, bool as_condition) {
  detail::ExpressionFactory& factory = compiler.expressions.factory;
  const Expr expression =
      as_condition ? compiler.expressions.condition(text) : compiler.expressions.number(text);
  if (expression->is_invalid) return formula.constant(std::numeric_limits<float>::quiet_NaN());
  if (expression->is_constant) {
    return formula.constant(static_cast<float>(factory.value_of(expression).number()));
  }
  reads |= expression->reads;
  has_effects = has_effects || expression->has_effects;
  const auto parsed = compiler.expressions.parse(text);
  text_ = parsed.text;
  const std::optional<Term> term = expression->has_effects ? std::nullopt : lower(*parsed.syntax);
  return term ? *term : evaluated(expression, *parsed.syntax);
}

Term Lowering::evaluated(Expr expression, const Syntax& syntax) {
  const bool waits = expression->has_effects || mentions_target(syntax) || is_costly(syntax);
  return formula.source({.form = Source::Form::expression,
                         .expression = expression,
                         .repeatable = detail::is_repeatable(compiler, syntax, expression)},
                        may_wait_ && waits ? Level::late : Level::agent);
}

Term Lowering::absolute(Term x) {
  return formula.make(Op::max, {x, formula.make(Op::subtract, {formula.constant(0), x})});
}

Term Lowering::truth(Term number) {
  const Term zero = formula.constant(0);
  return formula.make(Op::if_less, {zero, absolute(number), formula.constant(1), zero});
}

Source::Form Lowering::own_form(std::uint32_t key) const {
  const bool in_record = compiler.program.slots[key].scope == Scope::agent;
  return in_record ? Source::Form::record : Source::Form::published;
}

Term Lowering::read(std::uint32_t key, Source::Form form, std::uint32_t offset) {
  const detail::KeySlot& slot = compiler.program.slots[key];
  const Kind kind = slot.type == Kind::vec3 ? Kind::float32 : slot.type.kind;
  if (form == Source::Form::record) {
    return formula.source({form, kind, 0, slot.offset + offset}, Level::agent);
  }
  return formula.source({form, kind, slot.offset, offset},
                        form == Source::Form::field ? Level::candidate : Level::agent);
}

Term Lowering::own(std::uint32_t key) {
  compiler.program.slots[key].is_read = true;
  reads |= compiler.program.slots[key].reads;
  return read(key, own_form(key), 0);
}

Lowering::Point Lowering::read_point(std::uint32_t key, Source::Form form) {
  return {read(key, form, 0), read(key, form, sizeof(float)), read(key, form, 2 * sizeof(float))};
}

Term Lowering::distance(const Point& a, const Point& b) {
  return formula.make(Op::distance, {a[0], a[1], a[2], b[0], b[1], b[2]});
}

Term Lowering::distance_to_target() {
  const Point here = read_point(compiler.program.position, Source::Form::published);
  return distance(here, read_point(compiler.program.position, Source::Form::field));
}

bool Lowering::is_target(const Syntax& syntax) const {
  return target_key_ != no_key && syntax.form == Syntax::Form::name &&
         compiler.names.find(syntax.text) == target_key_;
}

bool Lowering::mentions_target(const Syntax& syntax) const {
  if (target_key_ == no_key) return false;
  if (syntax.form == Syntax::Form::name) {
    const Expr given = compiler.names.parameter(syntax.text);
    return is_target(syntax) || (given != nullptr && given->key == no_key &&
                                 (given->reads & compiler.program.slots[target_key_].bit) != 0);
  }
  return std::ranges::any_of(syntax.operands,
                             [this](const Syntax& part) { return mentions_target(part); });
}

bool Lowering::is_hosted(const Syntax& syntax) const {
  return syntax.form == Syntax::Form::call &&
         (detail::insides(compiler.program.source->actions).find(syntax.text) != nullptr ||
          compiler.expressions.faculty_functions.contains(syntax.text));
}

bool Lowering::is_costly(const Syntax& syntax) const {
  return syntax.form == Syntax::Form::index || is_hosted(syntax) ||
         std::ranges::any_of(syntax.operands,
                             [this](const Syntax& part) { return is_costly(part); });
}

std::uint32_t Lowering::field_key(const Syntax& syntax) const {
  if (syntax.form != Syntax::Form::member || !is_target(syntax.operands[0]) ||
      compiler.names.find(*syntax.dotted_name()) != no_key) {
    return no_key;
  }
  return compiler.program.find_key(syntax.text);
}

std::optional<Term> Lowering::named(const Syntax& syntax) {
  if (const std::uint32_t key = field_key(syntax); key != no_key) {
    return fits_column(compiler.program.slots[key].type) ? std::optional(field(key)) : std::nullopt;
  }
  const Expr expression = compiler.expressions.compile(text_, syntax);
  if (expression->is_constant && expression->type.is_number()) {
    return formula.constant(
        static_cast<float>(compiler.expressions.factory.value_of(expression).number()));
  }
  if (expression->key != no_key) {
    if (!fits_column(expression->type)) return std::nullopt;
    const Scope scope = compiler.program.slots[expression->key].scope;
    return scope <= Scope::published ? own(expression->key) : evaluated(expression, syntax);
  }
  const bool is_part = syntax.form == Syntax::Form::member && syntax.text.size() == 1 &&
                       compiler.expressions.compile(text_, syntax.operands[0])->type == Kind::vec3;
  const std::optional<Point> parts = is_part ? point(syntax.operands[0]) : std::nullopt;
  return parts ? std::optional((*parts)[syntax.text[0] - 'x']) : std::nullopt;
}

std::optional<Lowering::Point> Lowering::point(const Syntax& syntax) {
  const detail::Program& program = compiler.program;
  if (is_target(syntax)) return read_point(program.position, Source::Form::field);
  if (const std::uint32_t key = field_key(syntax); key != no_key) {
    if (program.slots[key].type != Kind::vec3) return std::nullopt;
    return read_point(key, Source::Form::field);
  }
  if (syntax.form == Syntax::Form::call && syntax.text == "vec3" && !is_hosted(syntax)) {
    const auto parts = operands(syntax);
    return parts ? std::optional(Point{(*parts)[0], (*parts)[1], (*parts)[2]}) : std::nullopt;
  }
  const Expr expression = compiler.expressions.compile(text_, syntax);
  const std::uint32_t key = expression->key;
  if (expression->type == Kind::entity && syntax.form == Syntax::Form::name &&
      syntax.text == "self" && key == no_key && compiler.names.parameter("self") == nullptr) {
    return read_point(program.position, Source::Form::published);
  }
  if (expression->type != Kind::vec3) return std::nullopt;
  if (expression->is_constant) {
    const Vec3 at = compiler.expressions.factory.value_of(expression).vec3();
    return Point{formula.constant(at.x), formula.constant(at.y), formula.constant(at.z)};
  }
  if (key == no_key || program.slots[key].scope > Scope::published) return std::nullopt;
  return read_point(key, own_form(key));
}

std::optional<std::vector<Term>> Lowering::operands(const Syntax& syntax, bool wholly) {
  std::vector<Term> terms;
  for (const Syntax& operand : syntax.operands) {
    std::optional<Term> term = lower(operand);
    // Splitting pays only where it spares evaluating the whole for each target.
    if (!term && !wholly && mentions_target(syntax)) {
      const Expr part = compiler.expressions.compile(text_, operand);
      if (part->type.is_number()) term = evaluated(part, operand);
    }
    if (!term || (wholly && formula.level(*term) == Level::late)) return std::nullopt;
    terms.push_back(*term);
  }
  return terms;
}

std::optional<Term> Lowering::binary(const Syntax& syntax) {
  const bool logical = syntax.text == "&&" || syntax.text == "||";
  const std::size_t sign = std::string_view("+-*/").find(syntax.text);
  if (!logical && (sign == std::string_view::npos || syntax.text.size() != 1)) return std::nullopt;
  const auto parts = operands(syntax, logical);
  if (!parts) return std::nullopt;
  if (!logical) return formula.make(static_cast<Op>(static_cast<int>(Op::add) + sign), *parts);
  return formula.make(syntax.text == "&&" ? Op::min : Op::max,
                      {truth((*parts)[0]), truth((*parts)[1])});
}

std::optional<Term> Lowering::comparison(const Syntax& syntax) {
  const auto parts = operands(syntax, syntax.operands.size() > 2);
  if (!parts) return std::nullopt;
  const Term no = formula.constant(0);
  Term holds = formula.constant(1);
  for (std::size_t i = 0; i < syntax.comparisons.size(); ++i) {
    const std::string& sign = syntax.comparisons[i];
    Term a = (*parts)[i];
    Term b = (*parts)[i + 1];
    if (sign[0] == '>') std::swap(a, b);
    if (sign == "==" || sign == "!=") {
      a = absolute(formula.make(Op::subtract, {a, b}));
      b = formula.constant(static_cast<float>(detail::number_tolerance));
    }
    holds = formula.make(sign.size() == 1 ? Op::if_less : Op::if_at_most,
                         {a, b, sign == "!=" ? no : holds, sign == "!=" ? holds : no});
  }
  return holds;
}

std::optional<Term> Lowering::call(const Syntax& syntax) {
  const std::string& name = syntax.text;
  if (is_hosted(syntax)) return std::nullopt;
  if (name == "distance") {
    const std::optional<Point> a = point(syntax.operands[0]);
    const std::optional<Point> b = point(syntax.operands[1]);
    return a && b ? std::optional(distance(*a, *b)) : std::nullopt;
  }
  if (name != "abs" && name != "sqrt" && name != "min" && name != "max" && name != "clamp") {
    return std::nullopt;
  }
  const auto parts = operands(syntax);
  if (!parts) return std::nullopt;
  const std::vector<Term>& x = *parts;
  if (name == "abs") return absolute(x[0]);
  if (name == "clamp") return formula.make(Op::min, {formula.make(Op::max, {x[0], x[1]}), x[2]});
  return formula.make(name == "sqrt" ? Op::sqrt : name == "min" ? Op::min : Op::max, x);
}

std::optional<Term> Lowering::lower(const Syntax& syntax) {
  using Form = Syntax::Form;
  switch (syntax.form) {
    case Form::integer:
    case Form::real:
    case Form::truth: return formula.constant(static_cast<float>(syntax.number));
    case Form::name:
    case Form::member: return named(syntax);
    case Form::binary: return binary(syntax);
    case Form::comparison: return comparison(syntax);
    case Form::call: return call(syntax);
    case Form::unary: {
      const auto parts = syntax.text == "~" ? std::nullopt : operands(syntax);
      if (!parts) return std::nullopt;
      if (syntax.text == "-") return formula.make(Op::subtract, {formula.constant(0), (*parts)[0]});
      return formula.make(Op::subtract, {formula.constant(1), truth((*parts)[0])});
    }
    case Form::choice: {
      const auto parts = operands(syntax, true);
      if (!parts) return std::nullopt;
      const std::vector<Term>& x = *parts;
      return formula.make(Op::if_less, {formula.constant(0), absolute(x[0]), x[1], x[2]});
    }
    default: return std::nullopt;
  }
}

}  // namespace wits::utility
