#include "memory/surroundings.hpp"

#include <array>

#include "memory/cell.hpp"
#include "memory/ground_grid.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace wits::detail {

void Surroundings::reset(float radius, std::size_t count) {
  constexpr float margin = 1.02F;  // For the rounding of distances and of cells' numbers.
  constexpr std::uint32_t most_side_bits = 14;
  const float cell_size = GroundGrid(radius * margin).cell_size();
  inverse_ = 1 / cell_size;
  radius_ = std::min(radius, cell_size / 1.015F);
  side_bits_ = 6;
  while (std::size_t{1} << 2 * side_bits_ < 64 * count && side_bits_ < most_side_bits) ++side_bits_;
  last_ = (1U << side_bits_) - 1;
  cells_.assign((std::size_t{1} << 2 * side_bits_) / 64, 0);
}

void Surroundings::add(Vec3 point) {
  const std::uint32_t left = (cell_of(point.x) - 1) & last_;
  const std::uint32_t top = cell_of(point.z) - 1;
  for (std::uint32_t row = top; row != top + 3; ++row) {
    cells_[place_of(left, row) / 64] |= std::uint64_t{7} << left % 64;
    if (left % 64 > 61) cells_[place_of(left + 2, row) / 64] |= 7U >> (64 - left % 64);
  }
}

std::uint64_t Surroundings::may_include_64(const std::byte* positions) const {
  std::array<std::uint32_t, 64> places;
#ifdef __SSE2__
  const auto cells_of = [this](__m128 coordinates) {
    const __m128 cells =
        _mm_add_ps(_mm_mul_ps(coordinates, _mm_set1_ps(inverse_)), _mm_set1_ps(farthest));
    const __m128 bounded =
        _mm_min_ps(_mm_max_ps(cells, _mm_setzero_ps()), _mm_set1_ps(2 * farthest));
    return _mm_and_si128(_mm_cvttps_epi32(bounded), _mm_set1_epi32(static_cast<int>(last_)));
  };
  const __m128i side_bits = _mm_cvtsi32_si128(static_cast<int>(side_bits_));
  for (std::size_t i = 0; i < places.size(); i += 4) {
    const auto* const four = reinterpret_cast<const float*>(positions + i * sizeof(Vec3));
    // In each of these, the first and the last float are the same axis of two positions.
    const auto ends = [four](int at) {
      return _mm_shuffle_ps(_mm_loadu_ps(four + at), _mm_loadu_ps(four + at + 6),
                            _MM_SHUFFLE(3, 0, 3, 0));
    };
    _mm_storeu_si128(reinterpret_cast<__m128i*>(&places[i]),
                     _mm_or_si128(_mm_sll_epi32(cells_of(ends(2)), side_bits), cells_of(ends(0))));
  }
#else
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto position = load<Vec3>(positions + i * sizeof(Vec3));
    places[i] = place_of(cell_of(position.x), cell_of(position.z));
  }
#endif
  std::uint64_t found = 0;
#pragma GCC unroll 8
  for (std::size_t i = places.size(); i-- > 0;) found = 2 * found + is_marked(places[i]);
  return found;
}

}  // namespace wits::detail
