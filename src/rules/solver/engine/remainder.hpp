#pragma once

#include <map>
#include <span>
#include <vector>

#include "rules/solver/engine/clingo.hpp"

namespace wits::asp {

/// The part of a ground program that one decision's facts leave open. Atoms count from 1.
struct Remainder {
  /// Holds when the weights of its true literals reach `bound`.
  struct Rule {
    std::uint32_t first_head = 0;
    std::uint32_t heads = 0;
    std::uint32_t first_literal = 0;
    std::uint32_t literals = 0;
    std::int32_t bound = 0;
    bool choice = false;
    bool negates = false;  ///< Whether its body has a `not`.
  };

  [[nodiscard]] std::span<const clingo::Atom> head(const Rule& rule) const {
    return {heads.data() + rule.first_head, rule.heads};
  }
  [[nodiscard]] std::span<const clingo::Weighted> body(const Rule& rule) const {
    return {literals.data() + rule.first_literal, rule.literals};
  }
  /// `backend` must have no atoms yet, so that its numbers are these.
  bool write(const clingo::Api& api, clingo::Backend* backend) const;

  std::uint32_t atoms = 0;
  std::vector<Rule> rules;
  std::vector<clingo::Atom> heads;
  std::vector<clingo::Weighted> literals;
  std::map<std::int32_t, std::vector<clingo::Weighted>, std::greater<>> costs;
};

}  // namespace wits::asp
