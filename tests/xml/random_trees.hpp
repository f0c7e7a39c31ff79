#pragma once

#include <random>
#include <string>
#include <vector>

#include "core/text.hpp"

namespace wits::test {

/// Seeded trees that use every node. In each tree the entries `a`, `b` and `c` hold whole numbers,
/// `r` a real and `s` a text, if the host sets the root's; `m` may be unset.
class RandomTrees {
 public:
  explicit RandomTrees(unsigned seed) : random_(seed), calm_(seed % 4 != 0) {}

  std::string file();
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[random_() % choices.size()];
  }

 private:
  /// Replaces each `$x` in the text by something random, from left to right.
  std::string fill(const std::string& pattern);
  std::string part(char letter);
  std::string node(int depth);
  std::string leaf();
  std::string control(int children);
  std::string conditions();

  std::mt19937 random_;
  bool calm_;  ///< Has few nodes that keep an agent awake.
  int tree_ = 0;
};

}  // namespace wits::test
