#include "runtime/expression/operators.hpp"

#include "core/math.hpp"
#include "core/text.hpp"

namespace wits::detail {
namespace {

template <class Operation>
Expr on_numbers(ExpressionFactory& factory, Type type, Expr left, Expr right, Spot spot,
                Operation operation) {
  return factory.make(
      {type, spot, {left, right}},
      [a = factory.input(left), b = factory.input(right), operation](Worker& worker) {
        const double first = a(worker);
        return operation(first, b(worker));
      });
}

std::int64_t bits_of(Worker& worker, double number, Spot spot) {
  if (math::floor(number) == number && std::abs(number) <= 0x1p53) {
    return static_cast<std::int64_t>(number);
  }
  worker.fault(spot, join("bit operators need whole numbers, not ", number));
  return 0;
}

Expr bitwise(ExpressionFactory& factory, char sign, Expr left, Expr right, Spot spot) {
  return factory.make({Kind::int32, spot, {left, right}}, [=](Worker& worker) {
    const std::int64_t a = bits_of(worker, left->number(worker), spot);
    const std::int64_t b = bits_of(worker, right->number(worker), spot);
    return static_cast<double>(sign == '&' ? a & b : sign == '|' ? a | b : a ^ b);
  });
}

Expr logic(ExpressionFactory& factory, bool is_and, Expr left, Expr right, Spot spot) {
  if (right->has_effects) {
    return on_numbers(factory, Kind::boolean, left, right, spot, [is_and](double a, double b) {
      return is_and ? a != 0 && b != 0 : a != 0 || b != 0;
    });
  }
  return factory.make({Kind::boolean, spot, {left, right}},
                      [is_and, a = factory.input(left), b = factory.input(right)](Worker& worker) {
                        return (a(worker) != 0) == is_and ? b(worker) != 0 : !is_and;
                      });
}

Expr number_arithmetic(ExpressionFactory& factory, char sign, Expr left, Expr right, Spot spot) {
  const Type type = number_type_of(left, right);
  switch (sign) {
    case '+': return on_numbers(factory, type, left, right, spot, std::plus<>());
    case '-': return on_numbers(factory, type, left, right, spot, std::minus<>());
    case '*': return on_numbers(factory, type, left, right, spot, std::multiplies<>());
    case '/': return on_numbers(factory, Kind::float64, left, right, spot, std::divides<>());
    default: return on_numbers(factory, type, left, right, spot, math::modulo);
  }
}

std::string operator_misfit(char sign, Type left, Type right) {
  return join("'", sign, "' does not work on ", to_string(left), " and ", to_string(right));
}

/// Arithmetic on vectors, strings and entries.
Expr value_arithmetic(ExpressionFactory& factory, char sign, Expr left, Expr right, Spot spot) {
  using Operation = Edit::Operation;
  const Operation operation = sign == '+'   ? Operation::add
                              : sign == '-' ? Operation::subtract
                              : sign == '*' ? Operation::multiply
                                            : Operation::divide;
  if (left->type == Kind::vec3 && right->type.is_collection()) {
    right = factory.as_type(right, Kind::vec3);
  } else if (right->type == Kind::vec3 && left->type.is_collection()) {
    left = factory.as_type(left, Kind::vec3);
  }
  if (left->is_invalid || right->is_invalid) return factory.invalid();
  Type type = Kind::any;
  if (left->type != Kind::any && right->type != Kind::any) {
    Arena arena;
    const auto sample =
        calculate(operation, Value::zero(left->type), Value::zero(right->type), arena);
    if (!sample) {
      const bool text = left->type == Kind::string || right->type == Kind::string;
      return factory.error(spot, operator_misfit(sign, left->type, right->type),
                           text ? "use .. to join text" : "");
    }
    type = sample->type();
  }
  return factory.make({type, spot, {left, right}}, [=](Worker& worker) {
    const Value first = left->value(worker);
    const Value a = right->has_effects ? worker.scratch.keep(first) : first;
    const Value b = right->value(worker);
    const std::optional<Value> result = calculate(operation, a, b, worker.scratch);
    return result ? *result
                  : faulted(worker, spot, operator_misfit(sign, a.type(), b.type()), type);
  });
}

Expr joined_text(ExpressionFactory& factory, Expr left, Expr right, Spot spot) {
  const Program* const program = &factory.program;
  const auto spelt = [program](const Value& value) {
    const auto name = program->symbol_names.find(value.symbol().id);
    return value.type() == Kind::symbol && name != program->symbol_names.end() ? name->second
                                                                               : value;
  };
  return factory.make({Kind::string, spot, {left, right}}, [=](Worker& worker) {
    const Value a = worker.scratch.keep(spelt(left->value(worker)));
    const std::optional<Value> text = concatenate(a, spelt(right->value(worker)), worker.scratch);
    return text ? *text
                : faulted(worker, spot, "this text is past the limit of size", Kind::string);
  });
}

enum class Relation : std::uint8_t { equal, unequal, less, at_most, greater, at_least };

Relation relation_of(std::string_view sign) {
  if (sign[0] == '<') return sign.size() == 1 ? Relation::less : Relation::at_most;
  if (sign[0] == '>') return sign.size() == 1 ? Relation::greater : Relation::at_least;
  return sign[0] == '=' ? Relation::equal : Relation::unequal;
}

bool relates(Relation relation, double a, double b) {
  switch (relation) {
    case Relation::equal: return a == b || std::abs(a - b) <= number_tolerance;
    case Relation::unequal: return a != b && !(std::abs(a - b) <= number_tolerance);
    case Relation::less: return a < b;
    case Relation::at_most: return a <= b;
    case Relation::greater: return a > b;
    default: return a >= b;
  }
}

/// Nothing if the two cannot be compared in this way.
std::optional<bool> relates(Relation relation, Value a, Value b, Arena& arena) {
  if (a.type() == Kind::string && b.type() == Kind::string) {
    return relates(relation, a.text().compare(b.text()), 0);
  }
  // A text beside another value is read as that kind of value, and so are numbers beside points.
  const auto fit = [&arena](Value& loose, const Value& other) {
    if (loose.type() != Kind::string &&
        (!loose.type().is_collection() || other.type().kind != Kind::vec3)) {
      return;
    }
    const Type type = other.type().is_number() ? Kind::float64 : other.type();
    loose = convert_leniently(loose, type, arena).value_or(loose);
  };
  if (b.type() != Kind::string) fit(a, b);
  if (a.type() != Kind::string) fit(b, a);
  if (a.type().is_number() && b.type().is_number())
    return relates(relation, a.number(), b.number());
  const bool alike = a.type() == b.type() || (a.type().is_collection() && b.type().is_collection());
  if (!alike || relation > Relation::unequal) return std::nullopt;
  return (a == b) == (relation == Relation::equal);
}

bool may_compare(Relation relation, Type a, Type b, bool lenient) {
  if (a == Kind::any || b == Kind::any || (a.is_number() && b.is_number())) return true;
  if (a == Kind::string && b == Kind::string) return true;
  if (lenient && (a == Kind::string || b == Kind::string)) return true;
  return relation <= Relation::unequal && (is_convertible(a, b) || is_convertible(b, a));
}

std::string comparison_misfit(Type a, Type b) {
  return join("cannot compare ", to_string(a), " with ", to_string(b), " in this way");
}

}  // namespace

Type number_type_of(Expr a, Expr b) {
  return a->type.kind <= Kind::int32 && b->type.kind <= Kind::int32 ? Kind::int32 : Kind::float64;
}

Expr make_unary(ExpressionFactory& factory, std::string_view sign, Expr operand, Spot spot) {
  if (sign == "!") {
    const Expr condition = factory.as_condition(operand);
    return factory.make({Kind::boolean, spot, {condition}},
                        [a = factory.input(condition)](Worker& worker) { return a(worker) == 0; });
  }
  if (sign == "~")
    return bitwise(factory, '^', factory.as_number(operand), factory.constant(-1, spot), spot);
  // From zero, so that -0 is 0.
  if (operand->type == Kind::vec3)
    return make_binary(factory, "-", factory.constant(Vec3{}, spot), operand, spot);
  return number_arithmetic(factory, '-', factory.constant(0, spot), factory.as_number(operand),
                           spot);
}

Expr make_binary(ExpressionFactory& factory, std::string_view sign, Expr left, Expr right,
                 Spot spot) {
  if (sign == "&&" || sign == "||") {
    left = factory.as_condition(left);
    return logic(factory, sign == "&&", left, factory.as_condition(right), spot);
  }
  if (sign == "..") return joined_text(factory, factory.as_set(left), factory.as_set(right), spot);
  if (sign == "&" || sign == "|" || sign == "^" || sign == "%") {
    left = factory.as_number(left);
    right = factory.as_number(right);
    if (sign != "%") return bitwise(factory, sign[0], left, right, spot);
  }
  if (left->is_invalid || right->is_invalid) return factory.invalid();
  if (left->type.is_number() && right->type.is_number()) {
    return number_arithmetic(factory, sign[0], left, right, spot);
  }
  return value_arithmetic(factory, sign[0], factory.as_set(left), factory.as_set(right), spot);
}

Expr make_comparison(ExpressionFactory& factory, std::span<const std::string> signs,
                     std::vector<Expr> operands, Spot spot) {
  std::vector<Relation> relations;
  for (std::size_t i = 0; i < signs.size(); ++i) {
    relations.push_back(relation_of(signs[i]));
    const Type a = operands[i]->type;
    const Type b = operands[i + 1]->type;
    if (!may_compare(relations[i], a, b, factory.lenient)) {
      return factory.error(spot, comparison_misfit(a, b),
                           a == b ? "only == and != work on these" : "give both sides one type");
    }
    if (signs.size() == 1 && a.is_number() && b.is_number()) {
      return on_numbers(
          factory, Kind::boolean, operands[0], operands[1], spot,
          [relation = relations[0]](double x, double y) { return relates(relation, x, y); });
    }
    if (signs.size() == 1 && (a == Kind::symbol || b == Kind::symbol)) {
      for (Expr& operand : operands) operand = factory.as_type(operand, Kind::symbol);
    }
  }
  for (Expr& operand : operands) operand = factory.as_set(operand);
  return factory.make({Kind::boolean, spot, operands}, [=](Worker& worker) {
    Value a = operands[0]->value(worker);
    for (std::size_t i = 0; i < relations.size(); ++i) {
      if (operands[i + 1]->has_effects) a = worker.scratch.keep(a);
      const Value b = operands[i + 1]->value(worker);
      const std::optional<bool> holds = relates(relations[i], a, b, worker.scratch);
      if (!holds) worker.fault(spot, comparison_misfit(a.type(), b.type()));
      if (holds != true) return false;
      a = b;
    }
    return true;
  });
}

Expr make_choice(ExpressionFactory& factory, Expr condition, Expr yes, Expr no, Spot spot) {
  condition = factory.as_condition(condition);
  const auto test = factory.input(condition);
  if (yes->type.is_number() && no->type.is_number()) {
    const Type type = yes->type == no->type ? yes->type : number_type_of(yes, no);
    return factory.make({type, spot, {condition, yes, no}}, [=](Worker& worker) {
      return (test(worker) != 0 ? yes : no)->number(worker);
    });
  }
  const bool loose = yes->type == Kind::any || no->type == Kind::any || factory.lenient;
  const Type type = yes->type == no->type                 ? yes->type
                    : loose                               ? Kind::any
                    : is_convertible(yes->type, no->type) ? no->type
                                                          : yes->type;
  yes = factory.as_type(factory.as_set(yes), type);
  no = factory.as_type(factory.as_set(no), type);
  return factory.make({type, spot, {condition, yes, no}}, [=](Worker& worker) {
    return (test(worker) != 0 ? yes : no)->value(worker);
  });
}

}  // namespace wits::detail
