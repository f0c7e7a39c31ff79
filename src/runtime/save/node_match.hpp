#pragma once

#include "runtime/save/manifest.hpp"

namespace wits::detail {

/// Which node of an edited brain each node of the earlier one has become. A node is known by its
/// parent, its kind, what it runs and its label; among likes, by its contents and then its order.
/// A subtree that was moved unchanged is found too.
class NodeMatch {
 public:
  NodeMatch(const Manifest& earlier, const Manifest& edited);

  /// Its counterpart, or whatever stands in its place; `no_node` if there is neither.
  [[nodiscard]] std::uint32_t now(std::uint32_t earlier) const {
    return earlier == no_node ? no_node : now_[earlier];
  }
  /// Whether the counterpart is the same node, though perhaps with other arguments and children.
  [[nodiscard]] bool survives(std::uint32_t earlier) const;
  /// Whether nothing in it or below it was edited.
  [[nodiscard]] bool is_unchanged(std::uint32_t earlier) const {
    return now(earlier) != no_node && earlier_.contents[earlier] == edited_.contents[now(earlier)];
  }
  /// Whether its children have their counterparts in the same positions, and no others.
  [[nodiscard]] bool has_same_children(std::uint32_t earlier) const;
  /// See Carry::child_now.
  [[nodiscard]] std::optional<std::uint32_t> child_now(std::uint32_t earlier, std::string_view kind,
                                                       std::uint32_t position) const;

 private:
  struct Side {
    explicit Side(const Manifest& manifest);
    [[nodiscard]] const std::vector<std::uint32_t>& children_of(std::uint32_t node) const {
      return children[node + 1];
    }

    const std::vector<Manifest::Node>& nodes;
    std::vector<std::vector<std::uint32_t>> children;  ///< First those that have no parent.
    // Hashes of what it is known by. A title is a kind, a target and a label.
    std::vector<std::uint64_t> contents;  ///< Its title and arguments, and those of all below it.
    std::vector<std::uint64_t> outlines;  ///< Its title, and those of all below it.
    std::vector<std::uint64_t> first_leaves;  ///< The titles on the way down to its first leaf.
    std::vector<std::uint64_t> last_leaves;
    std::vector<std::uint64_t> heads;  ///< Its title and arguments.
    std::vector<std::uint64_t> titles;
  };
  using Hashes = std::vector<std::uint64_t> Side::*;

  void pair(std::uint32_t earlier, std::uint32_t edited);
  void pair_children(std::uint32_t earlier, std::uint32_t edited);
  void pair_equals(std::span<const std::uint32_t> earlier, std::span<const std::uint32_t> edited,
                   Hashes by);
  void pair_moved();
  void pair_stand_ins(std::uint32_t earlier);

  Side earlier_;
  Side edited_;
  std::vector<std::uint32_t> now_;
  std::vector<bool> taken_;  ///< By edited node.
};

}  // namespace wits::detail
