#pragma once

#include <cstdint>

namespace wits::detail {

/// Numbers the square cells along one axis of the ground.
class GroundGrid {
 public:
  GroundGrid() = default;
  /// A size that is of no use, such as 0 or NaN, counts as 1.
  explicit GroundGrid(float cell_size)
      : cell_size_(cell_size > 1e-3F && cell_size < 1e9F ? cell_size : 1),
        inverse_(1.0 / cell_size_) {}

  [[nodiscard]] float cell_size() const { return cell_size_; }
  [[nodiscard]] std::int64_t cell_of(double coordinate) const {
    constexpr double far = 0x1p31;  // Added so that truncating rounds down.
    double cell = coordinate * inverse_ + far;
    cell = cell > 0 ? cell : 0;
    return static_cast<std::int64_t>(cell < 2 * far ? cell : 2 * far);
  }

 private:
  float cell_size_ = 1;
  double inverse_ = 1;
};

}  // namespace wits::detail
