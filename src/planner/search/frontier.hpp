#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "planner/search/lists.hpp"

namespace wits::planner {

struct Node {
  double cost = 0;      ///< Of the best known path to it.
  double estimate = 0;  ///< Never more than the cost that is still to come.
  std::uint32_t parent = none;
  std::uint32_t op = none;
  std::uint32_t landmarks = none;
  bool open = false;
};

/// The states that an A* search has seen, and the queue of those that it has yet to expand.
class Frontier : Buffered {
 public:
  explicit Frontier(std::pmr::memory_resource* resource) : Buffered(resource) {}

  /// Forgets everything, in constant time. States will have `width` words.
  void restart(std::size_t width, double weight) {
    width_ = width;
    weight_ = weight;
    nodes_.clear();
    states_.clear();
    queue_.clear();
    slots_.assign(128, none);
  }

  /// The node of a state, and whether it is new. Invalidates references to nodes and states.
  template <std::size_t Width>
  std::pair<std::uint32_t, bool> intern(std::span<const std::uint64_t, Width> state) {
    if (nodes_.size() * 2 >= slots_.size()) grow();
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = hash(state) & mask;
    for (; slots_[slot] != none; slot = (slot + 1) & mask) {
      const std::uint64_t* const known = &states_[slots_[slot] * state.size()];
      std::size_t same = 0;
      while (same < state.size() && known[same] == state[same]) ++same;
      if (same == state.size()) return {slots_[slot], false};
    }
    slots_[slot] = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    for (const std::uint64_t word : state) states_.push_back(word);
    return {slots_[slot], true};
  }

  /// Queues a node at its present cost and estimate, in place of any earlier entry.
  void push(std::uint32_t index) {
    Node& node = nodes_[index];
    node.open = true;
    const std::uint64_t estimate = std::bit_cast<std::uint64_t>(node.estimate) >> 32 << 32;
    queue_.push_back({priority(node), estimate | index});
    std::push_heap(queue_.begin(), queue_.end(), Later());
  }

  /// The most promising open node, or `none`.
  std::uint32_t pop() {
    while (!queue_.empty()) {
      const Entry best = queue_.front();
      std::pop_heap(queue_.begin(), queue_.end(), Later());
      queue_.pop_back();
      const auto index = static_cast<std::uint32_t>(best.tie);
      Node& node = nodes_[index];
      if (!node.open || best.priority != priority(node)) continue;
      node.open = false;
      return index;
    }
    return none;
  }

  Node& operator[](std::uint32_t node) { return nodes_[node]; }
  const Node& operator[](std::uint32_t node) const { return nodes_[node]; }
  [[nodiscard]] const std::uint64_t* state(std::uint32_t node) const {
    return &states_[node * width_];
  }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] std::size_t queued() const { return queue_.size(); }
  [[nodiscard]] std::size_t bytes() const {
    return nodes_.size() * sizeof(Node) + states_.size() * sizeof(std::uint64_t) +
           slots_.size() * sizeof(std::uint32_t) + queue_.size() * sizeof(Entry);
  }

  /// The operators on the way from a node back to the first one.
  void trace(std::uint32_t node, Buffer<std::uint32_t>& ops) const {
    ops.clear();
    for (; nodes_[node].parent != none; node = nodes_[node].parent) ops.push_back(nodes_[node].op);
  }

 private:
  struct Entry {
    double priority;
    std::uint64_t tie;  ///< The estimate's bits, then the node.
  };

  /// A total order, so that every standard library's heap gives the same plans.
  struct Later {
    bool operator()(const Entry& left, const Entry& right) const {
      // Numbers that are not negative order as their bits do, so a tie is a carry, not a branch.
      return std::bit_cast<std::uint64_t>(left.priority) + (left.tie > right.tie ? 1 : 0) >
             std::bit_cast<std::uint64_t>(right.priority);
    }
  };

  template <std::size_t Width>
  static std::uint64_t hash(std::span<const std::uint64_t, Width> state) {
    std::uint64_t mixed = 0;
    for (const std::uint64_t word : state) {
      mixed = (std::rotl(mixed, 29) ^ word) * 0x9E3779B97F4A7C15;
    }
    mixed = (mixed ^ mixed >> 32) * 0xBF58476D1CE4E5B9;
    return mixed >> 32;
  }

  [[nodiscard]] double priority(const Node& node) const {
    return node.cost + weight_ * node.estimate;
  }

  void grow() {
    slots_.assign(slots_.size() * (slots_.size() < 65536 ? 4 : 2), none);
    const std::size_t mask = slots_.size() - 1;
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      std::size_t slot = hash(std::span(state(node), width_)) & mask;
      while (slots_[slot] != none) slot = (slot + 1) & mask;
      slots_[slot] = node;
    }
  }

  std::size_t width_ = 1;
  double weight_ = 1;
  Buffer<Node> nodes_{memory};
  Buffer<std::uint64_t> states_{memory};
  Buffer<std::uint32_t> slots_{memory};
  Buffer<Entry> queue_{memory};
};

}  // namespace wits::planner
