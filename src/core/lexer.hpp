#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wits {

struct Token {
  enum class Sort : std::uint8_t { end, integer, real, truth, string, name, sign, error };

  Sort sort = Sort::end;
  std::string text;  ///< A sign, a name, a string's contents, or the cause of an error.
  double number = 0;
  std::uint32_t offset = 0;
  const char* hint = "";  ///< For an error.
};

/// Cuts an expression into tokens.
class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) {}

  Token next();

 private:
  Token number();
  Token name();
  Token quoted(Token::Sort sort);
  Token sign();
  void skip_name_letters();
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
  }

  std::string_view source_;
  std::size_t at_ = 0;
};

}  // namespace wits
