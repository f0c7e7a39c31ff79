#pragma once

#include "wits/recording.hpp"

namespace wits::detail {

/// The change index of the last keyframe that a seek went to: see runtime/why/change_index.hpp.
std::span<const std::uint32_t> change_index_of(const Player& player);

}  // namespace wits::detail
