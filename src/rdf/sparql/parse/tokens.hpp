#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wits::rdf {

struct Token {
  enum class Kind : std::uint8_t {
    end,
    bad,
    iri,
    prefixed,
    blank,
    variable,
    string,
    language,
    integer,
    decimal,
    real,
    word,
    symbol,
  };

  Kind kind = Kind::end;
  std::size_t offset = 0;
  std::string_view text;  ///< As written.

  [[nodiscard]] bool is_number() const { return kind >= Kind::integer && kind <= Kind::real; }
};

/// The first token of SPARQL at or after `offset`. The text must be UTF-8.
Token token_at(std::string_view text, std::size_t offset);

/// The text with its backslash escapes undone: `\u` and `\U`, and those of a string if it is one.
/// Nothing if it has any other.
std::optional<std::string> unescaped(std::string_view text, bool is_string);

}  // namespace wits::rdf
