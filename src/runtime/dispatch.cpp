// With Spectre mitigations on, as in most clouds, a processor mispredicts every indirect call whose
// target varies, which costs more than a typical node's work. It still predicts conditional
// branches from their history. So each class of behaviour is called from an instruction of its own,
// and conditional branches lead there.

#include "runtime/dispatch.hpp"

namespace wits::detail {
namespace {

template <std::uint32_t site>
[[gnu::noinline]] Status tick_from(const Behavior& behavior, Frame& frame, std::byte* state) {
  asm volatile("" : : "i"(site));  // Keeps the compiler from merging the copies.
  return behavior.tick(frame, state);
}

template <std::uint32_t first, std::uint32_t count>
[[gnu::always_inline]] inline Status tick_among(std::uint32_t site, const Behavior& behavior,
                                                Frame& frame, std::byte* state) {
  if constexpr (count == 1) {
    return tick_from<first>(behavior, frame, state);
  } else {
    constexpr std::uint32_t lower = count / 2;
    if (site < first + lower) return tick_among<first, lower>(site, behavior, frame, state);
    return tick_among<first + lower, count - lower>(site, behavior, frame, state);
  }
}

}  // namespace

Status dispatch(const Behavior& behavior, Frame& frame, std::byte* state) {
  return tick_among<0, call_sites>(behavior.call_site, behavior, frame, state);
}

}  // namespace wits::detail
