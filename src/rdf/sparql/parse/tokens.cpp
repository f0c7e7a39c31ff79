#include "rdf/sparql/parse/tokens.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "rdf/store/source.hpp"

namespace wits::rdf {
namespace {

/// Each allows what those before it allow, in the grammar's PN_CHARS_BASE, VARNAME and PN_CHARS.
enum class Letters : std::uint8_t { base, start, variable, name, none };

Letters class_of(char32_t code) {
  if (code < 128) {
    const auto letter = static_cast<char>(code);
    if (is_letter(letter)) return Letters::base;
    if (letter == '_' || is_digit(letter)) return Letters::start;
    return letter == '-' ? Letters::name : Letters::none;
  }
  constexpr std::array<std::array<char32_t, 2>, 12> base{{{0xC0, 0xD6},
                                                          {0xD8, 0xF6},
                                                          {0xF8, 0x2FF},
                                                          {0x370, 0x37D},
                                                          {0x37F, 0x1FFF},
                                                          {0x200C, 0x200D},
                                                          {0x2070, 0x218F},
                                                          {0x2C00, 0x2FEF},
                                                          {0x3001, 0xD7FF},
                                                          {0xF900, 0xFDCF},
                                                          {0xFDF0, 0xFFFD},
                                                          {0x10000, 0xEFFFF}}};
  for (const auto& [least, most] : base) {
    if (code >= least && code <= most) return Letters::base;
  }
  const bool joins =
      code == 0xB7 || (code >= 0x300 && code <= 0x36F) || code == 0x203F || code == 0x2040;
  return joins ? Letters::variable : Letters::none;
}

bool is_hex(char letter) {
  return is_digit(letter) || ((letter | 32) >= 'a' && (letter | 32) <= 'f');
}

class Scanner {
 public:
  Scanner(std::string_view text, std::size_t offset) : text_(text), at_(offset) {}

