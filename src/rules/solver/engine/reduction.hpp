#pragma once

#include <vector>

#include "rules/solver/answer.hpp"
#include "rules/solver/engine/grounding.hpp"

namespace wits::asp {

/// What one decision's facts leave of a grounding. They settle most atoms, by the alternating
/// fixpoint of the well-founded model, and only the open rest goes to clingo's search.
class Reduction {
 public:
  explicit Reduction(const clingo::Api& api) : api_(api) {}

  /// False if the facts do not fit the grounding's ranges.
  bool assign(const Grounding& grounding, TermList facts);
  [[nodiscard]] bool needs_search() const { return possible_.count != certain_.count; }
  /// Whether a constraint is broken, when there is nothing to search.
  [[nodiscard]] bool is_contradictory() const;
  bool write(clingo::Backend* backend);
  /// Sets the atoms and the cost. `model` is null when there was nothing to search.
  void read(const clingo::Model* model, Answer& answer) const;

 private:
  struct AtomSet {
    std::vector<std::uint8_t> has;
    std::size_t count = 0;
  };

  [[nodiscard]] bool is_true(clingo::Literal literal) const {
    return literal > 0 ? certain_.has[literal] != 0 : possible_.has[-literal] == 0;
  }
  [[nodiscard]] bool is_open(clingo::Literal literal) const {
    return !is_true(literal) && !is_true(-literal);
  }
  [[nodiscard]] clingo::Literal renumbered(clingo::Literal literal) const;

  bool look_up(TermList facts);
  void derive(AtomSet& into, const AtomSet& denied, bool every_head);
  bool write_rule(clingo::Backend* backend, const Grounding::Rule& rule);
  std::int64_t gather_open(std::span<const clingo::Weighted> terms);

  const clingo::Api& api_;
  const Grounding* grounding_ = nullptr;
  std::vector<clingo::Atom> facts_;
  AtomSet possible_;
  AtomSet certain_;
  std::vector<std::uint32_t> reached_;  ///< The rules whose bodies hold if every `not` does.
  std::vector<std::uint32_t> live_;     ///< The rules whose bodies may hold.
  std::vector<std::int64_t> needs_;
  std::vector<clingo::Atom> numbers_;  ///< Of open atoms, in the search.
  std::vector<clingo::Atom> head_;
  std::vector<clingo::Weighted> terms_;
  std::vector<clingo::Literal> body_;
};

}  // namespace wits::asp
