#include "formats/yaml/checker.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "formats/yaml/source.hpp"

namespace wits::yaml {
namespace {

std::string in_lower_case(std::string text) {
  std::transform(text.begin(), text.end(), text.begin(), lower_case);
  return text;
}

std::string describe(const Item& item) {
  if (item.is_scalar()) return quote(item.text);
  return item.is_list() ? "a list" : item.is_map() ? "a map" : "empty";
}

}  // namespace

std::string hint_for_key(std::string_view key, const Names& known) {
  if (key.find(" ? ") != std::string_view::npos) {
    return join("an unquoted value cannot hold ': ', so ", quote_it);
  }
  if (key.find(':') != std::string_view::npos) return "put a space after the colon";
  return did_you_mean(key, known);
}

std::string one_of(const Names& names) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    text += join(i == 0 ? "" : i + 1 == names.size() ? " or " : ", ", names[i]);
  }
  return text;
}

void Checker::expected(const Item& item, std::string_view what, std::string_view wanted,
                       std::string hint) const {
  problems_.error(item.where, join(what, " must be ", wanted, ", not ", describe(item)),
                  std::move(hint));
}

bool Checker::version(const Item& document) const {
  constexpr const char* hint = "begin the file with the line 'wits: 1'";
  if (!document.is_map()) {
    expected(document, "the file", "a map", hint);
    return false;
  }
  const Item* const given = document.find("wits");
  if (given == nullptr) {
    problems_.error(document.where, "the file does not state its format's version", hint);
  } else if (parse_number(given->text) != 1) {
    expected(*given, "the format's version", "1", "a later format needs a later Wits");
    return false;
  }
  return true;
}

bool Checker::fields(const Item& item, const Names& known, std::string_view what) const {
  for (const auto& [key, value] : entries(item, what)) {
    if (problems_.full()) break;
    if (std::find(known.begin(), known.end(), key.text) != known.end()) continue;
    const std::string hint = hint_for_key(key.text, known);
    problems_.error(key.where, join("unknown field ", quote(key.text), " in ", what),
                    hint.empty() && !known.empty() ? "expected " + one_of(known) : hint);
  }
  return item.is_map() || item.is_empty();
}

const Item* Checker::required(const Item& map, std::string_view key, std::string_view what) const {
  if (const Item* const value = map.find(key)) return value;
  // A misspelling of the key is one problem, which `fields` reports.
  const auto misspells = [&](const Entry& entry) {
    return !did_you_mean(entry.key.text, {key}).empty() &&
           std::any_of(problems_.begin(), problems_.end(), [&](const Diagnostic& problem) {
             return problem.where.line == entry.key.where.line &&
                    problem.where.column == entry.key.where.column;
           });
  };
  if (std::none_of(map.entries().begin(), map.entries().end(), misspells)) {
    problems_.error(map.where, join(what, " needs ", quote(key)));
  }
  return nullptr;
}

std::span<const Entry> Checker::entries(const Item& item, std::string_view what) const {
  if (!item.is_map() && !item.is_empty()) expected(item, what, "a map", "write 'name: value'");
  return item.entries();
}

std::span<const Item> Checker::one_or_many(const Item& item) {
  return item.is_list() || item.is_empty() ? item.items() : std::span(&item, 1);
}

std::span<const Item> Checker::items(const Item& item, std::string_view what) const {
  if (!item.is_list() && !item.is_empty()) {
    expected(item, what, "a list", "begin each item with '- '");
  }
  return item.items();
}

std::optional<Text> Checker::text(const Item& item, std::string_view what) const {
  if (item.is_scalar()) return Text(item.text, item.where);
  expected(item, what, "a single value", item.is_empty() ? "" : quote_it);
  return std::nullopt;
}

std::optional<Text> Checker::expression(const Item& item, std::string_view what) const {
  if (item.is_scalar()) {
    // YAML has three spellings of each truth value.
    const bool truth = !item.quoted && (item.text == "True" || item.text == "TRUE" ||
                                        item.text == "False" || item.text == "FALSE");
    return Text(truth ? in_lower_case(item.text) : item.text, item.where);
  }
  if (!item.is_list()) {
    expected(item, what, "an expression", item.is_map() ? quote_it : "");
    return std::nullopt;
  }
  std::optional<Text> literal = joined(item, what, ',');
  if (!literal) return std::nullopt;
  // The bracket takes the place of the `[` or `-` that opens the list.
  if (!literal->text.starts_with(' ')) literal->text.insert(0, " ");
  literal->text.front() = '[';
  literal->text += ']';
  return literal;
}

std::optional<Text> Checker::joined(const Item& list, std::string_view what, char separator) const {
  constexpr std::uint32_t widest_gap = 100;  // An alias's items may lie anywhere.
  Text whole("", list.where);
  Location end = list.where;
  const auto append = [&](std::string_view text) {
    whole.text += text;
    for (const char letter : text) {
      end.line += letter == '\n' ? 1 : 0;
      // An expression's later lines count as indented like its first.
      end.column = letter == '\n' ? list.where.column : end.column + 1;
    }
  };
  const auto gap = [&](std::uint32_t from, std::uint32_t to, char blank) {
    if (from < to) append(std::string(std::min(to - from, widest_gap), blank));
  };
  for (const Item& item : list.items()) {
    const std::optional<Text> part = expression(item, what);
    if (!part) return std::nullopt;
    if (&item != list.items().data()) append({&separator, 1});
    gap(end.line, part->where.line, '\n');
    gap(end.column, part->where.column, ' ');
    append(part->text);
  }
  return whole;
}

std::optional<double> Checker::number(const Item& item, std::string_view what) const {
  const std::optional<double> value = parse_number(item.text);
  if (!value) expected(item, what, "a number");
  return value;
}

std::optional<std::int64_t> Checker::integer(const Item& item, std::string_view what,
                                             std::int64_t least, std::int64_t most) const {
  const std::optional<double> value = parse_number(item.text);
  if (value && *value == std::trunc(*value) && std::abs(*value) < 0x1p63) {
    const auto whole = static_cast<std::int64_t>(*value);
    if (whole >= least && whole <= most) return whole;
  }
  expected(item, what, join("a whole number from ", least, " to ", most));
  return std::nullopt;
}

std::optional<bool> Checker::boolean(const Item& item, std::string_view what) const {
  const std::string word = in_lower_case(item.text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  expected(item, what, "true or false");
  return std::nullopt;
}

std::optional<std::size_t> Checker::choice(const Item& item, std::string_view what,
                                           const Names& choices) const {
  const auto found = std::find(choices.begin(), choices.end(), item.text);
  if (item.is_scalar() && found != choices.end()) return found - choices.begin();
  expected(item, what, one_of(choices), did_you_mean(item.text, choices));
  return std::nullopt;
}

}  // namespace wits::yaml
