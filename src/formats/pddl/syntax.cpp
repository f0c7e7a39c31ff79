#include "formats/pddl/syntax.hpp"

#include <utility>

#include "core/text.hpp"

namespace wits::pddl {
namespace {

class Parser {
 public:
  explicit Parser(const Document& document) : document_(document), rest_(*document.text) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  }

  /// The forms at the top of the file.
  Result<std::vector<Form>> run() {
    std::vector<Form> open(1);
    for (skip_blanks(); !rest_.empty(); skip_blanks()) {
      Form form{.line = line_, .column = column_};
      if (rest_.front() == '(') {
        if (open.size() > max_nesting) {
          return fail(form, join("parentheses nest deeper than ", max_nesting, " levels"));
        }
        take(1);
        open.push_back(std::move(form));
        continue;
      }
      if (rest_.front() == ')') {
        if (open.size() == 1) return fail(form, "this ')' closes nothing");
        take(1);
        form = std::move(open.back());
        open.pop_back();
      } else if (form.word = take_word(); form.word.empty()) {
        return fail(form, "a control character is not PDDL", "save the file as UTF-8 text");
      }
      open.back().items.push_back(std::move(form));
    }
    if (open.size() > 1) return fail(unclosed(open.back()), "this '(' is never closed");
    return std::move(open[0].items);
  }

 private:
  /// A section that swallowed the next one is a better guess than the `define` around them.
  static const Form& unclosed(const Form& innermost) {
    for (const Form& section : innermost.items) {
      if (!section.head().starts_with(':')) continue;
      for (const Form& item : section.items) {
        if (item.head().starts_with(':')) return section;
      }
    }
    return innermost;
  }

  [[nodiscard]] Diagnostics fail(const Form& form, std::string message,
                                 std::string hint = {}) const {
    Diagnostics diagnostics;
    diagnostics.error(document_.at(form), std::move(message), std::move(hint));
    return diagnostics;
  }

  [[nodiscard]] std::size_t blank_length(std::size_t at) const {
    if (rest_[at] == ' ' || (rest_[at] >= '\t' && rest_[at] <= '\r')) return 1;
    return rest_[at] == '\xC2' && rest_.substr(at + 1).starts_with('\xA0') ? 2 : 0;
  }

  void take(std::size_t length) {
    for (; length > 0; --length) {
      const char letter = rest_.front();
      rest_.remove_prefix(1);
      if (letter == '\n' || (letter == '\r' && !rest_.starts_with('\n'))) {
        ++line_;
        column_ = 1;
      } else if ((letter & 0xC0) != 0x80) {
        ++column_;
      }
    }
  }

  void skip_blanks() {
    while (!rest_.empty()) {
      const std::size_t length = rest_.front() == ';'
                                     ? std::min(rest_.find_first_of("\r\n"), rest_.size())
                                     : blank_length(0);
      if (length == 0) return;
      take(length);
    }
  }

  std::string_view take_word() {
    std::size_t length = 0;
    for (; length < rest_.size() && blank_length(length) == 0; ++length) {
      const auto letter = static_cast<unsigned char>(rest_[length]);
      const bool starts_variable = letter == '?' && length > 0;
      if (letter < ' ' || letter == '(' || letter == ')' || letter == ';' || starts_variable) break;
    }
    const std::string_view word = rest_.substr(0, length);
    take(length);
    return word;
  }

  const Document& document_;
  std::string_view rest_;
  std::uint32_t line_ = 1;
  std::uint32_t column_ = 1;
};

bool is_definition(const Form& form) {
  if (form.head() != "define" || form.items.size() < 2) return false;
  const Form& title = form.items[1];
  return (title.head() == "domain" || title.head() == "problem") && title.items.size() == 2 &&
         !title.items[1].is_list();
}

}  // namespace

const Form* Document::domain_named() const {
  for (const Form& section : sections()) {
    if (section.head() == ":domain" && section.items.size() == 2 && !section.items[1].is_list()) {
      return &section.items[1];
    }
  }
  return nullptr;
}

Result<Document> parse(std::string text, std::string file) {
  for (char& letter : text) letter = lower_case(letter);
  Document document{.file = in_file(std::move(file)).file,
                    .text = std::make_shared<const std::string>(std::move(text))};
  auto forms = Parser(document).run();
  if (!forms) return forms.diagnostics();
  // Files of the first competitions start with a line for Lisp.
  std::erase_if(*forms, [](const Form& form) { return form.head() == "in-package"; });
  Diagnostics diagnostics;
  if (forms->empty() || !is_definition(forms->front())) {
    diagnostics.error(forms->empty() ? Location{document.file, 1, 1} : document.at(forms->front()),
                      "expected (define (domain NAME) ...) or (define (problem NAME) ...)");
  } else if (forms->size() > 1) {
    diagnostics.error(document.at((*forms)[1]), "this comes after the end of the definition",
                      "a file holds one domain or one problem; look for an extra ')' above");
  }
  if (!diagnostics.ok()) return diagnostics;
  document.definition = std::move(forms->front());
  return document;
}

}  // namespace wits::pddl
