#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wits/diagnostics.hpp"

namespace wits {

inline constexpr std::uint32_t max_expression_depth = 200;

/// An expression as written, before names and types are looked at.
struct Syntax {
  enum class Form : std::uint8_t {
    integer,
    real,
    truth,
    string,
    name,        ///< `text`, with a leading `@` if it has one.
    member,      ///< `operands[0].text`
    index,       ///< `operands[0][operands[1], ...]`
    call,        ///< `text(operands...)`
    list,        ///< `[operands...]`
    unary,       ///< `text` is the operator.
    binary,      ///< The same.
    comparison,  ///< A chain of `operands`, with `comparisons` between them.
    choice,      ///< `operands[0] ? operands[1] : operands[2]`
    assignment,  ///< `operands[0] text operands[1]`
    statements,
  };

  Form form = Form::integer;
  std::string text;
  double number = 0;
  std::vector<Syntax> operands;
  std::vector<std::string> comparisons;
  std::uint32_t offset = 0;  ///< Of its operator or first letter, in bytes.
  std::uint32_t depth = 1;

  /// `a.b.c` for a name and its members; nothing for any other form.
  [[nodiscard]] std::optional<std::string> dotted_name() const;
};

/// Parses `source`, which begins at `where`. On an error it gives nothing and adds a diagnostic.
std::optional<Syntax> parse_expression(std::string_view source, const Location& where,
                                       Diagnostics& diagnostics);

/// Where the byte `offset` of `source` lies, given that `source` begins at `where`.
Location locate(std::string_view source, const Location& where, std::uint32_t offset);

/// Whether `text` can stand as a name without backticks.
bool is_plain_name(std::string_view text);

}  // namespace wits
