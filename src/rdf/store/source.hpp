#pragma once

// What the readers of RDF and of SPARQL share.

#include <string>
#include <string_view>

#include "wits/diagnostics.hpp"

namespace wits::rdf {

/// Turns places in a text into lines and columns of its file; quickly if asked in order.
class Locator {
 public:
  Locator(std::string_view text, const Location& start, std::uint32_t indent = 0);

  Location at(std::size_t offset);

 private:
  std::string_view text_;
  Location start_;
  std::uint32_t indent_;
  Location last_;
  std::size_t offset_ = 0;
};

std::string_view without_bom(std::string_view text);
/// Where the first byte is that is not UTF-8; the size of the text if there is none.
std::size_t end_of_utf8(std::string_view text);
/// Reports a text that is not UTF-8.
bool check_utf8(std::string_view text, Locator& locator, Diagnostics& diagnostics);

/// The code point at `at`, which moves past it. A byte that starts none counts as U+FFFD.
char32_t take_code_point(std::string_view text, std::size_t& at);
/// Writes up to four bytes, and gives their end.
char* put_code_point(char* to, char32_t code);
constexpr bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

/// Advice if the word at `offset` is a common slip, such as a curly quote; else empty.
std::string hint_for_slip(std::string_view text, std::size_t offset);
/// Advice for a prefix that was not declared.
std::string hint_for_prefix(std::string_view name, const std::vector<std::string_view>& known);

bool has_scheme(std::string_view iri);
/// Whether an IRI may hold this byte.
constexpr bool fits_iri(char letter) {
  return static_cast<unsigned char>(letter) > ' ' && letter != '<' && letter != '>' &&
         letter != '"' && letter != '{' && letter != '}' && letter != '|' && letter != '^' &&
         letter != '`' && letter != '\\';
}
constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_letter(char letter) { return (letter | 32) >= 'a' && (letter | 32) <= 'z'; }
constexpr bool is_space(char letter) {
  return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
}

}  // namespace wits::rdf
