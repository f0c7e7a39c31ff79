#include "memory/spatial_index.hpp"

#include <numeric>

namespace wits::detail {

std::uint32_t SpatialIndex::bucket_of(Vec3 position) const {
  const auto wrapped = [this](float coordinate) {
    return static_cast<std::uint32_t>(cell_of(coordinate)) & (side_ - 1);
  };
  return wrapped(position.z) * side_ + wrapped(position.x);
}

void SpatialIndex::build(float cell_size) {
  inverse_size_ = cell_size > 1e-3F && cell_size < 1e9F ? 1.0 / cell_size : 1;
  side_ = 1;
  while (std::size_t{side_} * side_ < added_.size()) side_ *= 2;

  // A counting sort. Counts sit two places ahead, so that placing leaves each cell's end in place.
  ends_.assign(std::size_t{side_} * side_ + 2, 0);
  for (const Point& point : added_) ++ends_[bucket_of(point.position) + 2];
  std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
  sorted_.resize(added_.size());
  for (const Point& point : added_) sorted_[ends_[bucket_of(point.position) + 1]++] = point;
}

void SpatialIndex::mark_surroundings() {
  marks_side_ = std::max<std::int64_t>(64, std::int64_t{8} * side_);
  marks_.assign(static_cast<std::size_t>(marks_side_ * marks_side_ / 64), 0);
  for (const Point& point : added_) {
    for (int around = 0; around < 9; ++around) {
      const std::size_t mark = mark_of(cell_of(point.position.x) + around % 3 - 1,
                                       cell_of(point.position.z) + around / 3 - 1);
      marks_[mark / 64] |= std::uint64_t{1} << mark % 64;
    }
  }
}

}  // namespace wits::detail
