#include "core/lexer.hpp"

#include <algorithm>
#include <array>

#include "core/syntax.hpp"
#include "core/text.hpp"

namespace wits {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Bytes past ASCII count as letters, so names may have accents.
bool starts_name(char letter) {
  return (lower_case(letter) >= 'a' && lower_case(letter) <= 'z') || letter == '_' ||
         static_cast<unsigned char>(letter) >= 0x80;
}

bool continues_name(char letter) { return starts_name(letter) || is_digit(letter); }

bool starts_with_curly_quote(std::string_view text) {
  return text.starts_with("\u2018") || text.starts_with("\u2019") || text.starts_with("\u201C") ||
         text.starts_with("\u201D");
}

Token bad_token(std::string cause, const char* hint) {
  return {.sort = Token::Sort::error, .text = std::move(cause), .hint = hint};
}

}  // namespace

bool is_plain_name(std::string_view text) {
  return !text.empty() && starts_name(text.front()) && text != "true" && text != "false" &&
         std::all_of(text.begin(), text.end(), continues_name);
}

Token Lexer::next() {
  at_ = std::min(source_.find_first_not_of(" \t\r\n", at_), source_.size());
  const auto offset = static_cast<std::uint32_t>(at_);
  const char first = peek();
  Token token;
  if (at_ == source_.size()) {
    token.sort = Token::Sort::end;
  } else if (starts_with_curly_quote(source_.substr(at_))) {
    token = bad_token("a curly quote cannot begin a text", "use a straight quote, '");
  } else if (source_.substr(at_).starts_with("\u00A0")) {
    token = bad_token("this is a no-break space", "type an ordinary space");
  } else if (is_digit(first) || (first == '.' && is_digit(peek(1)))) {
    token = number();
  } else if (starts_name(first) || (first == '@' && starts_name(peek(1)))) {
    token = name();
  } else if (first == '\'' || first == '"' || first == '`') {
    token = quoted(first == '`' ? Token::Sort::name : Token::Sort::string);
  } else {
    token = sign();
  }
  token.offset = offset;
  return token;
}

void Lexer::skip_name_letters() {
  while (continues_name(peek())) ++at_;
}

Token Lexer::number() {
  const std::size_t begin = at_;
  bool whole = true;
  if (peek() == '0' && lower_case(peek(1)) == 'x') {
    skip_name_letters();
  } else {
    while (is_digit(peek())) ++at_;
    if (peek() == '.' && peek(1) != '.') {
      whole = false;
      for (++at_; is_digit(peek());) ++at_;
    }
    const std::size_t sign = peek(1) == '-' || peek(1) == '+' ? 1 : 0;
    if (lower_case(peek()) == 'e' && is_digit(peek(1 + sign))) {
      whole = false;
      for (at_ += 1 + sign; is_digit(peek());) ++at_;
    }
  }
  const std::size_t end = at_;
  skip_name_letters();
  const std::string_view unit = source_.substr(end, at_ - end);
  const std::optional<double> value = parse_number(source_.substr(begin, end - begin));
  if (!value || !(unit.empty() || unit == "ms" || unit == "s" || unit == "min")) {
    return bad_token(quote(source_.substr(begin, at_ - begin)) + " is not a number",
                     "write one like 3, 0.5 or 0x1F, or a duration like 250ms, 8s or 2min");
  }
  const double seconds = unit == "ms" ? *value / 1000 : unit == "min" ? *value * 60 : *value;
  return {whole && unit.empty() ? Token::Sort::integer : Token::Sort::real, {}, seconds};
}

Token Lexer::name() {
  const std::size_t begin = at_++;
  skip_name_letters();
  const std::string text(source_.substr(begin, at_ - begin));
  if (text == "true" || text == "false")
    return {Token::Sort::truth, text, text == "true" ? 1.0 : 0};
  return {Token::Sort::name, text};
}

Token Lexer::quoted(Token::Sort sort) {
  const char mark = source_[at_++];
  Token token{sort};
  for (; at_ < source_.size(); token.text += source_[at_++]) {
    if (peek() != mark) continue;
    ++at_;
    if (peek() != mark) return token;
  }
  return bad_token(join("this ", mark, " is never closed"),
                   "double a quote that is part of a text");
}

Token Lexer::sign() {
  constexpr std::array<std::string_view, 12> pairs = {
      ":=", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||", ".."};
  constexpr std::string_view singles = "=<>+-*/%!~&|^?:;,.()[]";
  const std::string_view two = source_.substr(at_, 2);
  const std::size_t size = std::find(pairs.begin(), pairs.end(), two) != pairs.end() ? 2 : 1;
  if (size == 1 && singles.find(peek()) == std::string_view::npos) {
    return bad_token(quote(two.substr(0, 1)) + " cannot stand in an expression",
                     peek() == '{' ? "write a key's name without braces" : "put text in quotes");
  }
  at_ += size;
  return {Token::Sort::sign, std::string(two.substr(0, size))};
}

}  // namespace wits
