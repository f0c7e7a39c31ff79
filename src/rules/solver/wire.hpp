#pragma once

// Numbers and texts end to end, alike on every machine.

#include <string>
#include <string_view>

#include "rules/solver/answer.hpp"

namespace wits::asp {

class WireWriter {
 public:
  template <class Number>
  WireWriter& number(Number value) {
    auto bits = static_cast<std::uint64_t>(value);
    for (; bits >= 0x80; bits >>= 7) bytes_ += static_cast<char>(bits | 0x80);
    bytes_ += static_cast<char>(bits);
    return *this;
  }
  WireWriter& text(std::string_view letters) {
    number(letters.size());
    bytes_ += letters;
    return *this;
  }
  std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

/// Past the end it gives zeros and empty texts, and is no longer `ok`.
class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : rest_(bytes) {}

  template <class Number = std::uint64_t>
  Number number() {
    std::uint64_t bits = 0;
    for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      bits |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return static_cast<Number>(bits);
    }
    ok_ = false;
    return {};
  }
  std::string_view text() {
    const std::uint64_t size = number();
    ok_ &= size <= rest_.size();
    const std::string_view letters = rest_.substr(0, size);
    rest_.remove_prefix(letters.size());
    return letters;
  }
  [[nodiscard]] bool ok() const { return ok_; }
  [[nodiscard]] bool finished() const { return ok_ && rest_.empty(); }

 private:
  std::string_view rest_;
  bool ok_ = true;
};

}  // namespace wits::asp
