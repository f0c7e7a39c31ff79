#pragma once

#include <map>
#include <optional>

#include "utility/sheet.hpp"

namespace wits::utility {

/// What a number depends on, which decides when it is worked out.
enum class Level : std::uint8_t {
  constant,   ///< At load.
  agent,      ///< Once for a decision, in columns of agents.
  candidate,  ///< In columns of agents and targets.
  late,       ///< For one candidate at a time, and only while it can still win.
};

/// A number within a Formula.
using Term = std::uint32_t;

/// All the arithmetic of one utility behaviour, as it is put together at load. Constants are
/// folded, and a term that is asked for twice is worked out once.
class Formula {
 public:
  Term constant(float value);
  Term source(const Source& from, Level level);
  Term make(Op op, std::vector<Term> operands, std::vector<Knot> knots = {});
  /// NaN stays NaN.
  Term clamp(Term x, float low, float high) {
    return make(Op::min, {make(Op::max, {x, constant(low)}), constant(high)});
  }

  [[nodiscard]] Level level(Term term) const { return terms_[term].level; }
  [[nodiscard]] std::optional<float> value(Term term) const;

  /// Makes a term a result of the sheet for agents, and gives its number.
  std::uint32_t keep(Term term);
  /// A sheet with one result, which takes what depends only on the agent from the sheet for agents.
  Sheet sheet_for(Term term);
  /// A sheet that takes nothing from another.
  Sheet sheet_of(std::span<const Term> results) { return lay_out(results, false); }
  /// Call this last.
  Sheet sheet_for_agents() { return lay_out(kept_, false); }

 private:
  struct Definition {
    Level level = Level::constant;
    float value = 0;
    std::optional<Source> source;
    Op op = Op::add;
    std::vector<Term> operands;
    std::vector<Knot> knots;
  };

  Term add(std::vector<std::uintptr_t> identity, Definition definition);
  [[nodiscard]] bool is_leaf(Term term, bool borrows) const;
  /// The terms that go into `results`, with how often each is used.
  [[nodiscard]] std::map<Term, std::uint32_t> uses(std::span<const Term> results,
                                                   bool borrows) const;
  Sheet lay_out(std::span<const Term> results, bool borrows);

  std::vector<Definition> terms_;
  std::map<std::vector<std::uintptr_t>, Term> known_;
  std::vector<Term> kept_;
  std::map<Term, std::uint32_t> kept_numbers_;
};

}  // namespace wits::utility
