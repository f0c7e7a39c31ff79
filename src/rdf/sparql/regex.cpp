#include "rdf/sparql/regex.hpp"

#include <re2/re2.h>

#include "rdf/store/source.hpp"

namespace wits::rdf {
namespace {

constexpr std::size_t max_pattern_bytes = 16 << 10;

/// For the flag `x`: spaces count only between square brackets.
std::string without_spaces(std::string_view pattern) {
  std::string kept;
  bool is_in_class = false;
  bool is_escaped = false;
  for (const char letter : pattern) {
    if (is_space(letter) && !is_in_class) continue;
    if (!is_escaped && (letter == '[' || letter == ']')) is_in_class = letter == '[';
    is_escaped = !is_escaped && letter == '\\';
    kept += letter;
  }
  return kept;
}

}  // namespace

Regex::Regex(std::string_view pattern, std::string_view flags)
    : is_literal_(flags.find('q') != flags.npos) {
  const auto has = [flags](char flag) { return flags.find(flag) != flags.npos; };
  if (flags.find_first_not_of("smixq") != flags.npos) {
    problem_ = "the flags are s, m, i, x and q";
  } else if (pattern.size() > max_pattern_bytes) {
    problem_ = "it is longer than the limit of 16 KiB";
  } else {
    RE2::Options options(RE2::Quiet);
    options.set_max_mem(2 << 20);
    options.set_literal(is_literal_);
    options.set_case_sensitive(!has('i'));
    options.set_dot_nl(has('s'));
    std::string text = has('x') && !is_literal_ ? without_spaces(pattern) : std::string(pattern);
    if (has('m') && !is_literal_) text.insert(0, "(?m)");
    compiled_ = std::make_unique<RE2>(text, options);
    if (!compiled_->ok()) problem_ = compiled_->error().substr(0, compiled_->error().find(':'));
  }
}

Regex::~Regex() = default;

std::size_t Regex::size() const {
  return problem_.empty() ? static_cast<std::size_t>(compiled_->ProgramSize()) : 100'000;
}

bool Regex::occurs_in(std::string_view text) const {
  return compiled_->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

bool Regex::find(std::string_view text, std::size_t from, Groups& groups) const {
  std::array<re2::StringPiece, std::tuple_size_v<Groups>> pieces;
  const int count = std::min<int>(pieces.size(), compiled_->NumberOfCapturingGroups() + 1);
  if (!compiled_->Match({text.data(), text.size()}, from, text.size(), RE2::UNANCHORED,
                        pieces.data(), count)) {
    return false;
  }
  for (std::size_t at = 0; at < pieces.size(); ++at)
    groups[at] = {pieces[at].data(), pieces[at].size()};
  return true;
}

}  // namespace wits::rdf
