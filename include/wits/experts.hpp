#pragma once

#include <functional>

#include "wits/builder.hpp"

namespace wits {

/// An expert, for BrainBuilder::add. On each tick, before the agent decides, the one expert with
/// the greatest importance above zero (the first, in a tie) queues its actions. Every one of them
/// then runs to its end, whatever becomes of the others or of the expert.
Node expert(Text name, Text importance, std::vector<Node> actions);

/// An expert written in C++.
struct Expert {
  /// Queues one of the expert's `actions`, by position.
  using Queue = std::function<void(std::size_t action)>;

  std::function<double(Context&)> importance;
  /// Called when it is the most important. Without it, all the actions are queued.
  std::function<void(Context&, const Queue&)> advise;
  std::vector<Node> actions;
};

void add_expert(BrainBuilder& builder, const Text& name, Expert written);

}  // namespace wits
