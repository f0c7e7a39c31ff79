#pragma once

// The words of an ASP file, in clingo's spelling or DLV's.

#include <string_view>
#include <vector>

#include "rules/dialect/program.hpp"

namespace wits::asp {

enum class Word : std::uint8_t { end, name, variable, number, string, directive, mark };

struct Token {
  Word kind = Word::end;
  std::string_view text;  ///< Lies in the source.

  [[nodiscard]] bool is(std::string_view word) const { return text == word; }
};

/// Finds lines and columns, quickly when offsets rise.
class Places {
 public:
  explicit Places(const Source& source) : source_(source) {}
  Location at(std::size_t offset);
  Location of(const Token& token) { return at(std::size_t(token.text.data() - text().data())); }
  [[nodiscard]] std::string_view text() const { return source_.text; }

 private:
  const Source& source_;
  std::size_t offset_ = 0;
  std::uint32_t lines_ = 0;
  std::uint32_t columns_ = 0;
};

/// Skips a byte-order mark, spaces and comments, and reports and skips what is no word.
class Scanner {
 public:
  Scanner(const Source& source, Diagnostics& diagnostics);
  Token next();

 private:
  void skip_gap();
  bool skip_block_comment();
  Word scan_word();
  void scan_string();
  void skip_name();
  void refuse(std::size_t offset, std::string cause, std::string hint);
  [[nodiscard]] bool sees(std::string_view word) const {
    return text_.substr(at_).starts_with(word);
  }

  std::string_view text_;
  Places places_;
  Diagnostics& diagnostics_;
  std::size_t at_ = 0;
  std::vector<std::size_t> unclosed_;  ///< Where a `%*` is known to open no block.
  int failed_searches_ = 0;
};

/// The value of a number token; anything huge or malformed gives more than 32 bits hold.
std::int64_t number_value(std::string_view digits);

}  // namespace wits::asp
