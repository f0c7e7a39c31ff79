#include <algorithm>

#include "core/lexer.hpp"
#include "core/syntax.hpp"
#include "core/text.hpp"

namespace wits {
namespace {

enum Level : int { no_level, logic_or, logic_and, compare, bit_or, bit_and, sum, product };

Level level_of(const Token& token) {
  if (token.sort != Token::Sort::sign) return no_level;
  const std::string& sign = token.text;
  if (sign == "||") return logic_or;
  if (sign == "&&") return logic_and;
  if (sign == "==" || sign == "!=" || sign[0] == '<' || sign[0] == '>') return compare;
  if (sign == "|" || sign == "^") return bit_or;
  if (sign == "&") return bit_and;
  if (sign == "+" || sign == "-" || sign == "..") return sum;
  if (sign == "*" || sign == "/" || sign == "%") return product;
  return no_level;
}

/// Recursive descent. After the first error the token stays at the end, so every loop stops.
class ExpressionParser {
 public:
  using Form = Syntax::Form;

  ExpressionParser(std::string_view source, const Location& where, Diagnostics& diagnostics)
      : source_(source), where_(where), diagnostics_(diagnostics), lexer_(source) {
    advance();
  }

  std::optional<Syntax> parse() {
    Syntax first = assignment();
    if (token_.sort == Token::Sort::end && !failed_) return first;
    Syntax all{.form = Form::statements};
    adopt(all, std::move(first));
    while (skip_separators() && token_.sort != Token::Sort::end) adopt(all, assignment());
    if (token_.sort != Token::Sort::end) unexpected("an operator or the end");
    if (failed_) return std::nullopt;
    return all.operands.size() == 1 ? std::move(all.operands[0]) : std::move(all);
  }

 private:
  Syntax assignment() {
    if (!descend()) return {};
    Syntax left = choice();
    if (at("=") || at(":=") || at("+=") || at("-=") || at("*=") || at("/=")) {
      left = operation(Form::assignment, std::move(left));
      adopt(left, assignment());
    }
    --nesting_;
    return left;
  }

  Syntax choice() {
    Syntax result = binary(logic_or);
    if (!at("?") || !descend()) return result;
    result = operation(Form::choice, std::move(result));
    adopt(result, assignment());
    expect(":");
    adopt(result, choice());
    --nesting_;
    return result;
  }

  Syntax binary(int lowest) {
    Syntax left = unary();
    for (Level level = level_of(token_); level >= lowest; level = level_of(token_)) {
      left = operation(level == compare ? Form::comparison : Form::binary, std::move(left));
      adopt(left, binary(level + 1));
      if (level != compare) continue;
      left.comparisons.push_back(left.text);
      while (level_of(token_) == compare) {
        left.comparisons.push_back(advance().text);
        adopt(left, binary(level + 1));
      }
    }
    return left;
  }

  Syntax unary() {
    if (!(at("-") || at("!") || at("~")) || !descend()) return postfix();
    Syntax result = from_token(Form::unary);
    adopt(result, unary());
    --nesting_;
    return result;
  }

  Syntax postfix() {
    Syntax result = primary();
    while (at(".") || at("[")) {
      const bool member = at(".");
      result = operation(member ? Form::member : Form::index, std::move(result));
      if (!member) {
        items(result, "]");
      } else if (token_.sort == Token::Sort::name) {
        result.offset = token_.offset;
        result.text = advance().text;
      } else {
        unexpected("a name");
      }
    }
    return result;
  }

  Syntax primary() {
    switch (token_.sort) {
      case Token::Sort::integer: return from_token(Form::integer);
      case Token::Sort::real: return from_token(Form::real);
      case Token::Sort::truth: return from_token(Form::truth);
      case Token::Sort::string: return from_token(Form::string);
      case Token::Sort::name: return name_or_call();
      default: break;
    }
    Syntax result;
    if (at("[")) {
      result = from_token(Form::list);
      items(result, "]");
    } else if (accept("(")) {
      result = assignment();
      expect(")");
    } else {
      unexpected("a value");
    }
    return result;
  }

