#include "runtime/expression/expression_compiler.hpp"

#include "core/text.hpp"
#include "runtime/expression/operators.hpp"

namespace wits::detail {

using Form = Syntax::Form;

const Syntax* ExpressionCompiler::syntax_of(const Text& text) {
  text_ = &factory.program.texts.emplace_back(text);
  parsed_bytes += text.text.size();
  factory.lenient = names_.implicit();
  if (const auto known = syntaxes.find(text.text); known != syntaxes.end()) return &known->second;
  std::optional<Syntax> syntax = parse_expression(text.text, text.where, factory.diagnostics);
  return syntax ? &syntaxes.emplace(text.text, std::move(*syntax)).first->second : nullptr;
}

ExpressionCompiler::Parsed ExpressionCompiler::parse(const Text& text) {
  const Syntax* const syntax = syntax_of(text);
  return {text_, syntax != nullptr ? std::optional(*syntax) : std::nullopt};
}

Expr ExpressionCompiler::compile(const Text* text, const Syntax& syntax) {
  text_ = text;
  return compile(syntax);
}

Expr ExpressionCompiler::any(const Text& text) {
  const Syntax* const syntax = syntax_of(text);
  return syntax != nullptr ? compile(*syntax) : factory.invalid();
}

Expr ExpressionCompiler::typed(const Text& text, Type type) {
  const Syntax* const syntax = syntax_of(text);
  return syntax != nullptr ? factory.as_type(for_type(*syntax, type), type) : factory.invalid();
}

Expr ExpressionCompiler::condition(const Text& text) {
  const Syntax* const syntax = syntax_of(text);
  if (syntax == nullptr) return factory.invalid();
  if (syntax->form == Form::assignment && syntax->text == "=" && !names_.implicit()) {
    return factory.error(spot_of(*syntax), "this condition assigns a value", "write == to compare");
  }
  return factory.as_condition(compile(*syntax));
}

OwnedValue ExpressionCompiler::constant(const Text& text, Type type) {
  const Expr expression = typed(text, type);
  if (expression->is_constant) return factory.value_of(expression);
  if (!expression->is_invalid) {
    factory.error({text_}, quote(text.text) + " is not a constant",
                  "it cannot depend on keys, the clock or chance");
  }
  return {};
}

std::uint32_t ExpressionCompiler::key(const Text& text) {
  const Expr expression = any(text);
  if (expression->key == no_key && !expression->is_invalid) {
    factory.error({text_}, quote(text.text) + " is not a key", "name a key of the blackboard");
  }
  return expression->key;
}

/// Where a symbol is wanted, a word that names nothing else stands for itself. Among entries, a
/// text may name one of the host's enum values, as BehaviorTree.CPP's literal ports do.
Expr ExpressionCompiler::for_type(const Syntax& syntax, Type type) {
  if (syntax.form == Form::string && type.is_number() && names_.implicit()) {
    const auto& constants = insides(factory.program.source->actions).constants();
    const auto named = constants.find(syntax.text);
    if (named != constants.end()) return factory.constant(named->second, spot_of(syntax));
  }
  if (type.kind != Kind::symbol || names_.implicit()) return compile(syntax);
  if (syntax.form == Form::list && type.is_collection()) {
    std::vector<Expr> items;
    for (const Syntax& item : syntax.operands) {
      items.push_back(for_type(item, item.form == Form::list ? type : Kind::symbol));
    }
    return make_list(factory, items, spot_of(syntax));
  }
  if (syntax.form != Form::name || type.is_collection()) return compile(syntax);
  const Expr known = look_up(syntax.text, spot_of(syntax), false);
  if (known != nullptr && is_convertible(known->type, type)) return known;
  return literal({.form = Form::string, .text = syntax.text, .offset = syntax.offset});
}

Operand ExpressionCompiler::operand(const Text* text, const Parameter& parameter) {
  if (text == nullptr) return operand(static_cast<const Syntax*>(nullptr), parameter);
  return operand(syntax_of(*text), parameter);
}

bool ExpressionCompiler::check_key_argument(Expr argument, const Parameter& parameter) {
  const Type type = parameter.type;
  if (argument->is_invalid) return false;
  if (argument->key == no_key) {
    factory.error(
        argument->spot, "the action writes this argument, so it must be a key",
        names_.implicit() ? "in XML, write the key in braces" : "name a key of the blackboard");
  } else if (argument->type != type && argument->type != Kind::any && type != Kind::any) {
    factory.error(argument->spot, join("expected a key of type ", to_string(type),
                                       ", but this one is ", to_string(argument->type)));
  } else {
    return true;
  }
  return false;
}

Operand ExpressionCompiler::operand(const Syntax* syntax, const Parameter& parameter) {
  const Type type = parameter.type;
  Operand result{
      .source = Operand::Source::constant, .may_be_unset = parameter.optional, .type = type};
  if (syntax == nullptr) return result;
  const bool takes_key = parameter.direction != Direction::in;
  if (syntax->form == Form::name && !parameter.optional) wanted_ = type;
  Expr given = takes_key ? compile(*syntax) : for_type(*syntax, type);
  wanted_ = Kind::any;
  // An optional port that is both read and written may be given a literal, which is only read.
  const bool only_read = parameter.direction == Direction::in_out && parameter.optional &&
                         given->is_constant && names_.implicit();
  if (takes_key && !only_read) {
    if (!check_key_argument(given, parameter)) return result;
    result.key = factory.program.key_ref(given->key, type);
  }
  given =
      parameter.optional ? factory.as_optional(given, type) : factory.as_type(given, type, true);
  result.expression = given;
  result.reads = given->reads;
  const bool plain = !uses_heap(type);
  if (given->is_constant && plain) {
    write_item(type.kind, result.constant.data(), factory.value_of(given));
  } else if (given->key != no_key && plain &&
             factory.program.slots[given->key].scope == Scope::agent) {
    result.source = Operand::Source::record;
    result.offset = factory.program.slots[given->key].offset;
  } else if (!takes_key && !given->is_constant) {
    result.source = Operand::Source::computed;
  }
  return result;
}

Expr ExpressionCompiler::literal(const Syntax& syntax) {
  const Spot spot = spot_of(syntax);
  if (syntax.form == Form::string) {
    factory.program.symbol_names.emplace(Symbol(syntax.text).id, syntax.text);
    return factory.constant(syntax.text, spot);
  }
  const Kind kind = syntax.form == Form::truth     ? Kind::boolean
                    : syntax.form == Form::integer ? Kind::int32
                                                   : Kind::float64;
  return factory.constant(number_as(kind, syntax.number).value_or(syntax.number), spot);
}

std::vector<Expr> ExpressionCompiler::compile_operands(const Syntax& syntax) {
  std::vector<Expr> operands;
  operands.reserve(syntax.operands.size());
  for (const Syntax& operand : syntax.operands) operands.push_back(compile(operand));
  return operands;
}

Expr ExpressionCompiler::compile(const Syntax& syntax) {
  const Expr made = compile_form(syntax);
  return on_part ? on_part(syntax, made) : made;
}

Expr ExpressionCompiler::compile_form(const Syntax& syntax) {
  switch (syntax.form) {
    case Form::name: return name(syntax);
    case Form::member: return member(syntax);
    case Form::call: return call(syntax);
    case Form::assignment: return assignment(syntax);
    default: break;
  }
  const Spot spot = spot_of(syntax);
  const std::vector<Expr> parts = compile_operands(syntax);
  switch (syntax.form) {
    case Form::list: return make_list(factory, parts, spot);
    case Form::unary: return make_unary(factory, syntax.text, parts[0], spot);
    case Form::binary: return make_binary(factory, syntax.text, parts[0], parts[1], spot);
    case Form::comparison: return make_comparison(factory, syntax.comparisons, parts, spot);
    case Form::choice: return make_choice(factory, parts[0], parts[1], parts[2], spot);
    case Form::index: {
      if (parts.size() != 2 && parts.size() != 3)
        return factory.error(spot, "expected one or two indices");
      const Expr index = factory.as_type(parts[1], Kind::int32);
      return make_item(factory, factory.as_set(parts[0]), index,
                       parts.size() == 3 ? factory.as_type(parts[2], Kind::int32) : nullptr, spot);
    }
    case Form::statements:
      return factory.make({parts.back()->type, spot, parts}, [parts](Worker& worker) {
        const std::uint32_t faults = worker.faults;
        Value last;
        for (const Expr part : parts) {
          last = part->value(worker);
          if (worker.faults != faults) return Value::zero(parts.back()->type);
        }
        return last;
      });
    default: return literal(syntax);
  }
}

}  // namespace wits::detail
