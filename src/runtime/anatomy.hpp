#pragma once

// Where each node's state lies in a record, which lets code outside a tick find what an agent runs.

#include <memory>
#include <string_view>
#include <vector>

#include "wits/brain.hpp"
#include "wits/detail/frame.hpp"

namespace wits::detail {

inline constexpr std::uint32_t no_node = NodeInfo::no_parent;

/// A behaviour, and the behaviours whose state lies within its own. Nodes that are no behaviour of
/// their own, such as a sequence within a chart or a state of a machine, have none.
struct Anatomy {
  struct Part {
    std::shared_ptr<const Anatomy> anatomy;
    std::uint32_t offset = 0;
  };

  /// Null for a node, such as `use`, that only stands for its one part.
  const Behavior* behavior = nullptr;
  std::uint32_t node = no_node;  ///< In Brain::nodes.
  std::uint32_t size = 0;
  std::uint32_t own_size = 0;
  /// If it is not 0, the parts' offsets count from this place in the record.
  std::uint32_t anchor = 0;
  bool overlaid = false;  ///< Some parts share their bytes.
  std::vector<Part> parts;

  /// Where a part's state lies in the record, given where this one's does.
  [[nodiscard]] std::uint32_t place_of(std::uint32_t part, std::uint32_t own_place) const {
    return (anchor != 0 ? anchor : own_place) + parts[part].offset;
  }
};

/// What a node keeps in the record from run to run.
struct Lasting {
  std::uint32_t node = no_node;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  /// Room with a label is carried into an edited brain by that label. Other room may hold
  /// positions, so it is carried only while its node has the same children and room.
  std::string label;
};

/// Appends the parts of a running behaviour that run, in order. False if that cannot be told.
bool list_running_parts(const Anatomy& anatomy, const std::byte* record, std::uint32_t place,
                        std::vector<std::uint32_t>& parts);

/// Calls `visit(anatomy, place)` for a running behaviour and all that run inside it, parents first.
/// `room` is for the work. For a whole agent, start at Program::anatomy and Program::state_offset.
template <class Visit>
void each_running(const Anatomy& anatomy, const std::byte* record, std::uint32_t place,
                  std::vector<std::uint32_t>& room, const Visit& visit) {
  visit(anatomy, place);
  const std::size_t first = room.size();
  list_running_parts(anatomy, record, place, room);
  for (std::size_t at = first, end = room.size(); at < end; ++at) {
    const std::uint32_t part = room[at];
    each_running(*anatomy.parts[part].anatomy, record, anatomy.place_of(part, place), room, visit);
  }
  room.resize(first);
}

}  // namespace wits::detail
