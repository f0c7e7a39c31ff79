#pragma once

#include "runtime/anatomy.hpp"
#include "runtime/save/saved_agent.hpp"

namespace wits::detail {

/// Calls `visit(node, state)` for each running node that is a behaviour of its own, parents first.
/// `room` is for the work.
template <class Visit>
void each_running_node(const Program& program, const std::byte* record,
                       std::vector<std::uint32_t>& room, const Visit& visit) {
  const std::size_t count = program.routines.size() + (root_runs(record) ? 1 : 0);
  for (std::uint32_t part = 0; part < count; ++part) {
    each_running(*program.anatomy->parts[part].anatomy, record,
                 program.anatomy->place_of(part, program.state_offset), room,
                 [&](const Anatomy& anatomy, std::uint32_t place) {
                   if (anatomy.node != no_node) visit(anatomy.node, record + place);
                 });
  }
}

/// Sets a flag for each node that runs, or has a running node inside it.
inline void find_running(const Program& program, const std::byte* record,
                         std::vector<bool>& running) {
  running.assign(program.nodes.size(), false);
  std::vector<std::uint32_t> room;
  each_running_node(program, record, room, [&](std::uint32_t node, const std::byte* /*state*/) {
    for (; node != no_node && !running[node]; node = program.nodes[node].parent)
      running[node] = true;
  });
}

}  // namespace wits::detail
