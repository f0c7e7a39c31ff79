#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "planner/search/domain.hpp"
#include "wits/diagnostics.hpp"

namespace wits::planner {

/// A ground action under construction. Its expressions all read the state before it.
class Action {
 public:
  explicit Action(std::string name, Location where = {})
      : name_(std::move(name)), where_(std::move(where)) {}

  Action& needs(Fact fact);
  /// Replaces any earlier change of the same variable.
  Action& set(Variable variable, Expr value);
  Action& add(Variable variable, Expr amount);
  Action& subtract(Variable variable, const Expr& amount) { return add(variable, 0 - amount); }
  /// The default is 1.
  Action& cost(Expr cost);
  /// Sets `position` to `place`, and adds `rate` times the distance to the cost. Unlike the same
  /// thing written with `set` and `cost`, it lets searches ignore the places that no fact needs.
  Action& go(Variable position, const Expr& place, Expr rate = 1);
  /// Makes the action subject to the request's `context`.
  Action& asks_context();

 private:
  friend class DomainBuilder;

  struct Change {
    Variable variable;
    bool adds;
    Expr value;
  };
  struct Travel {
    Variable position;
    Expr place;
    Expr rate;
  };

  [[nodiscard]] std::vector<Change> merged_changes() const;

  std::string name_;
  Location where_;
  std::vector<Fact> needs_;
  std::vector<Change> changes_;
  Expr cost_ = 1;
  std::optional<Travel> travel_;
  bool asks_context_ = false;
};

/// Makes a Domain. Variables are numbered in the order in which they are declared. One that no
/// action writes is a parameter: a request sets it, and it costs a search nothing.
class DomainBuilder {
 public:
  DomainBuilder();

  Variable flag(std::string name);
  Variable number(std::string name);
  /// A variable whose value is an index into `values`. A position is a symbol over the places.
  Variable symbol(std::string name, std::vector<std::string> values);

  [[nodiscard]] Fact is(Variable flag, bool value = true) const;
  /// Equal comparisons give the same fact.
  Fact test(const Expr& left, Compare compare, const Expr& right, const Location& where = {});
  /// `first then second`: all hold, and `first` has held ever since a step wrote a variable of
  /// `second` and left it true, or since the start. Nest it in `first` for longer chains.
  Fact then(const std::vector<Fact>& first, const std::vector<Fact>& second);

  ActionId add(const Action& action);

  Result<Domain> build() &&;

 private:
  Formula store(const Expr& expr, const Location& where);
  Fact add_fact(const FactInfo& info, std::span<const Fact> members = {},
                std::span<const Fact> later = {});
  [[nodiscard]] std::vector<Fact> with_members(const std::vector<Fact>& facts) const;

  Domain domain_;
  std::vector<Location> locations_;  ///< Of the actions.
  std::map<std::vector<std::uint64_t>, Fact> known_facts_;
  std::map<std::uint64_t, std::uint32_t> known_constants_;
  Diagnostics diagnostics_;
};

}  // namespace wits::planner
