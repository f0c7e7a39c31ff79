#pragma once

#include "tree/flow_chart.hpp"

namespace wits::tree {

/// Records, during one tick or halt, the events of the nodes that a chart stands for. Its leaves
/// and its top node are traced like any other.
class FlowTracer {
 public:
  FlowTracer(const FlowChart& chart, detail::Frame& frame) : chart_(chart), frame_(frame) {}

  /// Whether even guards whose keys are unchanged are to be ticked.
  [[nodiscard]] bool ticks_all() const;
  void before(const FlowChart::Leaf& leaf) { enter(leaf.place.branch); }
  /// `marks` are as they were before the leaf was ticked.
  void after(const FlowChart::Leaf& leaf, Status status, std::uint32_t marks);
  /// The leaf was halted, and with it the branches below `level`.
  void halted(const FlowChart::Leaf& leaf, std::uint32_t level);

 private:
  void enter(std::uint32_t branch);

  const FlowChart& chart_;
  detail::Frame& frame_;
  std::uint32_t open_ = 0;  ///< The innermost branch that was entered and has not returned.
};

/// Stands in for it in a program that is not traced.
struct NoFlowTracer {
  NoFlowTracer(const FlowChart& /*chart*/, detail::Frame& /*frame*/) {}
  static constexpr bool ticks_all() { return false; }
  void before(const FlowChart::Leaf& /*leaf*/) {}
  void after(const FlowChart::Leaf& /*leaf*/, Status /*status*/, std::uint32_t /*marks*/) {}
  void halted(const FlowChart::Leaf& /*leaf*/, std::uint32_t /*level*/) {}
};

}  // namespace wits::tree
