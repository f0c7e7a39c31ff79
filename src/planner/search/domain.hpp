#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "planner/search/expr.hpp"
#include "planner/search/lists.hpp"

namespace wits::planner {

/// A condition that preconditions and goals can ask for.
using Fact = std::uint32_t;
/// Actions are numbered in the order in which they were added.
using ActionId = std::uint32_t;

/// Sums of costs up to this size cannot overflow.
inline constexpr double max_cost = 1e15;
constexpr bool is_valid_cost(double cost) { return cost >= 0 && cost <= max_cost; }

/// A stretch of a domain's code.
struct Formula {
  std::uint32_t start = 0;
  std::uint32_t size : 31 = 0;
  bool varies : 1 = false;  ///< It reads a variable that some action writes.
};

/// The ways in which a variable can move, as bits.
using Directions = std::uint8_t;
inline constexpr Directions upward = 1;
inline constexpr Directions downward = 2;
inline constexpr Directions any_direction = upward | downward;

struct VariableInfo {
  enum class Kind : std::uint8_t { flag, number, symbol };

  std::string name;
  Kind kind = Kind::number;
  std::vector<std::string> symbols;
  Fact when_set = none;  ///< A flag's "is true"; the next fact is its "is false".
};

struct FactInfo {
  enum class Kind : std::uint8_t { flag, comparison, order };

  Kind kind = Kind::flag;
  Compare compare = Compare::equal;
  Directions helped_by = any_direction;
  bool computed = false;    ///< After some action, only the variables' values can tell its truth.
  Variable subject = none;  ///< Set when `left` is this variable alone and `right` does not vary.
  Fact opposite = none;     ///< Flags only.
  Formula left;
  Formula right;
};

struct Effect {
  Variable variable = 0;
  bool adds = false;  ///< Else it assigns.
  Directions moves = any_direction;
  Formula value;
};

/// What an action does to a fact.
struct Outcome {
  enum class Kind : std::uint8_t {
    holds,
    fails,
    by_request,  ///< Holds or fails, whatever the state, once places and parameters are known.
    may_hold,    ///< Depends on the state.
    may_fail,    ///< Depends on the state, but a false fact stays false.
  };

  Fact fact = 0;
  Kind kind = Kind::holds;

  [[nodiscard]] bool can_achieve() const { return kind != Kind::fails && kind != Kind::may_fail; }
};

struct Achiever {
  ActionId action = 0;
  Outcome::Kind kind = Outcome::Kind::holds;
};

struct Writer {
  ActionId action = 0;
  Directions moves = any_direction;
};

struct ActionInfo {
  Formula cost;
  Variable traveller = none;  ///< If set, the cost grows by `rate` times its way to `destination`.
  Formula destination;
  Formula rate;
  bool stays_at_destination = false;
  bool asks_context = false;
};

/// Variables, facts and ground actions, with the tables that searches need. `DomainBuilder` makes
/// it; after that it is only read, by any number of threads.
struct Domain {
  std::vector<Instruction> code;

  std::vector<VariableInfo> variables;
  Lists<Writer> writers;

  std::vector<FactInfo> facts;
  Lists<Variable> inputs;  ///< The variables that a fact reads and some action writes.
  Lists<Fact> members;     ///< Every fact within an order, at any depth. They precede it.
  Lists<Fact> later;       ///< The members that must be achieved last.
  Lists<Achiever> achievers;
  Lists<ActionId> consumers;

  std::vector<ActionInfo> actions;
  std::vector<std::string> action_names;
  Lists<Fact> preconditions;  ///< With the members of their orders.
  Lists<Effect> effects;      ///< One for each variable at most.
  Lists<Outcome> outcomes;    ///< In the order of their facts.

  [[nodiscard]] std::span<const Instruction> code_of(Formula formula) const {
    return {code.data() + formula.start, formula.size};
  }

  [[nodiscard]] double value(Formula formula, const World& world) const {
    if (formula.size > 1) return evaluate(code_of(formula), world);
    const Instruction& only = code[formula.start];
    return only.op == Op::constant ? only.constant : world.values[only.variable];
  }

  /// The value that `effect` gives its variable. Equal values have equal bits.
  [[nodiscard]] double value_after(const Effect& effect, const World& world) const;
  [[nodiscard]] double travel_cost(const ActionInfo& action, const World& world) const;

  /// The truth of a fact in a state with no past: an order holds if its members do.
  [[nodiscard]] bool holds(Fact fact, const World& world) const {
    const FactInfo& info = facts[fact];
    if (info.kind == FactInfo::Kind::flag) {
      return (world.values[info.subject] == 0) == (info.compare == Compare::equal);
    }
    if (info.kind == FactInfo::Kind::order) return members_hold(fact, world);
    return compare(value(info.left, world), info.compare, value(info.right, world));
  }
  [[nodiscard]] bool members_hold(Fact order, const World& world) const;

  /// The truth of an order after an action. `holds` gives its old truth and its members' new one.
  template <class Holds>
  [[nodiscard]] bool order_holds_after(Outcome outcome, Holds holds) const {
    for (const Fact member : members[outcome.fact]) {
      if (!holds(member)) return false;
    }
    return outcome.kind == Outcome::Kind::may_hold || holds(outcome.fact);
  }

  /// A fact as people read it, such as `wood >= 3`.
  [[nodiscard]] std::string describe(Fact fact) const;
};

}  // namespace wits::planner
