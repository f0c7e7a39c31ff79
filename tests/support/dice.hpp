#pragma once

#include <cstdint>
#include <iterator>

#include "core/random.hpp"

namespace wits::test {

/// Seeded choices that are the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : stream_(scramble(seed)) {}

  int below(int limit) { return static_cast<int>(random_bits(stream_, draws_++) % limit); }
  int between(int least, int most) { return least + below(most - least + 1); }
  bool one_in(int times) { return below(times) == 0; }
  double real(double least, double most) {
    return least +
           (most - least) * static_cast<double>(random_bits(stream_, draws_++) >> 11) * 0x1p-53;
  }
  template <class Items>
  auto pick(const Items& items) {
    return std::begin(items)[below(static_cast<int>(std::size(items)))];
  }

 private:
  std::uint64_t stream_;
  std::uint64_t draws_ = 0;
};

}  // namespace wits::test
