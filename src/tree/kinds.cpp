#include "tree/kinds.hpp"

#include <array>

namespace wits::tree {
namespace {

constexpr std::array families = {flow_kinds,     choosing_kinds,  parallel_kinds, loop_kinds,
                                 timed_kinds,    leaf_kinds,      social_kinds,   state_kinds,
                                 yielding_kinds, branching_kinds, gate_kinds,     entry_kinds};

}  // namespace

std::vector<const detail::NodeKind*> all_kinds() {
  std::vector<const detail::NodeKind*> kinds;
  for (const auto family : families) {
    for (const detail::NodeKind& kind : family()) kinds.push_back(&kind);
  }
  return kinds;
}

const detail::NodeKind* find_kind(std::string_view name) {
  for (const auto family : families) {
    for (const detail::NodeKind& kind : family()) {
      if (kind.name == name) return &kind;
    }
  }
  return nullptr;
}

}  // namespace wits::tree
