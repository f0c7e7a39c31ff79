#pragma once

#include "planner/search/request.hpp"
#include "runtime/plans/plan_node.hpp"

namespace wits::planner {

/// An expression of the brain, as against a planner's Expr.
using Source = detail::Expr;

/// Where the present value of a variable comes from.
struct Input {
  Variable variable;
  Source source;
};

struct Selector {
  std::string name;
  std::uint32_t key;
  std::uint32_t set;
  Symbol tag;
  Source where;  ///< Null for any.
  Source to;
  Source within;
};

struct CostlyFact {
  std::uint32_t key;
  Source value;
  Source every;
  std::uint32_t due;  ///< Where in the record the Alarm of its next refresh lies.
};

/// What an action cannot do without.
struct Mentions {
  std::vector<std::uint32_t> places;
  std::vector<std::uint32_t> selectors;
};

/// The part of an action that a search does not see. Each expression may be null.
struct ActionSide {
  std::uint32_t set = 0;
  Mentions mentions;
  Source context = nullptr;
  Source lazy_cost = nullptr;
  Source effects = nullptr;
  Source after = nullptr;
};

/// One plan node's goal and action sets: a domain, and how it is tied to the blackboard.
struct BrainModel {
  Domain domain;
  std::vector<Fact> goal;
  std::vector<double> fixed_values;  ///< A start for the values, which `inputs` complete.
  std::vector<Input> inputs;
  std::vector<Source> places;   ///< Each gives a vec3 or an entity.
  std::vector<Source> filters;  ///< For each set; null if it is always available.
  std::vector<Selector> selectors;
  std::vector<CostlyFact> costly_facts;
  std::vector<ActionSide> actions;
  std::vector<std::string> words;  ///< Each fact as its author wrote it.
  /// The goal's parts, if they can be tested without a request.
  std::vector<Source> quick_goal;
  /// What the state depends on, apart from the agent's own position.
  std::uint32_t reads = 0;
  std::uint32_t candidates = 0;  ///< The service's number, if there are selectors.
};

/// Declares a key of the plan node alone.
using DeclareKey = std::function<std::uint32_t(std::string_view name, Type type)>;

/// Fills `model` and gives the bodies of its actions, in order.
std::vector<detail::PlanAction> compile_model(detail::Compiler& compiler, const detail::Bound& plan,
                                              const DeclareKey& declare, BrainModel& model);

/// The first of this name; null if there is none.
const Node* find_action_set(const BrainBuilder& source, std::string_view name);

/// A value as a planner's number. Texts, symbols and entities become numbers that compare alike.
double number_for(const Value& value);

}  // namespace wits::planner
