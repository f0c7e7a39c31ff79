#include "memory/spatial_index.hpp"

#include <numeric>

namespace wits::detail {

std::uint32_t SpatialIndex::bucket_of(Vec3 position) const {
  const auto wrapped = [this](float coordinate) {
    return static_cast<std::uint32_t>(grid_.cell_of(coordinate)) & (side_ - 1);
  };
  return wrapped(position.z) * side_ + wrapped(position.x);
}

void SpatialIndex::build(float cell_size) {
  grid_ = GroundGrid(cell_size);
  side_ = 1;
  while (std::size_t{side_} * side_ < added_.size()) side_ *= 2;

  // A counting sort. Counts sit two places ahead, so that placing leaves each cell's end in place.
  ends_.assign(std::size_t{side_} * side_ + 2, 0);
  for (const Point& point : added_) ++ends_[bucket_of(point.position) + 2];
  std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
  sorted_.resize(added_.size());
  for (const Point& point : added_) sorted_[ends_[bucket_of(point.position) + 1]++] = point;
}

void SpatialIndex::reserve(std::size_t count) {
  if (count <= added_.capacity()) return;
  count += count / 4;
  added_.reserve(count);
  sorted_.reserve(count);
  ends_.reserve(4 * count + 2);
}

}  // namespace wits::detail
