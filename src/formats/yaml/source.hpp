#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "wits/diagnostics.hpp"

namespace wits::yaml {

/// The text of a YAML file as UTF-8 with `\n` line ends, and what can be told from looking at it.
/// Offsets count its bytes.
class Source {
 public:
  /// Nothing if the bytes are not text.
  static std::optional<Source> decode(std::string_view bytes, const std::string& path,
                                      Diagnostics& problems);

  [[nodiscard]] const std::string& text() const { return text_; }
  /// `\0` past the end.
  [[nodiscard]] char at(std::size_t offset) const {
    return offset < text_.size() ? text_[offset] : '\0';
  }
  /// Columns count letters, as editors do. It is quickest for offsets that increase.
  Location locate(std::size_t offset);

  /// Where a value's own text begins, past its anchor.
  [[nodiscard]] std::size_t past_anchor(std::size_t offset) const;
  /// The first letter of the `|` or `>` block whose header is at `offset`.
  [[nodiscard]] std::size_t block_start(std::size_t offset) const;
  /// The quote that closes the one at `offset`; `npos` if none does.
  [[nodiscard]] std::size_t closing_quote(std::size_t offset) const;
  /// Whether only blanks, with a tab among them, stand before `offset` on its line.
  [[nodiscard]] bool indented_with_tab(std::size_t offset) const;
  /// The likely mistake behind a syntax error that the parser met at `offset`.
  Diagnostic explain(std::size_t offset, const std::string& complaint);

 private:
  std::string text_;
  std::size_t located_ = 0;
  Location location_;
};

inline constexpr const char* quote_it = "put the whole value in double quotes";
inline constexpr const char* tab_problem = "a tab is used for indentation";
inline constexpr const char* tab_hint = "indent with spaces";

/// The complaint about an unquoted value that begins with one of YAML's own signs.
std::string reserved_start(char sign);

}  // namespace wits::yaml
