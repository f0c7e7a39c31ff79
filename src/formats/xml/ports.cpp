// Between the text of an attribute and the expression of its argument.

#include <algorithm>
#include <cctype>
#include <cmath>

#include "core/syntax.hpp"
#include "core/text.hpp"
#include "formats/xml/vocabulary.hpp"

namespace wits::xml {
namespace {

constexpr double never_seconds = 1e9;

/// A literal needs no quotes if turning its value back into text gives the same letters.
bool is_bare(std::string_view literal) {
  const std::optional<double> number = parse_number(literal);
  return literal == "true" || literal == "false" ||
         (number && literal != "-0" && number_text(*number) == literal);
}

std::string duration_of_key(Spelling spelling, std::string_view name) {
  const std::string key = key_reference(name);
  return spelling == Spelling::milliseconds ? key + " * 1ms"
                                            : join(key, " > 0 ? ", key, " * 1ms : ", never_seconds);
}

std::string duration_of_literal(Spelling spelling, std::string_view literal) {
  const std::optional<double> count = parse_number(trim(literal));
  if (!count) return string_literal(literal);  // The compiler says what is wrong with it.
  if (spelling == Spelling::time_limit && *count == 0) return number_text(never_seconds);
  return number_text(*count) + "ms";
}

std::optional<double> number_in(const Syntax& syntax) {
  if (syntax.form == Syntax::Form::integer || syntax.form == Syntax::Form::real)
    return syntax.number;
  if (syntax.form != Syntax::Form::unary || syntax.text != "-") return std::nullopt;
  const std::optional<double> magnitude = number_in(syntax.operands[0]);
  return magnitude ? std::optional(0 - *magnitude) : std::nullopt;
}

std::optional<std::string> write_duration(Spelling spelling, const Syntax& syntax,
                                          const std::string& expression) {
  if (const std::optional<double> seconds = number_in(syntax)) {
    if (spelling == Spelling::milliseconds) return number_text(std::round(*seconds * 1000));
    return number_text(*seconds >= never_seconds ? 0 : std::max(std::round(*seconds * 1000), 1.0));
  }
  const Syntax* first = &syntax;
  while (!first->operands.empty()) first = first->operands.data();
  if (duration_of_key(spelling, first->text) != expression) return std::nullopt;
  return join("{", first->text, "}");
}

std::optional<std::string> write_literal(const Syntax& syntax) {
  if (const std::optional<double> number = number_in(syntax)) return number_text(*number);
  if (syntax.form == Syntax::Form::truth) return syntax.text;
  if (syntax.form == Syntax::Form::string && !key_in(syntax.text, "") && syntax.text != "=")
    return syntax.text;
  if (syntax.form != Syntax::Form::list &&
      (syntax.form != Syntax::Form::call || syntax.text != "vec3")) {
    return std::nullopt;
  }
  std::string items;
  for (const Syntax& operand : syntax.operands) {
    const std::optional<std::string> item = write_literal(operand);
    if (!item || item->find(';') != std::string::npos) return std::nullopt;
    items += join(&operand == syntax.operands.data() ? "" : ";", *item);
  }
  return items;
}

}  // namespace

std::optional<std::string_view> key_in(std::string_view attribute, std::string_view port) {
  const std::string_view text = trim(attribute);
  if (text.size() < 3 || text.front() != '{' || text.back() != '}') return std::nullopt;
  return text == "{=}" ? port : text.substr(1, text.size() - 2);
}

std::string read_port(Spelling spelling, std::string_view attribute, std::string_view port) {
  const std::optional<std::string_view> key = key_in(attribute, port);
  switch (spelling) {
    case Spelling::script: return std::string(attribute);
    case Spelling::name:
    case Spelling::entry: return key_reference(key.value_or(attribute));
    case Spelling::status: {
      std::string word(trim(attribute));
      std::ranges::transform(word, word.begin(), lower_case);
      return word;
    }
    case Spelling::milliseconds:
    case Spelling::time_limit:
      return key ? duration_of_key(spelling, *key) : duration_of_literal(spelling, attribute);
    default: break;
  }
  if (key) return key_reference(*key);
  const bool bare = spelling == Spelling::value && is_bare(attribute);
  return bare ? std::string(attribute) : string_literal(attribute);
}

std::string read_entry(std::string_view attribute, std::string_view port) {
  const bool decimal = attribute.find_first_of("xX") == std::string_view::npos;
  const std::optional<double> number = decimal ? parse_number(attribute) : std::nullopt;
  return number ? number_text(*number) : read_port(Spelling::text, attribute, port);
}

std::optional<std::string> write_port(Spelling spelling, const std::string& expression) {
  if (spelling == Spelling::script) return expression;
  if (spelling == Spelling::status) {
    std::string word = expression;
    std::ranges::transform(word, word.begin(), [](unsigned char c) { return std::toupper(c); });
    return word;
  }
  Diagnostics ignored;
  const std::optional<Syntax> syntax = parse_expression(expression, {}, ignored);
  if (!syntax) return std::nullopt;
  if (spelling >= Spelling::milliseconds) return write_duration(spelling, *syntax, expression);
  if (syntax->form == Syntax::Form::name) {
    return spelling == Spelling::name ? syntax->text : join("{", syntax->text, "}");
  }
  return spelling >= Spelling::entry ? std::nullopt : write_literal(*syntax);
}

}  // namespace wits::xml