  Token token() {
    while (is_space(peek()) || peek() == '#') {
      at_ = peek() == '#' ? std::min(text_.find_first_of("\r\n", at_), text_.size()) : at_ + 1;
    }
    const std::size_t start = at_;
    const Token::Kind kind = at_ == text_.size() ? Token::Kind::end : scan();
    return {kind, start, text_.substr(start, at_ - start)};
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  bool take(Letters allowed) {
    std::size_t after = at_ + 1;
    char32_t code = static_cast<unsigned char>(peek());
    if (code >= 128) code = take_code_point(text_, after = at_);
    if (class_of(code) > allowed) return false;
    at_ = after;
    return true;
  }

  bool take_local(Letters allowed) {
    std::size_t size = peek() == ':' ? 1 : 0;
    if (peek() == '%' && is_hex(peek(1)) && is_hex(peek(2))) size = 3;
    constexpr std::string_view escapable = "_~.-!$&'()*+,;=/?#@%";
    if (peek() == '\\' && escapable.find(peek(1)) != escapable.npos) size = 2;
    at_ += size;
    return size != 0 || take(allowed);
  }

  /// The rest of a name, which may hold full stops but not end in one.
  void take_name(bool is_local) {
    for (std::size_t end = at_;; end = at_) {
      while (peek() == '.') ++at_;
      if (is_local ? take_local(Letters::name) : take(Letters::name)) continue;
      at_ = end;
      return;
    }
  }

  Token::Kind scan() {
    const char first = peek();
    if (first == '"' || first == '\'') return scan_string();
    if (first == '<' && scan_iri()) return Token::Kind::iri;
    const std::size_t sign = first == '+' || first == '-' ? 1 : 0;
    if (is_digit(peek(sign)) || (peek(sign) == '.' && is_digit(peek(sign + 1)))) {
      at_ += sign;
      return scan_number();
    }
    if (first == '?' || first == '$') {
      ++at_;
      if (!take(Letters::start)) return first == '?' ? Token::Kind::symbol : Token::Kind::bad;
      while (take(Letters::variable)) {
      }
      return Token::Kind::variable;
    }
    if (first == '_' && peek(1) == ':') {
      at_ += 2;
      if (!take(Letters::start)) return Token::Kind::bad;
      take_name(false);
      return Token::Kind::blank;
    }
    if (first == '@' && is_letter(peek(1))) return scan_language();
    const std::size_t start = at_;
    return first == ':' || take(Letters::base) ? scan_name(start) : scan_symbol();
  }

  Token::Kind scan_name(std::size_t start) {
    take_name(false);
    if (peek() != ':') {
      at_ = start + std::min(text_.substr(start, at_ - start).find_first_of(".-"), at_ - start);
      return Token::Kind::word;
    }
    ++at_;
    if (take_local(Letters::start)) take_name(true);
    return Token::Kind::prefixed;
  }

  Token::Kind scan_language() {
    for (++at_; is_letter(peek());) ++at_;
    while (peek() == '-' && (is_letter(peek(1)) || is_digit(peek(1)))) {
      for (++at_; is_letter(peek()) || is_digit(peek());) ++at_;
    }
    return Token::Kind::language;
  }

  Token::Kind scan_symbol() {
    const char first = peek();
    const bool is_pair = (peek(1) == '=' && (first == '<' || first == '>' || first == '!')) ||
                         (peek(1) == first && (first == '&' || first == '|' || first == '^'));
    constexpr std::string_view symbols = "{}()[].,;*/+-=<>!|^";
    if (!is_pair && symbols.find(first) == symbols.npos) {
      take_code_point(text_, at_);
      return Token::Kind::bad;
    }
    at_ += is_pair ? 2 : 1;
    return Token::Kind::symbol;
  }

  bool scan_iri() {
    std::size_t size = 1;
    while (fits_iri(peek(size)) || peek(size) == '\\') ++size;
    if (peek(size) != '>') return false;
    at_ += size + 1;
    return true;
  }

  [[nodiscard]] std::size_t exponent_size(std::size_t ahead) const {
    if ((peek(ahead) | 32) != 'e') return 0;
    const std::size_t size = peek(ahead + 1) == '+' || peek(ahead + 1) == '-' ? 2 : 1;
    return is_digit(peek(ahead + size)) ? size : 0;
  }

  Token::Kind scan_number() {
    Token::Kind kind = Token::Kind::integer;
    while (is_digit(peek())) ++at_;
    if (peek() == '.' && (is_digit(peek(1)) || exponent_size(1) != 0)) {
      kind = Token::Kind::decimal;
      for (++at_; is_digit(peek());) ++at_;
    }
    if (exponent_size(0) == 0) return kind;
    for (at_ += exponent_size(0); is_digit(peek());) ++at_;
    return Token::Kind::real;
  }

  Token::Kind scan_string() {
    const char mark = peek();
    const bool is_long = peek(1) == mark && peek(2) == mark;
    const std::string_view quotes = text_.substr(at_, is_long ? 3 : 1);
    for (std::size_t at = at_ + quotes.size(); at < text_.size(); ++at) {
      if (text_[at] == mark && text_.substr(at).starts_with(quotes)) {
        at_ = at + quotes.size();
        return Token::Kind::string;
      }
      if (!is_long && (text_[at] == '\n' || text_[at] == '\r')) break;
      if (text_[at] == '\\') ++at;
    }
    ++at_;
    return Token::Kind::bad;
  }

  std::string_view text_;
  std::size_t at_;
};

}  // namespace

Token token_at(std::string_view text, std::size_t offset) { return Scanner(text, offset).token(); }

std::optional<std::string> unescaped(std::string_view text, bool is_string) {
  constexpr std::string_view letters = "tbnrf\"'\\";
  std::string plain;
  for (std::size_t at = text.find('\\'); at != text.npos; at = text.find('\\')) {
    plain += text.substr(0, at);
    const char letter = at + 1 < text.size() ? text[at + 1] : ' ';
    if (is_string && letters.find(letter) != letters.npos) {
      plain += "\t\b\n\r\f\"'\\"[letters.find(letter)];
      text.remove_prefix(at + 2);
      continue;
    }
    const std::size_t size = letter == 'u' ? 4 : 8;
    if ((letter | 32) != 'u' || at + 2 + size > text.size()) return {};
    const char* const digits = text.data() + at + 2;
    std::uint32_t code = 0;
    if (std::from_chars(digits, digits + size, code, 16).ptr != digits + size || code > 0x10FFFF ||
        (code >= 0xD800 && code <= 0xDFFF)) {
      return {};
    }
    std::array<char, 4> bytes{};
    plain.append(bytes.data(), put_code_point(bytes.data(), code));
    text.remove_prefix(at + 2 + size);
  }
  return plain += text;
}

}  // namespace wits::rdf
