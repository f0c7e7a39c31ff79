#include "runtime/carry.hpp"

namespace wits::detail {

bool has_same_shape(const Carry& carry) { return carry.same_shape; }

void Carry::move_marks(std::uint32_t parts) const {
  std::fill_n(state, parts, std::byte{0});
  for (std::uint32_t earlier = 0; earlier < earlier_state.size(); ++earlier) {
    if (const auto now = part_now(earlier)) state[*now] = earlier_state[earlier];
  }
}

}  // namespace wits::detail
