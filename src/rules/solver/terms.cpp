#include "rules/solver/terms.hpp"

#include <algorithm>
#include <vector>

namespace wits::asp {
namespace {

/// What comes before a term's arguments.
struct TermHead {
  std::string_view text;
  std::uint32_t arity = 0;
  std::size_t size = 0;  ///< 0 if the bytes are malformed.
};

bool read_count(std::string_view bytes, std::size_t& at, std::uint32_t& count) {
  count = 0;
  for (int shift = 0; shift < 32 && at < bytes.size(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes[at++]);
    count |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return true;
  }
  return false;
}

TermHead head_of(std::string_view bytes) {
  if (bytes.empty()) return {};
  TermHead head;
  std::size_t at = 1;
  const auto kind = static_cast<TermKind>(bytes[0]);
  switch (kind) {
    case TermKind::infimum:
    case TermKind::supremum: break;
    case TermKind::number: at += 4; break;
    case TermKind::interval: at += 8; break;
    case TermKind::one_of:
      if (!read_count(bytes, at, head.arity)) return {};
      break;
    case TermKind::string:
    case TermKind::function:
    case TermKind::negated: {
      std::uint32_t length = 0;
      if (!read_count(bytes, at, length) || length > bytes.size() - at) return {};
      head.text = {bytes.data() + at, length};
      at += length;
      if (kind != TermKind::string && !read_count(bytes, at, head.arity)) return {};
      break;
    }
    default: return {};
  }
  head.size = at <= bytes.size() ? at : 0;
  return head;
}

std::int32_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t bits = 0;
  for (std::size_t place = 4; place-- > 0;) bits = bits << 8 | std::uint8_t(bytes[at + place]);
  return static_cast<std::int32_t>(bits);
}

void spell_string(std::string_view text, std::string& out) {
  out += '"';
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || letter == '\n') out += '\\';
    out += letter == '\n' ? 'n' : letter;
  }
  out += '"';
}

void spell_term(Term term, std::string& out) {
  switch (term.kind()) {
    case TermKind::infimum: out += "#inf"; return;
    case TermKind::supremum: out += "#sup"; return;
    case TermKind::number: out += std::to_string(term.number()); return;
    case TermKind::string: spell_string(term.text(), out); return;
    case TermKind::interval:
      out += std::to_string(term.number()) + ".." + std::to_string(term.last());
      return;
    case TermKind::negated: out += '-'; break;
    default: break;
  }
  out += term.text();
  if (term.arity() == 0 && !term.text().empty()) return;
  const bool is_pool = term.kind() == TermKind::one_of;
  out += '(';
  for (bool first = true; const Term argument : term.arguments()) {
    if (!std::exchange(first, false)) out += is_pool ? ';' : ',';
    spell_term(argument, out);
  }
  out += !is_pool && term.text().empty() && term.arity() == 1 ? ",)" : ")";
}

}  // namespace

std::int32_t Term::number() const { return word_at(bytes_, 1); }
std::int32_t Term::last() const { return word_at(bytes_, 5); }
std::string_view Term::text() const { return head_of(bytes_).text; }
std::uint32_t Term::arity() const { return head_of(bytes_).arity; }
TermList Term::arguments() const { return TermList(bytes_.substr(head_of(bytes_).size)); }

Term Term::argument(std::uint32_t index) const {
  auto at = arguments().begin();
  for (; index > 0; --index) ++at;
  return *at;
}

std::size_t TermList::Iterator::first_size(std::string_view bytes) {
  std::size_t size = 0;
  for (std::size_t open = 1; open > 0; --open) {
    const TermHead head = head_of({bytes.data() + size, bytes.size() - size});
    if (head.size == 0) return bytes.size();
    size += head.size;
    open += head.arity;
  }
  return size;
}

std::optional<Terms> Terms::from_bytes(std::string_view bytes) {
  std::vector<std::uint32_t> missing;  // The arguments that each open function still lacks.
  for (std::string_view rest = bytes; !rest.empty();) {
    const TermHead head = head_of(rest);
    if (head.size == 0 || missing.size() > max_term_depth) return std::nullopt;
    rest.remove_prefix(head.size);
    if (!missing.empty()) --missing.back();
    if (head.arity > 0) missing.push_back(head.arity);
    while (!missing.empty() && missing.back() == 0) missing.pop_back();
  }
  if (!missing.empty()) return std::nullopt;
  Terms terms;
  terms.append(bytes);
  return terms;
}

void Terms::add_count(std::size_t count) {
  for (; count >= 0x80; count >>= 7) bytes_ += static_cast<char>(count | 0x80);
  bytes_ += static_cast<char>(count);
}

Terms& Terms::string(std::string_view text) {
  bytes_ += static_cast<char>(TermKind::string);
  add_count(text.size());
  return append(text);
}

Terms& Terms::function(std::string_view name, std::uint32_t arity, bool negated) {
  bytes_ += static_cast<char>(negated ? TermKind::negated : TermKind::function);
  add_count(name.size());
  bytes_ += name;
  add_count(arity);
  return *this;
}

Terms& Terms::infimum() {
  bytes_ += static_cast<char>(TermKind::infimum);
  return *this;
}

Terms& Terms::supremum() {
  bytes_ += static_cast<char>(TermKind::supremum);
  return *this;
}

Terms& Terms::interval(std::int32_t first, std::int32_t last) {
  bytes_ += static_cast<char>(TermKind::interval);
  return add_word(first).add_word(last);
}

Terms& Terms::one_of(std::uint32_t count) {
  bytes_ += static_cast<char>(TermKind::one_of);
  add_count(count);
  return *this;
}

bool is_name(std::string_view name) {
  const std::size_t first = name.find_first_not_of('_');
  if (first == std::string_view::npos || name[first] < 'a' || name[first] > 'z') return false;
  return name != "not" && std::ranges::all_of(name, [](char letter) {
           return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                  (letter >= '0' && letter <= '9') || letter == '_' || letter == '\'';
         });
}

std::string to_string(Term term) {
  std::string text;
  spell_term(term, text);
  return text;
}

std::string to_fact_file(const Terms& facts) {
  std::string text;
  for (const Term fact : facts) {
    spell_term(fact, text);
    text += ".\n";
  }
  return text;
}

}  // namespace wits::asp
