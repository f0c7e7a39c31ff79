#include "planner/behavior/wording.hpp"

#include "core/lexer.hpp"
#include "core/text.hpp"

namespace wits::planner {
namespace {

std::string spell_operand(const Syntax& syntax) {
  const bool loose = syntax.form > Syntax::Form::unary && syntax.text != "at";
  return loose ? join("(", spell(syntax), ")") : spell(syntax);
}

std::string spell_list(std::span<const Syntax> items) {
  std::string text;
  for (const Syntax& item : items) text += join(text.empty() ? "" : ", ", spell(item));
  return text;
}

std::string spell_comparison(const Syntax& syntax) {
  const std::vector<Syntax>& parts = syntax.operands;
  if (syntax.text == "at") {
    const bool own_reach = parts[1].text != "reach" || parts[1].form != Syntax::Form::real;
    return join("at(", spell(parts[0].operands[1]), own_reach ? ", " + spell(parts[1]) : "", ")");
  }
  std::string text = spell_operand(parts[0]);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    text += join(" ", syntax.comparisons[i - 1], " ", spell_operand(parts[i]));
  }
  return text;
}

}  // namespace

std::vector<Text> stages_of(const Text& condition) {
  const std::string_view all = condition.text;
  std::vector<Text> stages;
  std::uint32_t begin = 0;
  const auto cut = [&](std::size_t end) {
    stages.emplace_back(std::string(all.substr(begin, end - begin)),
                        locate(all, condition.where, begin));
  };
  Lexer lexer(all);
  int depth = 0;
  bool after_value = false;  // Anywhere else, `then` is the name of a key.
  for (Token token = lexer.next();
       token.sort != Token::Sort::end && token.sort != Token::Sort::error; token = lexer.next()) {
    const bool sign = token.sort == Token::Sort::sign;
    const bool closes = sign && (token.text == ")" || token.text == "]");
    const bool divides = after_value && depth == 0 && token.sort == Token::Sort::name &&
                         token.text == "then" && all[token.offset] != '`';
    if (sign && (token.text == "(" || token.text == "[")) ++depth;
    if (closes) --depth;
    after_value = !divides && (!sign || closes);
    if (!divides) continue;
    cut(token.offset);
    begin = token.offset + static_cast<std::uint32_t>(token.text.size());
  }
  cut(all.size());
  return stages;
}

void expand_at(Syntax& syntax, double reach) {
  using Form = Syntax::Form;
  for (Syntax& operand : syntax.operands) expand_at(operand, reach);
  const std::size_t count = syntax.operands.size();
  if (syntax.form != Form::call || syntax.text != "at" || count < 1 || count > 2) return;
  const std::uint32_t offset = syntax.offset;
  if (count == 1) {
    syntax.operands.push_back(
        {.form = Form::real, .text = "reach", .number = reach, .offset = offset});
  }
  Syntax way{.form = Form::call, .text = "distance", .offset = offset};
  way.operands.push_back({.form = Form::name, .text = "position", .offset = offset});
  way.operands.push_back(std::move(syntax.operands[0]));
  syntax.operands[0] = std::move(way);
  syntax.form = Form::comparison;
  syntax.comparisons = {"<="};
}

std::string spell(const Syntax& syntax) {
  using Form = Syntax::Form;
  const std::span<const Syntax> parts = syntax.operands;
  switch (syntax.form) {
    case Form::integer:
    case Form::real: return number_text(syntax.number);
    case Form::truth: return syntax.text;
    case Form::string: return string_literal(syntax.text);
    case Form::name: return key_reference(syntax.text);
    case Form::member: return join(spell_operand(parts[0]), ".", syntax.text);
    case Form::index: return join(spell_operand(parts[0]), "[", spell_list(parts.subspan(1)), "]");
    case Form::call: return join(syntax.text, "(", spell_list(parts), ")");
    case Form::list:
    case Form::statements: return join("[", spell_list(parts), "]");
    case Form::unary: return syntax.text + spell_operand(parts[0]);
    case Form::comparison: return spell_comparison(syntax);
    case Form::choice:
      return join(spell_operand(parts[0]), " ? ", spell(parts[1]), " : ", spell(parts[2]));
    default: return join(spell_operand(parts[0]), " ", syntax.text, " ", spell_operand(parts[1]));
  }
}

}  // namespace wits::planner
