#pragma once

#include "rules/solver/engine/remainder.hpp"

namespace wits::asp {

/// Most decisions leave so few choices that trying them all takes less time than setting clingo's
/// search up. This does so, by branch and bound, within about that time's worth of counted work.
class Trial {
 public:
  enum class Finding : std::uint8_t { best, no_answer, too_hard };

  /// A disjunction or a positive loop is too hard: there, a supported model need not be an answer.
  Finding run(const Remainder& remainder);
  /// In the best answer.
  [[nodiscard]] bool holds(clingo::Literal literal) const { return best_[slot(literal)] != 0; }

 private:
  struct Use {
    std::uint32_t index = 0;  ///< Of a rule, or of a level of cost.
    std::int64_t weight = 0;
  };

  struct Body {
    std::int64_t need = 0;   ///< It is true once this is not above 0.
    std::int64_t slack = 0;  ///< It is false once this is below 0.
  };

  static std::size_t slot(clingo::Literal literal) {
    return literal > 0 ? 2 * literal : 1 - 2 * literal;
  }

  void index();
  bool is_tight();
  void assume(clingo::Literal literal);
  void fire(const Remainder::Rule& rule);
  void propagate();
  void undo(std::size_t size);
  void branch(std::size_t next);

  const Remainder* program_ = nullptr;
  std::vector<std::vector<Use>> uses_;  ///< By literal, like the next three.
  std::vector<std::vector<Use>> prices_;
  std::vector<std::uint8_t> true_;
  std::vector<std::uint8_t> best_;
  std::vector<Body> bodies_;
  std::vector<std::uint32_t> supports_;  ///< For each atom, its rules whose bodies are not false.
  std::vector<clingo::Literal> order_;
  std::vector<clingo::Literal> trail_;
  std::size_t propagated_ = 0;
  std::vector<std::int64_t> cost_;
  std::vector<std::int64_t> best_cost_;
  std::int64_t work_left_ = 0;
  bool conflict_ = false;
};

}  // namespace wits::asp
