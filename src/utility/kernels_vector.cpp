// Highway includes this file again for each instruction set.

#include <utility>

#include "utility/kernels.hpp"

// Vectors without a size cannot be members, and the others are not worth their build time.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "utility/kernels_vector.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#define WITS_KERNEL HWY_INLINE

HWY_BEFORE_NAMESPACE();
namespace wits::utility::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

Kernels widest_kernels() { return scalar_kernels(); }

#else

namespace hn = hwy::HWY_NAMESPACE;

/// Two vectors side by side: a curve is one long chain, and one chain leaves a processor idle.
template <class T>
struct Pair {
  hn::Vec<hn::ScalableTag<T>> low, high;
};
using Floats = Pair<float>;
using Words = Pair<std::int32_t>;

constexpr hn::ScalableTag<float> float_tag;
constexpr hn::ScalableTag<std::int32_t> word_tag;
constexpr std::size_t half = hn::MaxLanes(float_tag);
constexpr std::size_t width = 2 * half;
static_assert(tile_rows % width == 0);

WITS_KERNEL Floats splat(float x) { return {hn::Set(float_tag, x), hn::Set(float_tag, x)}; }
WITS_KERNEL Words splat_word(std::uint32_t x) {
  const auto all = hn::Set(word_tag, static_cast<std::int32_t>(x));
  return {all, all};
}
WITS_KERNEL Floats load_floats(const float* from) {
  return {hn::LoadU(float_tag, from), hn::LoadU(float_tag, from + half)};
}
WITS_KERNEL Words load_words(const std::uint32_t* from) {
  const auto* const words = reinterpret_cast<const std::int32_t*>(from);
  return {hn::LoadU(word_tag, words), hn::LoadU(word_tag, words + half)};
}
WITS_KERNEL void store_floats(float* to, Floats x) {
  hn::StoreU(x.low, float_tag, to);
  hn::StoreU(x.high, float_tag, to + half);
}
WITS_KERNEL void store_words(std::uint32_t* to, Words x) {
  hn::StoreU(x.low, word_tag, reinterpret_cast<std::int32_t*>(to));
  hn::StoreU(x.high, word_tag, reinterpret_cast<std::int32_t*>(to) + half);
}

WITS_KERNEL Floats operator+(Floats a, Floats b) { return {a.low + b.low, a.high + b.high}; }
WITS_KERNEL Floats operator-(Floats a, Floats b) { return {a.low - b.low, a.high - b.high}; }
WITS_KERNEL Floats operator*(Floats a, Floats b) { return {a.low * b.low, a.high * b.high}; }
WITS_KERNEL Floats operator/(Floats a, Floats b) { return {a.low / b.low, a.high / b.high}; }
WITS_KERNEL Words operator-(Words a, Words b) { return {a.low - b.low, a.high - b.high}; }
WITS_KERNEL Floats square_root(Floats x) { return {hn::Sqrt(x.low), hn::Sqrt(x.high)}; }

WITS_KERNEL Words as_words(Floats x) {
  return {hn::BitCast(word_tag, x.low), hn::BitCast(word_tag, x.high)};
}
WITS_KERNEL Floats as_floats(Words x) {
  return {hn::BitCast(float_tag, x.low), hn::BitCast(float_tag, x.high)};
}
WITS_KERNEL Floats to_floats(Words x) {
  return {hn::ConvertTo(float_tag, x.low), hn::ConvertTo(float_tag, x.high)};
}
WITS_KERNEL Words to_exponent(Words x) {
  return {hn::ShiftLeft<23>(x.low), hn::ShiftLeft<23>(x.high)};
}
WITS_KERNEL Words from_exponent(Words x) {
  return {hn::ShiftRight<23>(x.low), hn::ShiftRight<23>(x.high)};
}

WITS_KERNEL Floats if_less(Floats a, Floats b, Floats yes, Floats no) {
  return {hn::IfThenElse(a.low < b.low, yes.low, no.low),
          hn::IfThenElse(a.high < b.high, yes.high, no.high)};
}
WITS_KERNEL Floats if_at_most(Floats a, Floats b, Floats yes, Floats no) {
  return {hn::IfThenElse(a.low <= b.low, yes.low, no.low),
          hn::IfThenElse(a.high <= b.high, yes.high, no.high)};
}
WITS_KERNEL Floats if_same(Words a, Words b, Floats yes, Floats no) {
  return {hn::IfThenElse(hn::RebindMask(float_tag, a.low == b.low), yes.low, no.low),
          hn::IfThenElse(hn::RebindMask(float_tag, a.high == b.high), yes.high, no.high)};
}

#if HWY_ARCH_X86  // Only here do Max and Min treat NaN and -0 as a comparison does.
WITS_KERNEL Floats above(Floats a, Floats b) {
  return {hn::Max(a.low, b.low), hn::Max(a.high, b.high)};
}
WITS_KERNEL Floats below(Floats a, Floats b) {
  return {hn::Min(a.low, b.low), hn::Min(a.high, b.high)};
}
#else
WITS_KERNEL Floats above(Floats a, Floats b) { return if_less(b, a, a, b); }
WITS_KERNEL Floats below(Floats a, Floats b) { return if_less(a, b, a, b); }
#endif

#include "utility/kernel_body.hpp"

Kernels widest_kernels() { return {operate, compete}; }

#endif

}  // namespace wits::utility::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wits::utility {

HWY_EXPORT(widest_kernels);

Kernels vector_kernels() { return HWY_DYNAMIC_DISPATCH(widest_kernels)(); }

}  // namespace wits::utility
#endif
