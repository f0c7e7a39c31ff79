#include "tree/flow_tracer.hpp"

#include "runtime/why/observer.hpp"

namespace wits::tree {

bool FlowTracer::ticks_all() const { return is_traced_by_host(worker_of(frame_)); }

void FlowTracer::enter(std::uint32_t branch) {
  if (branch == open_) return;
  enter(chart_.branches[branch].place.branch);
  note_event(frame_, chart_.branches[branch].node, TraceEvent::What::entered);
  open_ = branch;
}

void FlowTracer::after(const FlowChart::Leaf& leaf, Status status, std::uint32_t marks) {
  for (FlowChart::Place place = leaf.place; place.branch != 0;) {
    const FlowChart::Branch& branch = chart_.branches[place.branch];
    const bool goes_on = status == branch.rules.go_on || status == Status::skipped;
    if (goes_on && place.position + 1 < branch.parts.size()) return;
    if (status == Status::skipped && !chart_.only_skips(place, marks)) status = branch.rules.go_on;
    status = branch.rules.result_for(status);
    note_event(frame_, branch.node, TraceEvent::What::returned, status);
    place = branch.place;
    open_ = place.branch;
  }
}

void FlowTracer::halted(const FlowChart::Leaf& leaf, std::uint32_t level) {
  for (const FlowChart::Branch* branch = &chart_.branches[leaf.place.branch]; branch->level > level;
       branch = &chart_.branches[branch->place.branch]) {
    note_event(frame_, branch->node, TraceEvent::What::halted);
  }
}

}  // namespace wits::tree
