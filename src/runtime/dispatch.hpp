#pragma once

// With Spectre mitigations on, as in most clouds, a processor mispredicts every indirect call whose
// target varies, which costs more than a typical node's work. It still predicts conditional
// branches from their history. So each class of behaviour is called from an instruction of its own,
// and conditional branches lead there.

#include "wits/detail/frame.hpp"

namespace wits::detail {

/// How many such instructions there are. Classes of behaviour past this many share them.
inline constexpr std::uint32_t call_sites = 16;

/// `dispatch`, in line, for a caller that has the behaviour's `site` at hand.
template <std::uint32_t first = 0, std::uint32_t count = call_sites>
[[gnu::always_inline]] inline Status tick_from(std::uint32_t site, const Behavior& behavior,
                                               Frame& frame, std::byte* state) {
  if constexpr (count == 1) {
#ifdef __GNUC__
    // These keep the compiler from merging the copies of the call.
    asm volatile("" : : "i"(first));
    const Status status = behavior.tick(frame, state);
    asm volatile("" : : "i"(first));
    return status;
#else
    return behavior.tick(frame, state);
#endif
  } else {
    if (site < first + count / 2) return tick_from<first, count / 2>(site, behavior, frame, state);
    return tick_from<first + count / 2, count / 2>(site, behavior, frame, state);
  }
}

}  // namespace wits::detail
