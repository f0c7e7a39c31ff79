#include "formats/yaml/source.hpp"

#include <algorithm>
#include <locale>

#include "core/text.hpp"

namespace wits::yaml {
namespace {

constexpr std::size_t nowhere = std::string::npos;

const auto& unicode() {
  return std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(std::locale::classic());
}

/// Stops at the first unit that is not UTF-16, and puts a byte there that is not UTF-8.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto byte = [&](bool second) { return static_cast<unsigned char>(bytes[i + second]); };
    units += static_cast<char16_t>(byte(!big_endian) << 8 | byte(big_endian));
  }
  std::u8string text(units.size() * 3, u8'\0');
  std::mbstate_t state{};
  const char16_t* read = nullptr;
  char8_t* written = nullptr;
  unicode().out(state, units.data(), units.data() + units.size(), read, text.data(),
                text.data() + text.size(), written);
  const bool whole = read == units.data() + units.size();
  return std::string(text.data(), written) + (whole ? "" : "\xFF");
}

std::size_t first_byte_that_is_not_text(const std::string& text) {
  std::mbstate_t state{};
  const auto* const start = reinterpret_cast<const char8_t*>(text.data());
  const auto end = text.begin() + unicode().length(state, start, start + text.size(), text.size());
  const auto control = std::find_if(text.begin(), end, [](unsigned char byte) {
    return byte < ' ' && byte != '\n' && byte != '\t';
  });
  return control == text.end() ? nowhere : control - text.begin();
}

bool is_one_of(char letter, std::string_view letters) { return letters.find(letter) != nowhere; }

/// The first sign on a line that YAML keeps for itself: at the start of a value, or inside
/// brackets.
std::size_t misused_sign(std::string_view line) {
  bool value_may_start = true;
  bool in_brackets = false;
  for (std::size_t i = 0; i < line.size() && line.substr(i, 2) != " #"; ++i) {
    if (line[i] == ' ') continue;
    if (is_one_of(line[i], value_may_start ? "!@`%" : in_brackets ? "?[{" : "")) return i;
    if (value_may_start && is_one_of(line[i], "\"'")) i = line.find(line[i], i + 1);
    if (i == nowhere) break;
    in_brackets = in_brackets || (value_may_start && is_one_of(line[i], "[{"));
    value_may_start = (in_brackets && is_one_of(line[i], "[{,")) || line.substr(i, 2) == ": " ||
                      (value_may_start && line.substr(i, 2) == "- ");
  }
  return nowhere;
}

/// yaml-cpp refuses a tab even on a line that holds nothing, or only a comment.
void untab_empty_lines(std::string& text) {
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t first = std::min(text.find_first_not_of(" \t", start), text.size());
    if (first == text.size() || is_one_of(text[first], "\n#")) {
      std::fill_n(&text[start], first - start, ' ');
    }
    start = std::min(text.find('\n', first), text.size()) + 1;
  }
}

}  // namespace

std::string reserved_start(char sign) {
  return join("an unquoted value cannot begin with '", sign, "' in YAML");
}

std::optional<Source> Source::decode(std::string_view bytes, const std::string& path,
                                     Diagnostics& problems) {
  std::string converted;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    converted = from_utf16(bytes, bytes.front() == '\xFE');
    bytes = converted;
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  Source source;
  source.location_ = {in_file(path).file, 1, 1};
  for (std::size_t end = 0; (end = bytes.find('\r')) != nowhere;) {
    source.text_.append(bytes.substr(0, end)) += '\n';
    bytes.remove_prefix(end + (bytes.substr(end, 2) == "\r\n" ? 2 : 1));
  }
  source.text_ += bytes;
  if (const std::size_t bad = first_byte_that_is_not_text(source.text_); bad != nowhere) {
    problems.error(source.locate(bad), "this is not UTF-8 text", "save the file as UTF-8");
    return std::nullopt;
  }
  untab_empty_lines(source.text_);
  return source;
}

