#pragma once

#include "recording/reel/reel.hpp"

namespace wits::detail {

/// Makes the calls that the host made between two steps. False if the bytes make no sense.
bool replay_inputs(std::span<const std::byte> bytes, std::span<const Placement> placed,
                   const Reel& reel, Runtime& runtime);

}  // namespace wits::detail
