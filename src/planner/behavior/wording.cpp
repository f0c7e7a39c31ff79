#include "planner/behavior/wording.hpp"

#include "core/lexer.hpp"
#include "core/text.hpp"
#include "runtime/expression/spelling.hpp"

namespace wits::planner {
namespace {

/// Undoes `expand_at`.
void restore_at(Syntax& syntax) {
  for (Syntax& operand : syntax.operands) restore_at(operand);
  if (syntax.form != Syntax::Form::comparison || syntax.text != "at") return;
  std::vector<Syntax>& parts = syntax.operands;
  parts[0] = Syntax(std::move(parts[0].operands[1]));
  if (parts[1].text == "reach" && parts[1].form == Syntax::Form::real) parts.pop_back();
  syntax.form = Syntax::Form::call;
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
  Syntax written = syntax;
  restore_at(written);
  return detail::spell_syntax(written);
}

}  // namespace wits::planner