Location Source::locate(std::size_t offset) {
  offset = std::min(offset, text_.size());
  const auto starts_letter = [](char byte) { return (byte & 0xC0) != 0x80; };
  bool line_changed = false;
  for (; located_ > offset; --located_) {
    const char byte = text_[located_ - 1];
    line_changed = line_changed || byte == '\n';
    location_.line -= byte == '\n' ? 1 : 0;
    location_.column -= starts_letter(byte) ? 1 : 0;
  }
  if (line_changed) {
    located_ = offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
    location_.column = 1;
  }
  for (; located_ < offset; ++located_) {
    location_.column += starts_letter(text_[located_]) ? 1 : 0;
    if (text_[located_] != '\n') continue;
    ++location_.line;
    location_.column = 1;
  }
  return location_;
}

std::size_t Source::past_anchor(std::size_t offset) const {
  if (at(offset) != '&') return offset;
  return std::min(text_.find_first_not_of(" \t\n", text_.find_first_of(" \t\n", offset)),
                  text_.size());
}

std::size_t Source::block_start(std::size_t offset) const {
  return std::min(text_.find_first_not_of(" \n", text_.find('\n', offset)), text_.size());
}

std::size_t Source::closing_quote(std::size_t offset) const {
  const char mark = at(offset);
  for (std::size_t i = offset + 1; i < text_.size(); ++i) {
    if (mark == '"' ? text_[i] == '\\' : text_[i] == mark && at(i + 1) == mark) {
      ++i;
    } else if (text_[i] == mark) {
      return i;
    }
  }
  return nowhere;
}

bool Source::indented_with_tab(std::size_t offset) const {
  bool tab = false;
  for (; offset > 0 && is_one_of(at(offset - 1), " \t"); --offset) tab |= at(offset - 1) == '\t';
  return tab && (offset == 0 || at(offset - 1) == '\n');
}

Diagnostic Source::explain(std::size_t offset, const std::string& complaint) {
  offset = std::min(offset, text_.size());
  const std::size_t start = offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
  const auto line = std::string_view(text_).substr(start, text_.find('\n', start) - start);
  const std::string_view before = trim(line.substr(0, offset - start));
  const auto problem = [&](std::size_t place, std::string message, std::string hint) {
    return Diagnostic{locate(place), Severity::error, std::move(message), std::move(hint)};
  };
  const auto says = [&](const char* words) { return complaint.find(words) != nowhere; };

  if (const std::size_t first = line.find_first_not_of(" \t"); line.find('\t') < first) {
    return problem(start + first, tab_problem, tab_hint);
  }
  if (const std::size_t colon = text_.find(":\u00A0"); colon < start + line.size()) {
    return problem(colon + 1, "YAML does not take this no-break space for a space", "retype it");
  }
  if (const std::size_t sign = misused_sign(line); sign != nowhere) {
    if (!is_one_of(line[sign], "?[{")) {
      return problem(start + sign, reserved_start(line[sign]), quote_it);
    }
    return problem(start + sign,
                   join("an unquoted value inside { } or [ ] cannot hold '", line[sign], "'"),
                   join(quote_it, ", or add the missing comma or colon"));
  }
  if (says("anchor") || says("alias")) {
    return problem(offset, "an unquoted '*' or '&' begins an alias or an anchor, and " + complaint,
                   join("define '&name' before '*name', or ", quote_it));
  }
  if (says("escape")) {
    return problem(offset, complaint, "inside double quotes, write a backslash as \\\\");
  }
  if (at(offset) == ':' && before.find(": ") != nowhere) {
    return problem(offset, "an unquoted value cannot hold ': ' in YAML", quote_it);
  }
  if (!before.empty() && is_one_of(before.back(), "\"'") && !is_one_of(at(offset), ",]}\n")) {
    return problem(offset, "the value goes on after its closing quote", quote_it);
  }
  return problem(offset, "this is not valid YAML: " + complaint,
                 says("flow") ? "check that each { and [ is closed, with commas between the items"
                              : "check the indentation, and that each key has ': ' after it");
}

}  // namespace wits::yaml
