#pragma once

// One rule or directive: its tokens, the changes to them, and its literals.

#include <string>
#include <vector>

#include "rules/dialect/tokens.hpp"

namespace wits::asp {

/// Brackets nest no deeper than this, and a term has no more operators.
inline constexpr std::size_t max_nesting = 200;

struct Item : Token {
  std::size_t partner = 0;  ///< The bracket or `|` that closes this one; else its own index.
  bool ends_term = false;
  bool replaced = false;
  std::string before;
  std::string replacement;
  std::string after;

  void replace(std::string with) {
    replaced = true;
    replacement = std::move(with);
  }
};

/// Its tokens from `first` up to `last`.
struct Part {
  enum class Role : std::uint8_t {
    head,
    body,   ///< Also a condition.
    tuple,  ///< A term of an aggregate's element, of a weight or of `#show`.
    bound,  ///< Beside an aggregate's braces.
  };

  std::size_t first = 0;
  std::size_t last = 0;
  Role role = Role::body;
  bool local = false;    ///< Inside braces or a condition.
  bool negated = false;  ///< `not` stands before `first`.
  bool is_atom = false;
};

struct Statement {
  std::vector<Item> items;
  std::size_t stop = 0;  ///< The full stop, which a weight in brackets may follow.
  std::vector<Part> parts;

  Item& operator[](std::size_t index) { return items[index]; }
  /// Whether there is such a token, and it is `word`.
  [[nodiscard]] bool has(std::size_t index, std::string_view word) const {
    return index < items.size() && items[index].is(word);
  }
  [[nodiscard]] bool follows_term(std::size_t index) const {
    return index > 0 && items[index - 1].ends_term;
  }
  /// The next token that is not inside this one's brackets.
  [[nodiscard]] std::size_t beyond(std::size_t index) const { return items[index].partner + 1; }
};

/// Cuts a source into statements whose brackets match. It reports and skips the others.
class StatementReader {
 public:
  StatementReader(const Source& source, Diagnostics& diagnostics);
  /// False at the end of the source.
  bool next(Statement& statement);

 private:
  bool read(Statement& statement);
  bool take(Statement& statement);
  bool refuse(const Token& token, std::string cause, std::string hint);

  Scanner scanner_;
  Places places_;
  Diagnostics& diagnostics_;
  Token ahead_;
  std::vector<std::size_t> open_;
};

/// Fills `statement.parts`.
void find_parts(Statement& statement);

}  // namespace wits::asp
