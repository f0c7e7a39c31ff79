#pragma once

// A second opinion: BehaviorTree.CPP's rules without its three defects, followed to the letter.
// Every node is ticked on every tick, and nothing here comes from Wits.

#include <memory>
#include <vector>

#include "xml/plain_script.hpp"

namespace plain {

inline constexpr int tick_ms = 10;

/// Beside the scripted leaves, there are `Nap` and `Walk`, which log their start and end after
/// `ticks` more ticks (of the clock, and of their own), and the condition `Odd` on its port
/// `value`.
class Tree {
 public:
  /// Runs the tree `Main`.
  Tree(const std::string& xml, std::map<std::string, std::string> leaves);
  ~Tree();

  /// The line of events.
  std::string tick();

  Blackboard blackboard;

 private:
  class Node;

  std::map<std::string, std::string> leaves_;  ///< Each is rotated, so its next result is first.
  std::string events_;
  int now_ms_ = 0;
  std::unique_ptr<Node> root_;
};

}  // namespace plain
