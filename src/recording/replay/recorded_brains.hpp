#pragma once

#include "recording/reel/reel.hpp"

namespace wits::detail {

/// A brain of the recording, whose actions only the recording can answer for. Any thread may ask.
const Result<Brain>& recorded_brain(const Reel& reel, std::uint32_t number);

}  // namespace wits::detail
