#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wits {

/// The shortest text that reads back as the same number, in every locale.
std::string number_text(double number);
std::string number_text(float number);
/// The same, written into `room`, which holds at least `max_number_text` letters.
inline constexpr std::size_t max_number_text = 32;
std::string_view spell_number(double number, std::span<char> room);
std::string_view spell_number(float number, std::span<char> room);
/// The finite number that is all of `text`, decimal or `0x` hexadecimal.
std::optional<double> parse_number(std::string_view text);

/// A user's word for a message: in single quotes, on one line, shortened if it is long.
std::string quote(std::string_view word);
std::string_view trim(std::string_view text);

constexpr char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Texts and numbers, end to end. The runtime links no formatting library.
template <class... Parts>
std::string join(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<class Part>(const Part& part) {
    if constexpr (std::floating_point<Part>) {
      text += number_text(part);
    } else if constexpr (std::integral<Part> && !std::same_as<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

}  // namespace wits
