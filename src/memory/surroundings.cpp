#include "memory/surroundings.hpp"

namespace wits::detail {

void Surroundings::reset(float radius, std::size_t count) {
  grid_ = GroundGrid(radius * 1.001F);  // Distances are rounded to floats.
  radius_ = std::min(radius, grid_.cell_size() / 1.0005F);
  side_ = 64;
  while (static_cast<std::size_t>(side_ * side_) < 64 * count) side_ *= 2;
  cells_.assign(static_cast<std::size_t>(side_ * side_ / 64), 0);
}

void Surroundings::add(Vec3 point) {
  const std::int64_t column = grid_.cell_of(point.x);
  const std::int64_t row = grid_.cell_of(point.z);
  for (int around = 0; around < 9; ++around) {
    const std::size_t cell = place_of(column + around % 3 - 1, row + around / 3 - 1);
    cells_[cell / 64] |= std::uint64_t{1} << cell % 64;
  }
}

}  // namespace wits::detail
