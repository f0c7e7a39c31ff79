#pragma once

#include <map>
#include <span>
#include <vector>

#include "rules/solver/engine/remainder.hpp"
#include "rules/solver/engine/symbols.hpp"
#include "rules/solver/solver.hpp"

namespace wits::asp {

class Alarm;
struct Deadline;

/// Whether an answer has this atom.
bool is_shown(Term atom, Show show);

/// A program grounded once, for every fact that its ranges allow. It does not change afterwards.
class Grounding {
 public:
  using Rule = Remainder::Rule;

  /// An atom's place in a rule's body.
  struct Use {
    std::uint32_t rule = 0;
    std::int32_t weight = 0;
  };

  struct Output {
    Terms term;
    std::vector<clingo::Literal> condition;
  };

  /// A fact that may come is an atom. Those that always do are numbered from -1 down.
  using Input = std::int32_t;

  Grounding(const Symbols& symbols, Show show) : symbols_(symbols), show_(show) {}

  /// Null if the grounding is too large or fails, or if it has `#external` or `#edge`.
  static std::unique_ptr<Grounding> make(const clingo::Api& api, Symbols& symbols, Alarm& alarm,
                                         const std::string& text, Show show, const Ranges& ranges,
                                         const Deadline& deadline);

  void add_rule(bool choice, std::span<const clingo::Atom> head,
                std::span<const clingo::Literal> body);
  void add_weight_rule(bool choice, std::span<const clingo::Atom> head, std::int32_t bound,
                       std::span<const clingo::Weighted> body);
  void add_costs(std::int32_t level, std::span<const clingo::Weighted> terms);
  bool add_output(clingo::Symbol symbol, std::span<const clingo::Literal> condition);

  [[nodiscard]] std::span<const clingo::Atom> head(const Rule& rule) const {
    return {heads_.data() + rule.first_head, rule.heads};
  }
  [[nodiscard]] std::span<const clingo::Weighted> body(const Rule& rule) const {
    return {literals_.data() + rule.first_literal, rule.literals};
  }
  /// The bodies in which an atom stands without `not`.
  [[nodiscard]] std::span<const Use> uses(clingo::Atom atom) const {
    return {uses_.data() + first_use_[atom], first_use_[atom + 1] - first_use_[atom]};
  }
  /// A measure of the memory that it takes.
  [[nodiscard]] std::size_t size() const { return rules.size() + inputs.size() + outputs.size(); }

  std::vector<Rule> rules;
  std::vector<std::int64_t> needs;      ///< For each rule: the weight it needs of positive atoms.
  std::vector<std::uint32_t> starters;  ///< The rules that need none.
  std::map<std::int32_t, std::vector<clingo::Weighted>, std::greater<>> costs;
  std::vector<Output> outputs;  ///< In the order of their bytes.
  ByBytes<Input> inputs;
  std::uint32_t certain_facts = 0;
  std::uint32_t atoms = 1;  ///< One past the highest.

 private:
  void note_atom(std::int64_t literal);
  void index();

  const Symbols& symbols_;
  Show show_;
  std::vector<clingo::Atom> heads_;
  std::vector<clingo::Weighted> literals_;
  std::vector<Use> uses_;
  std::vector<std::uint32_t> first_use_;
};

}  // namespace wits::asp
