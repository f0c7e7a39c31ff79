#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/pddl/syntax.hpp"
#include "planner/search/expr.hpp"

namespace wits::pddl {

inline constexpr std::size_t max_parameters = 64;
/// The most preconditions with parameters in one action.
inline constexpr std::size_t max_open_preconditions = 256;

/// A type, or the types of an `either`.
using Types = std::vector<std::uint32_t>;

/// A type, with its supertypes, or an object, with its types. Type 0 is `object`.
struct Typed {
  std::string name;
  Types types;
};

/// A predicate or a function.
struct Relation {
  std::string name;
  std::size_t arity = 0;
  bool is_function = false;
  bool changes = false;  ///< An effect names it.
  bool is_read = false;  ///< A function that a condition or an amount names.
};

/// A parameter of the action, or an object.
struct Term {
  bool is_parameter = false;
  std::uint32_t index = 0;
};

struct Atom {
  std::uint32_t relation = 0;
  std::vector<Term> terms;
};

struct Literal {
  Atom atom;
  bool positive = true;
};

struct Equality {
  Term left;
  Term right;
  bool positive = true;
};

/// A constant, a fluent (`Op::variable`), or an operation folded over its operands.
struct Quantity {
  planner::Op op = planner::Op::constant;
  double constant = 0;
  Atom fluent;
  std::vector<Quantity> operands;
};

struct Comparison {
  Quantity left;
  planner::Compare compare = planner::Compare::equal;
  Quantity right;
};

struct Condition {
  std::vector<Literal> literals;
  std::vector<Equality> equalities;
  std::vector<Comparison> comparisons;
};

struct Update {
  Atom fluent;
  bool adds = false;  ///< Else it assigns.
  Quantity value;
};

/// An action before its parameters are bound.
struct Schema {
  std::string name;
  Location where;
  std::vector<Types> parameters;
  Condition precondition;
  std::vector<Literal> effects;
  std::vector<Update> updates;
};

struct FluentValue {
  Atom fluent;
  double value = 0;
};

/// A step costs `per_step`, plus what it adds to each fluent times that fluent's weight.
struct Metric {
  double per_step = 0;
  std::vector<FluentValue> weights;
};

/// A domain and a problem with every name resolved.
struct Model {
  std::vector<Typed> types;
  std::vector<Typed> objects;
  std::vector<Relation> relations;
  std::vector<Schema> schemas;
  std::optional<std::uint32_t> total_cost;  ///< Its relation.

  std::vector<Atom> true_atoms;
  std::vector<FluentValue> values;
  std::optional<Condition> goal;
  std::optional<Metric> metric;
};

/// Either may be null. Without a domain, a problem's uses of names declare them.
Result<Model> read_model(const Document* domain, const Document* problem);

}  // namespace wits::pddl
