#include "rules/dialect/tokens.hpp"

#include <algorithm>
#include <charconv>

#include "core/text.hpp"

namespace wits::asp {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return lower_case(letter) >= 'a' && lower_case(letter) <= 'z'; }
bool continues_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

}  // namespace

Location Places::at(std::size_t offset) {
  if (offset < offset_) offset_ = lines_ = columns_ = 0;
  if (offset_ == 0 && offset >= 3 && text().starts_with(byte_order_mark)) offset_ = 3;
  for (; offset_ < std::min(offset, text().size()); ++offset_) {
    const char byte = text()[offset_];
    if (byte == '\n' || (byte == '\r' && !text().substr(offset_).starts_with("\r\n"))) {
      ++lines_;
      columns_ = 0;
    } else if (!continues_letter(byte)) {
      ++columns_;
    }
  }
  const Location& start = source_.start;
  return {start.file, std::max(start.line, 1U) + lines_,
          (lines_ == 0 ? std::max(start.column, 1U) : 1) + columns_};
}

Scanner::Scanner(const Source& source, Diagnostics& diagnostics)
    : text_(source.text), places_(source), diagnostics_(diagnostics) {
  if (sees("\xFF\xFE") || sees("\xFE\xFF")) {
    refuse(0, "the file is in UTF-16", "save it as UTF-8");
    at_ = text_.size();
  }
}

void Scanner::refuse(std::size_t offset, std::string cause, std::string hint) {
  if (diagnostics_.full()) return;
  diagnostics_.error(places_.at(offset), std::move(cause), std::move(hint));
}

Token Scanner::next() {
  while (true) {
    skip_gap();
    const std::size_t start = at_;
    if (at_ == text_.size()) return {Word::end, text_.substr(at_)};
    const Word kind = scan_word();
    const std::string_view word = text_.substr(start, at_ - start);
    if (kind != Word::end) return {kind, word};
    if (diagnostics_.full()) continue;
    refuse(start, join("unexpected character ", quote(word)),
           "names take only English letters, digits and '_'; other text needs double quotes");
  }
}

void Scanner::skip_gap() {
  while (at_ < text_.size()) {
    const char letter = text_[at_];
    if (letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r') {
      ++at_;
    } else if (letter == '%') {
      if (!sees("%*") || !skip_block_comment()) {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      }
    } else if (sees(byte_order_mark)) {
      at_ += byte_order_mark.size();
    } else if (sees("\xC2\xA0")) {  // A space that does not break, as pasted from the web.
      at_ += 2;
    } else {
      break;
    }
  }
}

/// clingo's block comments nest. To DLV, `%*` is a line comment: so is one that nothing closes.
bool Scanner::skip_block_comment() {
  constexpr int most_searches = 16;  // Each may read the rest of the file.
  if (failed_searches_ == most_searches || std::ranges::binary_search(unclosed_, at_)) return false;
  std::vector<std::size_t> open;
  for (std::size_t at = at_; at < text_.size(); ++at) {
    const std::string_view pair = text_.substr(at, 2);
    if (pair == "%*") {
      open.push_back(at++);
    } else if (pair == "*%") {
      open.pop_back();
      if (++at; open.empty()) {
        at_ = at + 1;
        return true;
      }
    } else if (pair[0] == '%') {
      at = std::min(text_.find('\n', at), text_.size());
    }
  }
  unclosed_ = std::move(open);
  ++failed_searches_;
  return false;
}

void Scanner::skip_name() {
  while (at_ < text_.size() &&
         (is_letter(text_[at_]) || is_digit(text_[at_]) || sees("_") || sees("'"))) {
    ++at_;
  }
}

/// Gives `end` for what is no word.
Word Scanner::scan_word() {
  const std::size_t start = at_;
  const char first = text_[at_];
  if (first == '"') {
    scan_string();
    return Word::string;
  }
  if (is_digit(first)) {
    if (sees("0x") || sees("0o") || sees("0b")) skip_name();
    while (at_ < text_.size() && is_digit(text_[at_])) ++at_;
    return Word::number;
  }
  if (is_letter(first) || first == '_' || first == '#') {
    ++at_;
    skip_name();
    if (first == '#') return Word::directive;
    const std::string_view word = text_.substr(start, at_ - start);
    const std::size_t letter = word.find_first_not_of("_'");
    return letter != std::string_view::npos && word[letter] >= 'a' ? Word::name : Word::variable;
  }
  for (const std::string_view pair : {":-", ":~", "..", "**", "<=", ">=", "!=", "<>", "=="}) {
    if (first != pair[0] || !sees(pair)) continue;
    at_ += 2;
    return Word::mark;
  }
  ++at_;
  if (std::string_view(".,;:()[]{}|+-*/\\^?&~@<>=").find(first) != std::string_view::npos) {
    return Word::mark;
  }
  while (at_ < text_.size() && continues_letter(text_[at_])) ++at_;
  return Word::end;
}

void Scanner::scan_string() {
  const std::size_t start = at_++;
  for (; at_ < text_.size() && text_[at_] != '\n'; ++at_) {
    if (text_[at_] == '"') {
      ++at_;
      return;
    }
    if (text_[at_] == '\0') refuse(at_, "a string cannot hold a NUL character", "remove it");
    if (text_[at_] != '\\') continue;
    if (sees("\\\\") || sees("\\\"") || sees("\\n")) {
      ++at_;
    } else {
      refuse(at_, R"(a string has only the escapes \\, \" and \n)", R"(write \\ for a backslash)");
    }
  }
  refuse(start, "the string does not end on its line", R"(close it, or write \n for a line break)");
}

std::int64_t number_value(std::string_view digits) {
  int base = 10;
  if (digits.size() > 1 && !is_digit(digits[1])) {
    base = digits[1] == 'x' ? 16 : digits[1] == 'o' ? 8 : 2;
    digits.remove_prefix(2);
  }
  std::uint32_t value = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  return error == std::errc() && end == digits.data() + digits.size() ? value : INT64_C(1) << 32;
}

}  // namespace wits::asp
