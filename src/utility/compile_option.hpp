#pragma once

#include "utility/model.hpp"

namespace wits::utility {

/// What an explanation says of a factor.
struct FactorLabel {
  std::string text;  ///< Empty for one that is not worth showing.
  std::uint32_t node = 0;
  detail::Expr probe = nullptr;
  std::string curve;
};

/// One of the numbers that a score is the product of.
struct Factor {
  Level level;
  std::function<Term(Term product)> apply;
  Interval extent;
  std::optional<Term> ceiling;  ///< For one that can be above 1: a bound for all targets.
  FactorLabel label;
  std::optional<Response> response;  ///< For a consideration, with its input.
  Term input = 0;
};

/// How an option's score is made, for a traced twin.
struct Recipe {
  std::string name;
  std::uint32_t node = 0;
  Term rank = 0;
  std::optional<Term> urgency;
  std::optional<Term> reach;
  std::vector<Factor> factors;
};

/// What the options of one utility behaviour share while it is compiled.
struct Draft {
  detail::Compiler& compiler;
  const detail::Bound& bound;
  Model model;
  Formula formula;
  detail::StateLayout states = detail::StateLayout();
  std::uint32_t target_key = detail::no_key;
  std::optional<ObjectKeys> object_keys;
  std::vector<std::uint32_t> gain_keys;  ///< For each motive, if some option serves one.
  std::vector<Recipe> recipes;
  Term inertia = 0;
  bool has_buckets = false;
  bool compensates = true;
  bool commits = false;
};

/// What is known of an option at load.
struct Outline {
  const Node* node = nullptr;
  std::optional<float> rank;
  Interval score;
  bool always_available = false;  ///< It needs no target and has no cooldown.
  std::uint32_t reads = 0;        ///< What its score reads.
  std::uint32_t tier_reads = 0;   ///< What its rank and its bucket's urgency read.
};

/// Adds the option to the draft's model.
Outline compile_option(Draft& draft, const detail::Bound& bound);

/// Warns of each option that cannot be chosen.
void warn_of_losers(const Draft& draft, std::span<const Outline> outlines);

}  // namespace wits::utility
