#include "runtime/expression/factory.hpp"

#include "core/syntax.hpp"
#include "core/text.hpp"

namespace wits::detail {
namespace {

/// Faults for a value that is not of the type wanted.
Value misfit(Worker& worker, Expr from, const Value& value, Type type) {
  if (value.is_set()) {
    const bool number = value.type().is_number() && type == Kind::int32;
    return faulted(worker, from->spot,
                   number ? join(to_string(value), " is no whole number that an int can hold")
                          : join("expected ", to_string(type), ", but found the ",
                                 to_string(value.type()), " ", quote(to_string(value))),
                   type);
  }
  const std::string name =
      from->key == no_key ? "this" : quote(worker.program->keys[from->key].name);
  return faulted(worker, from->spot, name + " is read before it is set", type);
}

std::string conversion_hint(Type from, Type to) {
  if (from.is_number() && to == Kind::int32) return "use round(), floor() or ceil()";
  if (to == Kind::string) return "put text in quotes, or join with ..";
  if (to == Kind::vec3) return "write vec3(x, y, z)";
  if (to == Type(Kind::vec3, Shape::list)) return "write [[x, y, z], [x, y, z]]";
  return from == Kind::string && to.is_number() ? "write a number without quotes" : "";
}

}  // namespace

Value faulted(Worker& worker, Spot spot, std::string message, Type type) {
  worker.fault(spot, std::move(message));
  return Value::zero(type);
}

NumberInput::NumberInput(Expr expression, const Program& program)
    : source_(Kind::any), expression_(expression) {
  if (expression->is_constant) {
    Worker unused(std::pmr::null_memory_resource());
    source_ = Kind::none;
    constant_ = expression->number(unused);
  } else if (expression->key != no_key && program.slots[expression->key].scope == Scope::agent) {
    source_ = expression->type.kind;
    offset_ = program.slots[expression->key].offset;
  }
}

ExpressionFactory::ExpressionFactory(Program& owner, Diagnostics& problems)
    : program(owner), diagnostics(problems), folder_(std::pmr::new_delete_resource()) {
  const auto nothing = [](Worker&) { return Value(); };
  Expression* const stand_in =
      keep(std::make_unique<Lambda<decltype(nothing)>>(nothing), Kind::any, {});
  stand_in->is_invalid = true;
  invalid_ = stand_in;
}

Expression* ExpressionFactory::keep(std::unique_ptr<Expression> made, Type type, Spot spot) {
  made->type = type;
  made->spot = spot;
  Expression* const kept = made.get();
  program.expressions.push_back(std::move(made));
  return kept;
}

Expr ExpressionFactory::adopt(std::unique_ptr<Expression> made, const Recipe& recipe) {
  bool foldable = recipe.purity == Purity::pure;
  made->type = recipe.type;
  made->reads = recipe.purity >= Purity::volatile_one ? impure : 0;
  made->has_effects = recipe.purity == Purity::effect;
  for (const Expr operand : recipe.operands) {
    if (operand->is_invalid) return invalid_;
    foldable = foldable && operand->is_constant;
    made->reads |= operand->reads;
    made->has_effects = made->has_effects || operand->has_effects;
    made->cost = std::min(made->cost + operand->cost, max_expression_cost + 1);
    made->depth = std::max(made->depth, operand->depth + 1);
  }
  // So that an agent which rechecks everything asks the host too, which a recording relies on.
  if (recipe.purity == Purity::hosted && made->reads == 0) made->reads = clock_bit;
  if (foldable) {
    folder_.scratch.reset();
    const Value result = made->value(folder_);
    if (folder_.reported.empty()) return constant(result, recipe.spot);
    diagnostics.add(folder_.reported.front());
    folder_.clear_output();
    return invalid_;
  }
  // Conversions add a level or two to each that was written.
  if (made->cost > max_expression_cost || made->depth > 4 * max_expression_depth) {
    return error(recipe.spot,
                 "with its parameters put in, this expression is past the limit of size",
                 "work parts of it out in keys");
  }
  return keep(std::move(made), recipe.type, recipe.spot);
}

Expr ExpressionFactory::constant(const Value& value, Spot spot) {
  const auto give = [held = OwnedValue(value)](Worker&) { return held.view(); };
  Expression* const made = keep(std::make_unique<Lambda<decltype(give)>>(give), value.type(), spot);
  made->is_constant = true;
  return made;
}

Expr ExpressionFactory::key(std::uint32_t key, Spot spot) {
  program.slots[key].is_read = true;
  const KeySlot slot = program.slots[key];
  const auto read = [slot](Worker& worker) { return worker.read(slot); };
  Expression* const made = keep(std::make_unique<Lambda<decltype(read)>>(read), slot.type, spot);
  made->key = key;
  made->reads = slot.reads;
  return made;
}

Expr ExpressionFactory::error(Spot spot, std::string message, std::string hint) {
  diagnostics.error(spot.location(), std::move(message), std::move(hint));
  return invalid_;
}

Expr ExpressionFactory::converting(Expr from, Type type, std::optional<Value> when_unset) {
  const bool loosely = lenient || from->type == Kind::any;
  return make({type, from->spot, {from}}, [=](Worker& worker) {
    const Value value = from->value(worker);
    if (!value.is_set() && when_unset) return *when_unset;
    const std::optional<Value> converted = loosely ? convert_leniently(value, type, worker.scratch)
                                                   : convert(value, type, worker.scratch);
    return converted && value.is_set() ? *converted : misfit(worker, from, value, type);
  });
}

Expr ExpressionFactory::as_type(Expr from, Type type, bool unset_as_zero) {
  if (from->is_invalid) return from;
  // An int that was calculated may have left the range, so it is checked like a conversion.
  const bool unchecked = type == Kind::int32 && from->key == no_key;
  if (type == Kind::any || (from->type == type && !unchecked)) return from;
  if (from->type == Kind::entity && type == Kind::vec3 && program.position != no_key) {
    return make({type, from->spot, {from}, Purity::volatile_one},
                [from, slot = program.slots[program.position]](Worker& worker) {
                  return worker.read_of(from->value(worker).entity(), slot);
                });
  }
  const bool known_number = from->is_constant && from->type.is_number() && type.is_number();
  if (!lenient && !known_number && !is_convertible(from->type, type)) {
    return error(from->spot,
                 join("expected ", to_string(type), ", but this is ", to_string(from->type)),
                 conversion_hint(from->type, type));
  }
  return converting(from, type, unset_as_zero ? std::optional(Value::zero(type)) : std::nullopt);
}

Expr ExpressionFactory::as_optional(Expr from, Type type) {
  return from->type == Kind::any && type != Kind::any ? converting(from, type, Value())
                                                      : as_type(from, type);
}

Expr ExpressionFactory::as_number(Expr from) {
  if (from->type.is_number()) return from;
  if (from->type == Kind::any || (lenient && from->type == Kind::string)) {
    return as_type(from, Kind::float64);
  }
  return error(from->spot, join("expected a number, but this is ", to_string(from->type)),
               conversion_hint(from->type, Kind::float64));
}

Expr ExpressionFactory::as_condition(Expr from) {
  if (from->type.is_number()) return from;
  if (from->type != Kind::entity && from->type != Kind::any && !lenient) {
    return error(from->spot, join("expected a condition, but this is ", to_string(from->type)),
                 from->type.is_collection() ? "test count(...) > 0" : "compare it with something");
  }
  return make({Kind::boolean, from->spot, {from}}, [from](Worker& worker) {
    const Value value = from->value(worker);
    if (value.type() == Kind::entity) return static_cast<bool>(value.entity());
    const std::optional<Value> truth = convert_leniently(value, Kind::boolean, worker.scratch);
    return (truth ? *truth : misfit(worker, from, value, Kind::boolean)).number() != 0;
  });
}

Expr ExpressionFactory::as_set(Expr from) {
  if (from->key == no_key || from->type != Kind::any) return from;
  return make({Kind::any, from->spot, {from}}, [from](Worker& worker) {
    const Value value = from->value(worker);
    return value.is_set() ? value : misfit(worker, from, value, Kind::float64);
  });
}

}  // namespace wits::detail
