#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace wits::bench {

/// A task of at most 64 atoms, one bit each.
struct WordTask {
  struct Condition {
    std::uint64_t mask = 0;
    std::uint64_t value = 0;

    [[nodiscard]] bool holds(std::uint64_t state) const { return (state & mask) == value; }
  };
  struct Action {
    Condition precondition;
    Condition effect;
    std::uint32_t cost = 0;
  };

  std::uint64_t start = 0;
  Condition goal;
  std::vector<Action> actions;
};

/// Plain Dijkstra with an open-addressing hash table and a binary heap, reused between tasks.
class Dijkstra {
 public:
  /// The least cost; `plan` gets the actions.
  std::optional<std::uint32_t> solve(const WordTask& task, std::vector<std::uint32_t>& plan) {
    nodes_.clear();
    heap_.clear();
    slots_.assign(1024, empty);
    reach({task.start, 0, empty, 0});
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
      const auto index = static_cast<std::uint32_t>(heap_.back());
      const Node node = nodes_[index];
      const bool stale = heap_.back() >> 32 != node.cost;
      heap_.pop_back();
      if (stale) continue;
      if (task.goal.holds(node.state)) {
        trace(index, plan);
        return node.cost;
      }
      for (std::uint32_t next = 0; next < task.actions.size(); ++next) {
        const auto& [precondition, effect, cost] = task.actions[next];
        if (!precondition.holds(node.state)) continue;
        reach({(node.state & ~effect.mask) | effect.value, node.cost + cost, index, next});
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr std::uint32_t empty = ~std::uint32_t{0};

  struct Node {
    std::uint64_t state;
    std::uint32_t cost;
    std::uint32_t parent;
    std::uint32_t action;
  };

  std::uint32_t& slot_of(std::uint64_t state) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = ((state ^ state >> 32) * 0x9E3779B97F4A7C15 >> 32) & mask;
    while (slots_[slot] != empty && nodes_[slots_[slot]].state != state) slot = (slot + 1) & mask;
    return slots_[slot];
  }

  void reach(const Node& arrival) {
    if (nodes_.size() * 2 >= slots_.size()) {
      slots_.assign(slots_.size() * 4, empty);
      for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
        slot_of(nodes_[index].state) = index;
      }
    }
    std::uint32_t& index = slot_of(arrival.state);
    if (index == empty) {
      index = static_cast<std::uint32_t>(nodes_.size());
      nodes_.push_back(arrival);
    } else if (arrival.cost < nodes_[index].cost) {
      nodes_[index] = arrival;
    } else {
      return;
    }
    heap_.push_back(std::uint64_t{arrival.cost} << 32 | index);
    std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
  }

  void trace(std::uint32_t index, std::vector<std::uint32_t>& plan) const {
    plan.clear();
    for (; nodes_[index].parent != empty; index = nodes_[index].parent) {
      plan.push_back(nodes_[index].action);
    }
    std::reverse(plan.begin(), plan.end());
  }

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint64_t> heap_;  ///< Cost in the high half, node in the low.
};

}  // namespace wits::bench
