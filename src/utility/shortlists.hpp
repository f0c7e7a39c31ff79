#pragma once

#include "utility/model.hpp"

namespace wits::utility {

/// The best candidates so far for each of some agents, from the highest score down. A candidate is
/// a number for an option and a target; of equal scores the lower number goes first.
class Shortlists {
 public:
  explicit Shortlists(Memory* memory) : scores_(memory), candidates_(memory) {}

  void make_room(std::uint32_t rows, std::uint32_t length) {
    rows_ = rows;
    length_ = length;
    scores_.resize(std::size_t{rows} * length);
    candidates_.resize(scores_.size());
  }
  void clear(std::uint32_t rows) {
    for (std::uint32_t place = 0; place < length_; ++place) {
      std::fill_n(&scores_[place * rows_], rows, 0.0F);
      std::fill_n(&candidates_[place * rows_], rows, nothing);
    }
  }

  /// 0 where the place is empty.
  [[nodiscard]] float score(std::uint32_t row, std::uint32_t place = 0) const {
    return scores_[place * rows_ + row];
  }
  [[nodiscard]] std::uint32_t candidate(std::uint32_t row, std::uint32_t place = 0) const {
    return candidates_[place * rows_ + row];
  }

  /// Whether a score of at most `bound` could get a place. The margin is for factors that rounding
  /// takes a hair above 1.
  [[nodiscard]] bool has_hope(std::uint32_t row, float bound) const {
    return bound > 0 && bound * 1.0001F >= score(row, length_ - 1);
  }

  void offer(std::uint32_t row, float offered, std::uint32_t number) {
    if (!(offered > 0)) return;
    for (std::uint32_t place = length_; place-- > 0;) {
      const std::size_t at = place * rows_ + row;
      if (offered < scores_[at] || (offered == scores_[at] && number > candidates_[at])) return;
      if (place + 1 < length_) {
        scores_[at + rows_] = scores_[at];
        candidates_[at + rows_] = candidates_[at];
      }
      scores_[at] = offered;
      candidates_[at] = number;
    }
  }

  /// For Kernels::compete, when the lists are one long.
  float* best_scores() { return scores_.data(); }
  std::uint32_t* best() { return candidates_.data(); }

 private:
  Vector<float> scores_;
  Vector<std::uint32_t> candidates_;
  std::uint32_t rows_ = 0;
  std::uint32_t length_ = 0;
};

}  // namespace wits::utility
