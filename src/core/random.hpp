#pragma once

#include <cstdint>
#include <cstring>
#include <span>

namespace wits {

/// SplitMix64's finaliser: every bit of the result depends on every bit of `bits`.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// Draw number `draw` of a stream. It is a pure function, so a stream's state is only a count.
constexpr std::uint64_t random_bits(std::uint64_t stream, std::uint64_t draw) {
  return scramble(stream + (draw + 1) * 0x9E3779B97F4A7C15);
}

/// A number in [0, 1) that stays below 1 as a float too.
constexpr double unit_interval(std::uint64_t bits) {
  return static_cast<double>(bits >> 40) * 0x1p-24;
}

/// A running 64-bit hash for telling states apart. Not for secrets.
class Hasher {
 public:
  void add(std::uint64_t word) { hash_ = random_bits(hash_, word); }
  void add(std::span<const std::byte> bytes) {
    add(bytes.size());
    for (std::size_t at = 0; at < bytes.size(); at += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, bytes.data() + at, bytes.size() - at < 8 ? bytes.size() - at : 8);
      add(word);
    }
  }
  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0;
};

}  // namespace wits
