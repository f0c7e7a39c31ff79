// Highway includes this file again for each instruction set.

#include <utility>

#include "utility/kernels.hpp"

// Vectors without a size cannot be members, and SSSE3 is not worth its build time. AVX-512 slows
// the clock of the processors that lack its later parts, which would cost a game more than it
// saves.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_WANT_AVX3_DL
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

/// Several vectors side by side: a curve is one long chain, and one chain leaves a processor idle.
constexpr std::size_t chains = 4;
template <class T>
struct Pack {
  // GCC would compile an implicit one for the plain processor, and refuse to inline NEON's into it.
  WITS_KERNEL Pack() {}

  hn::Vec<hn::ScalableTag<T>> at[chains];
};
using Floats = Pack<float>;
using Words = Pack<std::int32_t>;

constexpr hn::ScalableTag<float> float_tag;
constexpr hn::ScalableTag<std::int32_t> word_tag;
constexpr std::size_t lanes = hn::MaxLanes(float_tag);
constexpr std::size_t width = chains * lanes;
static_assert(tile_rows % width == 0);

// Returns the pack whose vector number `i` is `value`.
#define WITS_EACH(Type, value)                                                           \
  Type pack;                                                                             \
  _Pragma("GCC unroll 4") for (std::size_t i = 0; i < chains; ++i) pack.at[i] = (value); \
  return pack

WITS_KERNEL Floats splat(float x) { WITS_EACH(Floats, hn::Set(float_tag, x)); }
WITS_KERNEL Words splat_word(std::uint32_t x) {
  WITS_EACH(Words, hn::Set(word_tag, static_cast<std::int32_t>(x)));
}
WITS_KERNEL Floats load_floats(const float* from) {
  WITS_EACH(Floats, hn::LoadU(float_tag, from + i * lanes));
}
WITS_KERNEL Words load_words(const std::uint32_t* from) {
  WITS_EACH(Words, hn::LoadU(word_tag, reinterpret_cast<const std::int32_t*>(from) + i * lanes));
}
WITS_KERNEL void store_floats(float* to, const Floats& x) {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < chains; ++i) hn::StoreU(x.at[i], float_tag, to + i * lanes);
}
WITS_KERNEL void store_words(std::uint32_t* to, const Words& x) {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < chains; ++i) {
    hn::StoreU(x.at[i], word_tag, reinterpret_cast<std::int32_t*>(to) + i * lanes);
  }
}

WITS_KERNEL Floats operator+(Floats a, Floats b) { WITS_EACH(Floats, a.at[i] + b.at[i]); }
WITS_KERNEL Floats operator-(Floats a, Floats b) { WITS_EACH(Floats, a.at[i] - b.at[i]); }
WITS_KERNEL Floats operator*(Floats a, Floats b) { WITS_EACH(Floats, a.at[i] * b.at[i]); }
WITS_KERNEL Floats operator/(Floats a, Floats b) { WITS_EACH(Floats, a.at[i] / b.at[i]); }
WITS_KERNEL Words operator-(Words a, Words b) { WITS_EACH(Words, a.at[i] - b.at[i]); }
WITS_KERNEL Floats square_root(Floats x) { WITS_EACH(Floats, hn::Sqrt(x.at[i])); }

WITS_KERNEL Words as_words(Floats x) { WITS_EACH(Words, hn::BitCast(word_tag, x.at[i])); }
WITS_KERNEL Floats as_floats(Words x) { WITS_EACH(Floats, hn::BitCast(float_tag, x.at[i])); }
WITS_KERNEL Floats to_floats(Words x) { WITS_EACH(Floats, hn::ConvertTo(float_tag, x.at[i])); }
WITS_KERNEL Words to_exponent(Words x) { WITS_EACH(Words, hn::ShiftLeft<23>(x.at[i])); }
WITS_KERNEL Words from_exponent(Words x) { WITS_EACH(Words, hn::ShiftRight<23>(x.at[i])); }

WITS_KERNEL Floats if_less(Floats a, Floats b, Floats yes, Floats no) {
  WITS_EACH(Floats, hn::IfThenElse(a.at[i] < b.at[i], yes.at[i], no.at[i]));
}
WITS_KERNEL Floats if_at_most(Floats a, Floats b, Floats yes, Floats no) {
  WITS_EACH(Floats, hn::IfThenElse(a.at[i] <= b.at[i], yes.at[i], no.at[i]));
}
WITS_KERNEL Floats if_same(Words a, Words b, Floats yes, Floats no) {
  WITS_EACH(Floats,
            hn::IfThenElse(hn::RebindMask(float_tag, a.at[i] == b.at[i]), yes.at[i], no.at[i]));
}

#if HWY_ARCH_X86  // Only here do Max and Min treat NaN and -0 as a comparison does.
WITS_KERNEL Floats above(Floats a, Floats b) { WITS_EACH(Floats, hn::Max(a.at[i], b.at[i])); }
WITS_KERNEL Floats below(Floats a, Floats b) { WITS_EACH(Floats, hn::Min(a.at[i], b.at[i])); }
#else
WITS_KERNEL Floats above(Floats a, Floats b) { return if_less(b, a, a, b); }
WITS_KERNEL Floats below(Floats a, Floats b) { return if_less(a, b, a, b); }
#endif
#undef WITS_EACH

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
