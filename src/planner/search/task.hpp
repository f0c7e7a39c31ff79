#pragma once

#include "planner/search/pruner.hpp"

namespace wits::planner {

/// A fact of a task: the index of its bit in a state.
using Bit = std::uint32_t;

inline bool has_bit(const std::uint64_t* state, Bit bit) {
  return (state[bit / 64] >> (bit % 64) & 1) != 0;
}

inline void put_bit(std::uint64_t* state, Bit bit, bool value) {
  const std::uint64_t mask = std::uint64_t{1} << (bit % 64);
  state[bit / 64] = (state[bit / 64] & ~mask) | (value ? mask : 0);
}

/// What pruning left of a request, renumbered. A state is `bit_words` words of facts, then one
/// word for each of `variables`.
struct Task : Buffered {
  struct Operator {
    ActionId action = 0;
    Bit pointless_if = none;
    double fixed_cost = 0;  ///< The part of the cost that is the same in every state.
    double least_cost = 0;
  };

  explicit Task(std::pmr::memory_resource* resource) : Buffered(resource) {}

  /// Fails on a bad cost.
  Failure build(const Domain& source, const Request& request, Pruner& pruner);
  /// Appends words that are equal for two tasks of a domain only if the tasks are.
  void append_key(Buffer<std::uint64_t>& key) const;

  /// Whether operators only set and clear bits, at fixed costs.
  [[nodiscard]] bool is_propositional() const {
    return variables.empty() && rechecks.item_count() == 0;
  }
  [[nodiscard]] World start_world() const { return {values, places}; }

  const Domain* domain = nullptr;
  Buffer<double> values{memory};
  Buffer<Vec3> places{memory};
  double weight = 1;

  Buffer<Fact> facts{memory};
  Buffer<Bit> bit_of{memory};  ///< By fact; `none` for those that do not matter.
  Buffer<Variable> variables{memory};
  Buffer<std::uint32_t> word_of{memory};  ///< By variable; `none` for those not followed.
  std::uint32_t bit_words = 0;
  Buffer<std::uint64_t> start{memory};
  Buffer<Bit> goal{memory};

  Buffer<Operator> operators{memory};
  Lists<Bit> needs{memory};
  Lists<Bit> sets{memory};
  Lists<Bit> clears{memory};
  Lists<Outcome> rechecks{memory};  ///< The outcomes that depend on the state.

 private:
  void build_start(const Request& request, const Pruner& pruner);
  void add_conditions(ActionId action, Pruner& pruner);
};

/// What one step of a search came to.
enum class Progress : std::uint8_t { running, solved, exhausted, bad_cost };

/// What a search has spent.
struct Effort {
  std::uint64_t work = 0;
  std::uint64_t expanded = 0;
};

}  // namespace wits::planner
