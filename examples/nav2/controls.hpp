#pragma once

#include "wits/actions.hpp"

namespace nav2 {

/// Registers RecoveryNode, PipelineSequence, RoundRobin and RateController.
void add_controls(wits::Actions& actions);

}  // namespace nav2
