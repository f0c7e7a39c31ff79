#include "wits/diagnostics.hpp"

#include <algorithm>
#include <numeric>

#include "core/text.hpp"

namespace wits {
namespace {

bool same_problem(const Diagnostic& a, const Diagnostic& b) {
  return a.where.line == b.where.line && a.where.column == b.where.column &&
         a.message == b.message && a.where.file_name() == b.where.file_name();
}

/// Edits that turn `a` into `b`, ignoring case; swapping two neighbours counts as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(previous.begin(), previous.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = lower_case(a[i - 1]) == lower_case(b[j - 1]) ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    older.swap(previous);
    previous.swap(row);
  }
  return previous.back();
}

/// Offers the names that have `part` as their first or last, as `sight.sensed` has `sight`.
std::string offer_whole_names(std::string_view part, const std::vector<std::string_view>& names) {
  constexpr std::size_t most_listed = 5;
  const std::string first = join(part, ".");
  const std::string last = join(".", part);
  std::vector<std::string_view> whole;
  for (const std::string_view name : names) {
    if (whole.size() < most_listed && (name.starts_with(first) || name.ends_with(last)))
      whole.push_back(name);
  }
  std::string hint;
  for (std::size_t i = 0; i < whole.size(); ++i)
    hint += join(i == 0 ? "did you mean " : i + 1 < whole.size() ? ", " : " or ", quote(whole[i]));
  return hint.empty() ? hint : hint + "?";
}

}  // namespace

Location in_file(std::string name) { return {std::make_shared<std::string>(std::move(name))}; }

void Diagnostics::add(Diagnostic diagnostic) {
  const bool first_error = !failed_ && diagnostic.severity == Severity::error;
  failed_ = failed_ || first_error;
  // A flood of warnings must not hide the reason for a failure.
  if (entries_.size() > limit && !first_error) return;
  const auto same = [&](const Diagnostic& entry) { return same_problem(entry, diagnostic); };
  if (!first_error && std::any_of(entries_.begin(), entries_.end(), same)) return;
  if (entries_.size() == limit && !first_error) {
    diagnostic.message = "too many problems: the rest are left out";
    diagnostic.hint = "fix those above first";
  }
  entries_.push_back(std::move(diagnostic));
}

void Diagnostics::add(const Diagnostics& others) {
  for (const Diagnostic& diagnostic : others) add(diagnostic);
}

void Diagnostics::error(const Location& where, std::string message, std::string hint) {
  add({where, Severity::error, std::move(message), std::move(hint)});
}

void Diagnostics::warning(const Location& where, std::string message, std::string hint) {
  add({where, Severity::warning, std::move(message), std::move(hint)});
}

std::string to_string(const Diagnostic& diagnostic) {
  const Location& where = diagnostic.where;
  std::string text(where.file_name());
  if (where.line != 0) text += join(":", where.line, ":", std::max(where.column, 1U));
  if (!text.empty()) text += ": ";
  if (diagnostic.severity == Severity::warning) text += "warning: ";
  text += diagnostic.message;
  if (!diagnostic.hint.empty()) text += join("; ", diagnostic.hint);
  return text;
}

std::string to_string(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += to_string(diagnostic) + '\n';
  return text;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& candidates) {
  constexpr std::size_t longest_word = 64;
  if (word.size() > longest_word) return {};
  if (std::string hint = offer_whole_names(word, candidates); !hint.empty()) return hint;
  std::size_t too_far = word.size() / 3 + 2;
  std::string_view nearest;
  for (const std::string_view candidate : candidates) {
    const auto [shorter, longer] = std::minmax({word.size(), candidate.size()});
    if (longer - shorter >= too_far || candidate == word) continue;
    const std::size_t edits = edit_distance(word, candidate);
    // A word of which half must change is another word.
    if (edits < too_far && (2 * edits < longer || (edits == 1 && longer == 2))) {
      too_far = edits;
      nearest = candidate;
    }
  }
  return nearest.empty() ? std::string() : join("did you mean ", quote(nearest), "?");
}

}  // namespace wits
