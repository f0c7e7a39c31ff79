#include "core/text.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace wits {
namespace {

template <class Number>
std::string_view spell_shortest(Number number, std::span<char> room) {
  if (std::isnan(number)) return "nan";  // Its sign depends on the processor.
  // The shortest spelling of 100000 is 1e+05, which nobody wants to read.
  const bool whole =
      std::abs(number) < 1e15 && number == static_cast<Number>(static_cast<std::int64_t>(number));
  char* const last = room.data() + room.size();
  return {room.data(), whole
                           ? std::to_chars(room.data(), last, number, std::chars_format::fixed).ptr
                           : std::to_chars(room.data(), last, number).ptr};
}

template <class Number>
std::string shortest_text(Number number) {
  std::array<char, max_number_text> room{};
  return std::string(spell_shortest(number, room));
}

#ifdef __cpp_lib_to_chars
std::from_chars_result read_decimal(std::string_view text, double& number) {
  return std::from_chars(text.data(), text.data() + text.size(), number);
}
#else
/// For libc++, which reads no doubles before version 20. strtod would take the locale's decimal
/// point, so it is given none.
std::from_chars_result read_decimal(std::string_view text, double& number) {
  const char* const end = text.data() + text.size();
  const std::from_chars_result refusal{text.data(), std::errc::invalid_argument};
  std::string digits(text.substr(0, text.find_first_of("eE")));
  std::int64_t exponent = 0;
  if (digits.size() < text.size()) {
    std::string_view power = text.substr(digits.size() + 1);
    const bool negative = power.starts_with('-');
    if (negative || power.starts_with('+')) power.remove_prefix(1);
    std::uint32_t size = UINT32_MAX;
    if (power.empty() || std::from_chars(power.data(), end, size).ptr != end) return refusal;
    exponent = negative ? -std::int64_t{size} : size;
  }
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<std::int64_t>(digits.size() - point);
  }
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos) return refusal;
  number = std::strtod((digits + 'e' + std::to_string(exponent)).c_str(), nullptr);
  const bool is_too_small = number == 0 && digits.find_first_not_of('0') != std::string::npos;
  return is_too_small ? refusal : std::from_chars_result{end, std::errc()};
}
#endif

}  // namespace

std::string number_text(double number) { return shortest_text(number); }
std::string number_text(float number) { return shortest_text(number); }

std::string_view spell_number(double number, std::span<char> room) {
  return spell_shortest(number, room);
}
std::string_view spell_number(float number, std::span<char> room) {
  return spell_shortest(number, room);
}

std::optional<double> parse_number(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || text.front() == '-') return std::nullopt;
  const char* const end = text.data() + text.size();
  double number = 0;
  std::from_chars_result read{};
  if (text.starts_with("0x") || text.starts_with("0X")) {
    std::uint64_t whole = 0;
    read = std::from_chars(text.data() + 2, end, whole, 16);
    number = static_cast<double>(whole);
  } else {
    read = read_decimal(text, number);
  }
  if (read.ec != std::errc() || read.ptr != end || !std::isfinite(number)) return std::nullopt;
  return negative ? -number : number;
}

std::string quote(std::string_view word) {
  std::size_t kept = 60;
  const bool cut = word.size() > kept;
  while (cut && kept > 0 && (word[kept] & 0xC0) == 0x80) --kept;  // Not inside a UTF-8 letter.
  std::string text = "'";
  for (const char letter : word.substr(0, kept)) {
    text += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return text + (cut ? "...'" : "'");
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

}  // namespace wits
