#pragma once

#include "wits/node.hpp"

/// Senses, for BrainBuilder::add. Each keeps what it knows in keys that begin with its name:
///
/// - `sensed`: whether it perceives something now;
/// - `strength`: how fresh or loud the memory is; it fades by 1 every `fade`, down to 0;
/// - `target` and `position`: who it was, and the last known position;
/// - `count`: targets in sight, or noises heard since the memory was last blank.
namespace wits::senses {

struct Vision {
  Text of;          ///< The tags or brain names to look for, separated by commas.
  Text range = 20;  ///< Like `cone` and `fade`, an expression of the agent.
  Text cone = 360;  ///< The full angle, in degrees.
  Text fade = 3;
  Text every = 1;  ///< It looks every so many steps, spread evenly over the agents.
};

struct Hearing {
  Text of;          ///< The kinds of noise to listen for; empty for all.
  Text range = 20;  ///< How far a noise of loudness 1 carries.
  Text fade = 3;
  Text threshold = 0;  ///< A noise that arrives no louder than this is not heard.
};

/// Sees the nearest target in range and cone that the host's line of sight allows.
Node vision(Text name, const Vision& settings);
/// Adds the loudness of each noise, as it arrives, to `strength`.
Node hearing(Text name, const Hearing& settings = {});

}  // namespace wits::senses
