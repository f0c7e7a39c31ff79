#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace wits::rdf {

/// A regular expression with XPath's flags. It matches in time linear in the text.
class Regex {
 public:
  /// The match and its first nine groups.
  using Groups = std::array<std::string_view, 10>;

  Regex(std::string_view pattern, std::string_view flags);
  Regex(const Regex&) = delete;
  ~Regex();

  /// Why it cannot be used; else empty.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  /// The most steps that a byte of text can take.
  [[nodiscard]] std::size_t size() const;
  /// Whether it has the flag `q`, under which a replacement is plain text too.
  [[nodiscard]] bool is_literal() const { return is_literal_; }
  [[nodiscard]] bool occurs_in(std::string_view text) const;
  /// Finds the first match at or after `from`.
  bool find(std::string_view text, std::size_t from, Groups& groups) const;

 private:
  std::unique_ptr<re2::RE2> compiled_;
  std::string problem_;
  bool is_literal_;
};

}  // namespace wits::rdf
