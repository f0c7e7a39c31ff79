#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace wits {

/// The path as one word of a shell's command line.
inline std::string shell_word(std::string_view path) {
  const auto plain = [](unsigned char sign) {
    return std::isalnum(sign) != 0 ||
           std::string_view("_-./").find(static_cast<char>(sign)) != std::string_view::npos;
  };
  if (std::all_of(path.begin(), path.end(), plain)) return std::string(path);
  std::string word = "'";
  for (const char sign : path) word += sign == '\'' ? std::string("'\\''") : std::string(1, sign);
  return word + "'";
}

}  // namespace wits
