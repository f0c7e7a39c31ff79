// Changes to bytes seldom get past a parser, so half of all changes are to words and lines.

#include <algorithm>
#include <array>
#include <cctype>
#include <random>
#include <string>
#include <string_view>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

namespace wits::fuzz {
namespace {

using Pieces = std::vector<std::string_view>;

constexpr std::array edge_numbers{"0",          "-1",          "1",          "0.5",  "255",
                                  "256",        "65535",       "65536",      "1e9",  "1e-30",
                                  "2147483647", "-2147483648", "4294967296", "1e19", "3e38",
                                  "1e308",      "-1e308",      "1e-320"};

bool is_in_word(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.'; }
bool is_in_line(unsigned char c) { return c != '\n'; }

Pieces runs_of(std::string_view text, bool (*belongs)(unsigned char)) {
  Pieces runs;
  for (auto start = text.begin();
       (start = std::find_if(start, text.end(), belongs)) != text.end();) {
    const auto end = std::find_if_not(start, text.end(), belongs);
    runs.emplace_back(start, end);
    start = end;
  }
  return runs;
}

/// Puts an edge in place of a number, or one of the text's words or lines in place of another.
std::string with_piece_changed(std::string_view text, std::minstd_rand& dice) {
  enum Change { number, word, line, count };
  const auto change = dice() % count;
  Pieces pieces = runs_of(text, change == line ? is_in_line : is_in_word);
  if (change == number) {
    std::erase_if(pieces, [](std::string_view one) { return one[0] < '0' || one[0] > '9'; });
  }
  if (pieces.empty()) return std::string(text);
  const std::string_view old = pieces[dice() % pieces.size()];
  const std::string_view fresh = change == number ? edge_numbers[dice() % edge_numbers.size()]
                                                  : pieces[dice() % pieces.size()];
  return std::string(text).replace(old.data() - text.data(), old.size(), fresh);
}

}  // namespace
}  // namespace wits::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room,
                                               unsigned seed) {
  std::minstd_rand dice(seed);
  if (dice() % 2 == 0) return LLVMFuzzerMutate(bytes, size, room);
  return wits::fuzz::with_piece_changed({bytes, size}, dice).copy(bytes, room);
}
