#include "rdf/store/source.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstring>

#include "core/text.hpp"

namespace wits::rdf {
namespace {

/// The size of the code point that `text` starts with; negative if there is none.
std::ptrdiff_t decode(std::string_view text, utf8proc_int32_t& code) {
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                          static_cast<utf8proc_ssize_t>(text.size()), &code);
}

}  // namespace

Locator::Locator(std::string_view text, const Location& start, std::uint32_t indent)
    : text_(text),
      start_{start.file, std::max(start.line, 1U), std::max(start.column, 1U)},
      indent_(indent),
      last_(start_) {}

Location Locator::at(std::size_t offset) {
  if (offset < offset_) {
    last_ = start_;
    offset_ = 0;
  }
  for (; offset_ < std::min(offset, text_.size()); ++offset_) {
    const char letter = text_[offset_];
    if (letter == '\n' || (letter == '\r' && !text_.substr(offset_).starts_with("\r\n"))) {
      ++last_.line;
      last_.column = indent_ + 1;
    } else if (!is_continuation(letter)) {
      ++last_.column;
    }
  }
  return last_;
}

std::string_view without_bom(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::size_t end_of_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    std::uint64_t word = 0x80;
    if (at + sizeof word <= text.size()) std::memcpy(&word, text.data() + at, sizeof word);
    utf8proc_int32_t code = 0;
    const std::ptrdiff_t size =
        (word & 0x8080808080808080) == 0 ? 8 : decode(text.substr(at), code);
    if (size < 0) return at;
    at += static_cast<std::size_t>(size);
  }
  return text.size();
}

bool check_utf8(std::string_view text, Locator& locator, Diagnostics& diagnostics) {
  const std::size_t end = end_of_utf8(text);
  if (end == text.size()) return true;
  diagnostics.error(locator.at(end), "this is not UTF-8", "save the file with the encoding UTF-8");
  return false;
}

char32_t take_code_point(std::string_view text, std::size_t& at) {
  utf8proc_int32_t code = 0;
  const std::ptrdiff_t size = decode(text.substr(at), code);
  at += size > 0 ? static_cast<std::size_t>(size) : 1;
  return size > 0 ? static_cast<char32_t>(code) : 0xFFFD;
}

char* put_code_point(char* to, char32_t code) {
  return to + utf8proc_encode_char(static_cast<utf8proc_int32_t>(code),
                                   reinterpret_cast<utf8proc_uint8_t*>(to));
}

std::string hint_for_slip(std::string_view text, std::size_t offset) {
  constexpr std::size_t reach = 200;
  offset = std::min(offset, text.size());
  std::size_t from = offset;
  std::size_t to = offset;
  while (from > 0 && offset - from < reach && !is_space(text[from - 1])) --from;
  while (to < text.size() && to - offset < reach && !is_space(text[to])) ++to;
  const std::string_view word = text.substr(from, to - from);
  const auto has = [word](std::string_view part) { return word.find(part) != word.npos; };
  if (has("\u201C") || has("\u201D") || has("\u2018") || has("\u2019") || has("\u201E")) {
    return "replace the curly quotes with straight ones, as in \"text\"";
  }
  if (has("\u00A0")) return "replace the no-break space with a plain one";
  if (has("://") && !has("<") && !has("\"")) {
    return "put the IRI in angle brackets, as in <http://example.org/name>";
  }
  if (has("://") && has("<") && !has(">"))
    return "close the IRI with '>', and write a space as %20";
  return {};
}

std::string hint_for_prefix(std::string_view name, const std::vector<std::string_view>& known) {
  for (const std::string_view scheme : {"http", "https", "urn", "file", "mailto"}) {
    if (name == scheme) return join("put the IRI in angle brackets, as in <", name, ":...>");
  }
  std::string hint = did_you_mean(name, known);
  return hint.empty() ? join("declare it first, as in PREFIX ", name.substr(0, 40), ": <...>")
                      : hint;
}

}  // namespace wits::rdf
