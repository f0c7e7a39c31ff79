#pragma once

#include <span>
#include <vector>

#include "core/allocator.hpp"
#include "runtime/anatomy.hpp"

namespace wits::detail {

/// A behaviour, and what its parent must know of it.
struct Compiled {
  const Behavior* behavior = nullptr;  ///< Null after an error.
  std::uint32_t size = 0;              ///< Of its state, its children's included.
  std::uint32_t alignment = 1;
  std::uint32_t reads = 0;           ///< Every key that it may add to Frame::reads or Frame::watch.
  std::shared_ptr<Anatomy> anatomy;  ///< Null stands for one with no parts.

  /// Its anatomy, made now if it has none.
  [[nodiscard]] std::shared_ptr<Anatomy> dissect() const {
    return anatomy ? anatomy : std::make_shared<Anatomy>(Anatomy{behavior, no_node, size, size});
  }
};

/// Lays out a node's state: its own bytes first, then its children's.
class StateLayout {
 public:
  /// State is read with `load` and `store`, so most nodes need no alignment.
  explicit StateLayout(std::uint32_t own_size = 0, std::uint32_t alignment = 1)
      : own_size_(own_size), shared_from_(own_size), whole_{nullptr, own_size, alignment} {}

  /// For children of which at most one runs at a time: they share their bytes. A behaviour with
  /// several such children overrides Behavior::list_running.
  Child overlay(const Compiled& child) {
    overlaid_ = overlaid_ || !parts_.empty();
    return place(child);
  }
  /// For a child that runs beside those before it.
  Child append(const Compiled& child) {
    shared_from_ = whole_.size;
    return place(child);
  }

  std::vector<Child> overlay(std::span<const Compiled> children) {
    std::vector<Child> placed;
    for (const Compiled& child : children) placed.push_back(overlay(child));
    return placed;
  }
  std::vector<Child> append(std::span<const Compiled> children) {
    std::vector<Child> placed;
    for (const Compiled& child : children) placed.push_back(append(child));
    return placed;
  }

  [[nodiscard]] std::uint32_t size() const { return whole_.size; }
  /// The number that the next child gets among the node's parts.
  [[nodiscard]] std::uint32_t next_part() const {
    return static_cast<std::uint32_t>(parts_.size());
  }
  /// `own_reads` are the keys that the node's own conditions read.
  [[nodiscard]] Compiled finish(const Behavior* behavior, std::uint32_t own_reads = 0) const {
    return {behavior, whole_.size, whole_.alignment, whole_.reads | own_reads,
            std::make_shared<Anatomy>(
                Anatomy{behavior, no_node, whole_.size, own_size_, 0, overlaid_, parts_})};
  }

 private:
  Child place(const Compiled& child) {
    const std::uint32_t offset = align_up(shared_from_, child.alignment);
    // Saturated, so that a brain far past the limit of size is still seen to be.
    whole_.size = std::min(std::max(whole_.size, offset + child.size), 1U << 30);
    whole_.alignment = std::max(whole_.alignment, child.alignment);
    whole_.reads |= child.reads;
    parts_.push_back({child.dissect(), offset});
    return {child.behavior, offset, child.reads & ~impure};
  }

  std::uint32_t own_size_;
  std::uint32_t shared_from_;
  bool overlaid_ = false;
  Compiled whole_;
  std::vector<Anatomy::Part> parts_;
};

}  // namespace wits::detail
