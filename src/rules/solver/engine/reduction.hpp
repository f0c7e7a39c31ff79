#pragma once

#include <functional>
#include <vector>

#include "rules/solver/answer.hpp"
#include "rules/solver/engine/grounding.hpp"

namespace wits::asp {

/// What one decision's facts leave of a grounding. They settle most atoms, by the alternating
/// fixpoint of the well-founded model, and only the open rest is searched.
class Reduction {
 public:
  /// False if the facts do not fit the grounding's ranges.
  bool assign(const Grounding& grounding, TermList facts);
  [[nodiscard]] const Remainder& remainder() const { return remainder_; }
  /// Sets the atoms and the cost, given which literals of the remainder hold.
  void read(const std::function<bool(clingo::Literal)>& chosen, Answer& answer) const;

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
  void keep_remainder();
  void keep_rule(const Grounding::Rule& rule);
  std::int64_t keep_open(std::span<const clingo::Weighted> terms,
                         std::vector<clingo::Weighted>& into) const;

  const Grounding* grounding_ = nullptr;
  std::vector<clingo::Atom> facts_;
  AtomSet possible_;
  AtomSet certain_;
  std::vector<std::uint32_t> reached_;  ///< The rules whose bodies hold if every `not` does.
  std::vector<std::uint32_t> live_;     ///< The rules whose bodies may hold.
  std::vector<std::int64_t> needs_;
  std::vector<clingo::Atom> numbers_;  ///< Of open atoms, in the remainder.
  Remainder remainder_;
};

}  // namespace wits::asp
