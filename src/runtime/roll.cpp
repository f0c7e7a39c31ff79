#include "runtime/roll.hpp"

namespace wits::detail {
namespace {

/// For each value of a byte: which of its bits are set, and how many.
struct ByteTable {
  std::array<std::array<std::uint16_t, 8>, 256> places{};
  std::array<std::uint8_t, 256> counts{};
};

constexpr ByteTable byte_table = [] {
  ByteTable table;
  for (std::size_t byte = 0; byte < 256; ++byte) {
    for (std::uint16_t bit = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table.places[byte][table.counts[byte]++] = bit;
    }
  }
  return table;
}();

}  // namespace

// A byte at a time, since a loop over the set bits would end unpredictably in every word.
void Roll::fill(const AgentBits& bits) {
  constexpr std::uint64_t in_each_of_four = 0x0001000100010001;
  auto* next = reinterpret_cast<std::byte*>(slots_.data());
  for (std::uint64_t word = 0; word < bits.size(); ++word) {
    std::uint64_t rest = bits[word];
    if (rest == 0) continue;
    std::uint64_t first = word * 64 * in_each_of_four;
#pragma GCC unroll 8
    for (int byte = 0; byte < 8; ++byte, rest >>= 8, first += 8 * in_each_of_four) {
      const auto* const places =
          reinterpret_cast<const std::byte*>(&byte_table.places[rest & 0xFF]);
      store(next, load<std::uint64_t>(places) + first);
      store(next + 8, load<std::uint64_t>(places + 8) + first);
      next += byte_table.counts[rest & 0xFF] * sizeof(std::uint16_t);
    }
  }
  count_ = reinterpret_cast<std::uint16_t*>(next) - slots_.data();
}

}  // namespace wits::detail
