#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "wits/detail/frame.hpp"

namespace wits::detail {

/// What Behavior::carry is given, when an agent moves into an edited brain or another runtime and
/// this node ran in the earlier one. A *part* is a child, by its place in the node's StateLayout.
/// If the behaviour accepts, each part that ran is carried in turn. One that is not starts afresh.
class Carry {
 public:
  virtual ~Carry() = default;

  /// Where a part of the earlier node is now.
  [[nodiscard]] virtual std::optional<std::uint32_t> part_now(std::uint32_t earlier) const = 0;
  /// The same for a position among the node's children of one kind.
  [[nodiscard]] virtual std::optional<std::uint32_t> child_now(std::string_view kind,
                                                               std::uint32_t earlier) const = 0;
  /// For a part that is gone: the nearest node above it that is not, as an index into Brain::nodes.
  [[nodiscard]] virtual std::uint32_t survivor_above(std::uint32_t earlier) const = 0;
  /// Keeps an instruction's ticket open, and gives its position in the block now.
  virtual std::optional<std::uint32_t> keep_ticket(std::uint32_t earlier) = 0;

  /// The first part that ran, where it is now; nothing if none ran or it is gone.
  [[nodiscard]] std::optional<std::uint32_t> running_part() const {
    return ran.empty() ? std::nullopt : part_now(ran.front());
  }
  /// For own bytes that begin with one for each part: moves each to its part's place now.
  void move_marks(std::uint32_t parts) const;

  std::byte* record = nullptr;  ///< Its keys and lasting room are filled in already.
  std::byte* state = nullptr;   ///< Its own bytes are copied already, if there are as many.
  std::span<const std::byte> earlier_state;  ///< Its own bytes.
  std::span<const std::uint32_t> ran;        ///< The earlier node's parts that ran.
  /// It has the same parts in the same order, as many own bytes and the same lasting room.
  bool same_shape = false;

 protected:
  Carry() = default;
  Carry(const Carry&) = default;
};

}  // namespace wits::detail
