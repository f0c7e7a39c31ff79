#include "runtime/dispatch.hpp"

namespace wits::detail {

Status dispatch(const Behavior& behavior, Frame& frame, std::byte* state) {
  return tick_from(behavior.call_site, behavior, frame, state);
}

}  // namespace wits::detail
