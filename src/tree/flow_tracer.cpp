#include "tree/flow_tracer.hpp"

#include "runtime/worker.hpp"

namespace wits::tree {

void FlowTracer::enter(std::uint32_t branch) {
  if (branch == open_) return;
  enter(chart_.branches[branch].place.branch);
  worker_of(frame_).trace.push_back(
      {frame_.agent(), chart_.branches[branch].node, TraceEvent::What::entered});
  open_ = branch;
}

void FlowTracer::after(const FlowChart::Leaf& leaf, Status status, std::uint32_t marks) {
  for (FlowChart::Place place = leaf.place; place.branch != 0;) {
    const FlowChart::Branch& branch = chart_.branches[place.branch];
    const bool goes_on = status == branch.rules.go_on || status == Status::skipped;
    if (goes_on && place.position + 1 < branch.parts.size()) return;
    if (status == Status::skipped && !chart_.only_skips(place, marks)) status = branch.rules.go_on;
    status = branch.rules.result_for(status);
    worker_of(frame_).trace.push_back(
        {frame_.agent(), branch.node, TraceEvent::What::returned, status});
    place = branch.place;
    open_ = place.branch;
  }
}

void FlowTracer::halted(const FlowChart::Leaf& leaf, std::uint32_t level) {
  for (const FlowChart::Branch* branch = &chart_.branches[leaf.place.branch]; branch->level > level;
       branch = &chart_.branches[branch->place.branch]) {
    worker_of(frame_).trace.push_back({frame_.agent(), branch->node, TraceEvent::What::halted});
  }
}

}  // namespace wits::tree
