#include "runtime/alarms.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace wits::detail {
namespace {

// Highway 1.0 has no vector code for plain x86-64, and dispatching would cost more than this scan.
#ifdef __SSE2__

template <class Test>
std::uint64_t passing(const std::uint16_t* values, Test test) {
  const auto* const vectors = reinterpret_cast<const __m128i*>(values);
  std::uint64_t bits = 0;
  for (int i = 0; i < 4; ++i) {
    const __m128i low = test(_mm_loadu_si128(vectors + 2 * i));
    const __m128i high = test(_mm_loadu_si128(vectors + 2 * i + 1));
    bits |= static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_packs_epi16(low, high))) << 16 * i;
  }
  return bits;
}

std::uint64_t equal_to(const std::uint16_t* values, std::uint16_t now) {
  const __m128i wanted = _mm_set1_epi16(static_cast<std::int16_t>(now));
  return passing(values, [wanted](__m128i eight) { return _mm_cmpeq_epi16(eight, wanted); });
}

std::uint64_t not_after(const std::uint16_t* values, std::uint16_t now) {
  const __m128i next = _mm_set1_epi16(static_cast<std::int16_t>(now + 1));
  return passing(values, [next](__m128i eight) { return _mm_sub_epi16(eight, next); });
}

#else

std::uint64_t equal_to(const std::uint16_t* values, std::uint16_t now) {
  std::uint64_t bits = 0;
  for (int i = 0; i < 64; ++i) bits |= std::uint64_t{values[i] == now} << i;
  return bits;
}

std::uint64_t not_after(const std::uint16_t* values, std::uint16_t now) {
  std::uint64_t bits = 0;
  for (int i = 0; i < 64; ++i) {
    bits |= std::uint64_t{static_cast<std::int16_t>(values[i] - now - 1) < 0} << i;
  }
  return bits;
}

#endif

}  // namespace

AgentBits due_agents(const Block& block, const Frame& frame) {
  const auto tick = static_cast<std::uint16_t>(frame.tick);
  const auto time = static_cast<std::uint16_t>(frame.now >> time_unit_shift);
  const bool leap = frame.dt > 4;  // So long that the low bits could pass an alarm unseen.
  AgentBits due{};
  for (std::uint32_t word = 0; word < block.capacity / 64; ++word) {
    due[word] = equal_to(&block.wake_ticks[word * 64], tick) & block.alive[word];
    if (const std::uint64_t timed = block.timed[word]; timed != 0) {
      due[word] |= leap ? timed : timed & not_after(&block.wake_times[word * 64], time);
    }
  }
  return due;
}

}  // namespace wits::detail
