#include "runtime/expression/spelling.hpp"

#include "core/text.hpp"
#include "wits/node.hpp"

namespace wits::detail {
namespace {

std::string spell_operand(const Syntax& syntax) {
  const bool loose = syntax.form > Syntax::Form::unary;
  return loose ? join("(", spell_syntax(syntax), ")") : spell_syntax(syntax);
}

std::string spell_list(std::span<const Syntax> items) {
  std::string text;
  for (const Syntax& item : items) text += join(text.empty() ? "" : ", ", spell_syntax(item));
  return text;
}

std::string spell_comparison(const Syntax& syntax) {
  std::string text = spell_operand(syntax.operands[0]);
  for (std::size_t i = 1; i < syntax.operands.size(); ++i) {
    text += join(" ", syntax.comparisons[i - 1], " ", spell_operand(syntax.operands[i]));
  }
  return text;
}

}  // namespace

std::string spell_syntax(const Syntax& syntax) {
  const std::span<const Syntax> parts = syntax.operands;
  switch (syntax.form) {
    case Syntax::Form::integer:
    case Syntax::Form::real: return number_text(syntax.number);
    case Syntax::Form::truth: return syntax.text;
    case Syntax::Form::string: return string_literal(syntax.text);
    case Syntax::Form::name: return key_reference(syntax.text);
    case Syntax::Form::member: return join(spell_operand(parts[0]), ".", syntax.text);
    case Syntax::Form::index:
      return join(spell_operand(parts[0]), "[", spell_list(parts.subspan(1)), "]");
    case Syntax::Form::call: return join(syntax.text, "(", spell_list(parts), ")");
    case Syntax::Form::list:
    case Syntax::Form::statements: return join("[", spell_list(parts), "]");
    case Syntax::Form::unary: return syntax.text + spell_operand(parts[0]);
    case Syntax::Form::comparison: return spell_comparison(syntax);
    case Syntax::Form::choice:
      return join(spell_operand(parts[0]), " ? ", spell_syntax(parts[1]), " : ",
                  spell_syntax(parts[2]));
    default: return join(spell_operand(parts[0]), " ", syntax.text, " ", spell_operand(parts[1]));
  }
}

}  // namespace wits::detail
