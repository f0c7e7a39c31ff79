#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wits/diagnostics.hpp"

namespace wits::pddl {

inline constexpr std::size_t max_nesting = 100;

/// A word in lower case, or a list in parentheses.
struct Form {
  std::string_view word;  ///< Empty for a list.
  std::vector<Form> items;
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  [[nodiscard]] bool is_list() const { return word.empty(); }
  /// The word that a list starts with, if any.
  [[nodiscard]] std::string_view head() const { return items.empty() ? "" : items[0].word; }
  /// What follows a list's first item.
  [[nodiscard]] std::span<const Form> rest() const {
    return std::span(items).subspan(items.empty() ? 0 : 1);
  }
};

/// A file that holds one `(define (domain NAME) ...)` or `(define (problem NAME) ...)`.
struct Document {
  std::shared_ptr<const std::string> file;
  std::shared_ptr<const std::string> text;  ///< What the words point into.
  Form definition;

  [[nodiscard]] bool is_domain() const { return definition.items[1].head() == "domain"; }
  [[nodiscard]] std::string_view name() const { return definition.items[1].items[1].word; }
  [[nodiscard]] std::span<const Form> sections() const { return definition.rest().subspan(1); }
  /// The form after `:domain` in a problem, or null.
  [[nodiscard]] const Form* domain_named() const;
  [[nodiscard]] Location at(const Form& form) const { return {file, form.line, form.column}; }
};

Result<Document> parse(std::string text, std::string file);

}  // namespace wits::pddl