  Syntax name_or_call() {
    Syntax result = from_token(Form::name);
    if (accept("(")) {
      result.form = Form::call;
      items(result, ")");
    }
    return result;
  }

  void items(Syntax& into, std::string_view closing) {
    while (!at(closing) && !failed_) {
      adopt(into, assignment());
      if (!accept(",")) break;
    }
    expect(closing);
  }

  Syntax from_token(Form form) {
    Token token = advance();
    return {.form = form,
            .text = std::move(token.text),
            .number = token.number,
            .offset = token.offset};
  }

  Syntax operation(Form form, Syntax first) {
    Syntax result = from_token(form);
    adopt(result, std::move(first));
    return result;
  }

  void adopt(Syntax& parent, Syntax operand) {
    parent.depth = std::max(parent.depth, operand.depth + 1);
    parent.operands.push_back(std::move(operand));
    if (parent.depth > max_expression_depth) too_deep();
  }

  bool descend() {
    if (++nesting_ > max_expression_depth) too_deep();
    return !failed_;
  }

  void too_deep() {
    fail(join("the expression is nested deeper than the limit of ", max_expression_depth),
         "work parts of it out in keys");
  }

  [[nodiscard]] bool at(std::string_view sign) const {
    return token_.sort == Token::Sort::sign && token_.text == sign;
  }

  bool accept(std::string_view sign) {
    if (!at(sign)) return false;
    advance();
    return true;
  }

  bool skip_separators() {
    if (!at(";")) return false;
    while (at(";")) advance();
    return true;
  }

  void expect(std::string_view sign) {
    if (!accept(sign)) unexpected(quote(sign));
  }

  Token advance() {
    Token taken = std::exchange(token_, failed_ ? Token() : lexer_.next());
    if (token_.sort == Token::Sort::error) fail(token_.text, token_.hint);
    return taken;
  }

  void unexpected(std::string_view wanted) {
    const bool word = token_.sort == Token::Sort::name;
    const char* hint = "";
    if (word && (token_.text == "and" || token_.text == "or")) hint = "write && or ||";
    if (at("+") && source_.substr(0, token_.offset).ends_with('+')) hint = "write += 1";
    if (word && *hint == '\0') hint = "put text in quotes, and write 'not' as !";
    const std::string found = token_.sort == Token::Sort::end
                                  ? "the expression ends"
                                  : "found " + quote(source_.substr(token_.offset, 20));
    fail(join("expected ", wanted, ", but ", found), hint);
  }

  void fail(std::string cause, std::string hint) {
    if (!failed_) {
      diagnostics_.error(locate(source_, where_, token_.offset), std::move(cause), std::move(hint));
    }
    failed_ = true;
    token_ = Token();
  }

  std::string_view source_;
  const Location& where_;
  Diagnostics& diagnostics_;
  Lexer lexer_;
  Token token_;
  std::uint32_t nesting_ = 0;
  bool failed_ = false;
};

}  // namespace

std::optional<std::string> Syntax::dotted_name() const {
  if (form == Form::name) return text;
  if (form != Form::member) return std::nullopt;
  const std::optional<std::string> owner = operands[0].dotted_name();
  return owner ? std::optional(join(*owner, ".", text)) : std::nullopt;
}

std::optional<Syntax> parse_expression(std::string_view source, const Location& where,
                                       Diagnostics& diagnostics) {
  return ExpressionParser(source, where, diagnostics).parse();
}

Location locate(std::string_view source, const Location& where, std::uint32_t offset) {
  Location place = where;
  if (where.column == 0) return place;  // Text in C++ knows only its line.
  for (const char letter : source.substr(0, offset)) {
    if (letter == '\n') {
      ++place.line;
      place.column = where.column;  // The lines of a script are usually indented alike.
    } else if ((letter & 0xC0) != 0x80) {
      ++place.column;
    }
  }
  return place;
}

}  // namespace wits
